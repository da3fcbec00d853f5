import {
  checkLimit,
  chunksOf,
  type EntityLayer,
  type FlatEntity,
  groupBy,
  type ImageLayer,
  type ImagePiece,
  type Layer,
  type TileLayer,
  type Vec2,
  walkLayers,
} from '@levelport/core';
import {
  addedLayerId,
  facts,
  gidsWithin,
  isOnMap,
  type SidecarLayer,
  type TiledCells,
  type TiledLayer,
  type TiledLayerBase,
  type TiledObject,
  tidy,
  toSquares,
  toTiledColor,
} from '@levelport/core/formats/tiled';
import type { MapContext } from './context.js';
import { IdSeries } from './frames.js';
import { ObjectWriter } from './objects.js';
import { imageFields } from './tile-art.js';

const COMPANION_LAYERS = {
  range: { name: 'Ranges', color: '#ffb000' },
  path: { name: 'Paths', color: '#00c0ff' },
  shape: { name: 'Shapes', color: '#c080ff' },
};

const offsetFields = ([x, y]: Vec2) => (x || y ? { offsetx: x, offsety: y } : {});

const moved = (offset: number, by: number) => (by === 0 ? offset : tidy(offset + by));

/** The layers of one map. */
export class LayerWriter {
  readonly ids: IdSeries;
  /** Which of the area's layers each of the map's stands for. */
  readonly records: SidecarLayer[] = [];
  readonly #objects: ObjectWriter;
  readonly #entitiesByLayer: Map<string | undefined, FlatEntity[]>;
  readonly #defaultVariant?: string;

  constructor(private readonly map: MapContext) {
    const { layers, entities } = map.frame.area;
    const all = [...walkLayers(layers)];
    this.ids = new IdSeries(all, map.frame.area.tiled?.layers);
    this.#objects = new ObjectWriter(map);
    this.#defaultVariant = all.find(({ variant }) => variant)?.variant;
    this.#entitiesByLayer = groupBy(entities.filter(isOnMap), ({ layer }) => layer);
  }

  /** The area's own layers, and above them one for each kind of object that has none. */
  write(): TiledLayer[] {
    const layers = this.map.frame.area.layers.map((layer) => this.#layer(layer));
    const homeless = this.#objectsOf(undefined);
    const extras: { name: string; color?: string; objects: TiledObject[] }[] = [
      { name: 'Sprites', objects: homeless.filter(({ gid }) => gid) },
      { name: 'Entities', objects: homeless.filter(({ gid }) => !gid) },
      ...[...this.#objects.companions].map(([kind, objects]) => ({
        ...COMPANION_LAYERS[kind],
        objects,
      })),
    ];
    const { addedLayers = {} } = this.map.frame.area.tiled ?? {};
    const placeOf = (name: string) => addedLayers[name]?.place ?? Number.MAX_SAFE_INTEGER;
    extras.sort((a, b) => placeOf(a.name) - placeOf(b.name));
    for (const { name, color, objects } of extras) {
      if (objects.length === 0) continue;
      const id = addedLayerId(name);
      const usual: EntityLayer = { kind: 'entities', id, name, color, properties: {} };
      const layer = this.#objectLayer(addedLayers[name]?.layer ?? usual, objects);
      this.records.push({ id: layer.id, added: name });
      layers.splice(placeOf(name), 0, layer);
    }
    return layers;
  }

  #layer(layer: Layer): TiledLayer {
    const base = this.#base(layer);
    this.records.push({ id: base.id, layer: layer.id });
    switch (layer.kind) {
      case 'tiles':
        return { type: 'tilelayer', ...base, ...this.#cellsOf(layer) };
      case 'images':
        return this.#imageLayer(layer, base);
      case 'group':
        return { type: 'group', ...base, layers: layer.layers.map((child) => this.#layer(child)) };
      case 'entities':
        return this.#objectLayer(layer, this.#objectsOf(layer.id), base);
    }
  }

  #objectLayer(layer: EntityLayer, objects: TiledObject[], base = this.#base(layer)): TiledLayer {
    const color = layer.color && toTiledColor(layer.color);
    const draworder = layer.sortByY ? 'topdown' : 'index';
    return { type: 'objectgroup', ...base, color, draworder, objects };
  }

  #plain(name: string): TiledLayerBase {
    return { id: this.ids.take(), name, visible: true, opacity: 1, properties: [] };
  }

  #base(layer: Layer): TiledLayerBase {
    const { dialect, ownFields } = this.map;
    const { purpose, variant } = layer;
    return {
      id: this.ids.take(layer.id),
      name: layer.name,
      class: layer.class,
      visible: !layer.hidden && (!variant || variant === this.#defaultVariant),
      opacity: layer.opacity ?? 1,
      ...offsetFields(layer.offset ?? [0, 0]),
      parallaxx: layer.parallax?.[0],
      parallaxy: layer.parallax?.[1],
      tintcolor: layer.tint && toTiledColor(layer.tint),
      mode: layer.blendMode,
      properties: [
        ...(dialect.addsFacts ? facts({ purpose, variant }) : []),
        ...ownFields(layer, dialect.reserved.layer),
      ],
      tiled: layer.tiled,
    };
  }

  #objectsOf(layer: string | undefined): TiledObject[] {
    return (this.#entitiesByLayer.get(layer) ?? []).map((entity) => this.#objects.objectOf(entity));
  }

  #cellsOf(layer: TileLayer): TiledCells {
    const { area, grid, crop } = this.map.frame;
    const gids = [0, ...layer.palette.map(this.map.gidOf)];
    const { infinite } = area.tiled ?? {};
    const [left, top] = (infinite && grid.origin) || [-(crop?.column ?? 0), -(crop?.row ?? 0)];
    const chunks = chunksOf(layer, area.grid).map(({ column, row, columns, rows, cells }) => {
      const data = gidsOfCells(cells, gids);
      return { x: left + column, y: top + row, width: columns, height: rows, data };
    });
    if (infinite)
      return { width: infinite.columns, height: infinite.rows, chunks: toSquares(chunks) };
    // In old maps a layer can have a size of its own.
    const stated = (name: string, usual: number) =>
      Math.max(0, Number(layer.tiled?.fields?.[name] ?? usual) | 0);
    const [width, height] = [stated('width', grid.columns), stated('height', grid.rows)];
    checkLimit('gridCells', width * height, { area: area.id });
    const box = { x: 0, y: 0, width, height };
    return { width, height, chunks: [{ ...box, data: gidsWithin(chunks, box) }] };
  }

  /** Tiled's image layers hold one image each, so several pieces make a group. */
  #imageLayer(layer: ImageLayer, base: TiledLayerBase): TiledLayer {
    const [left, top] = this.map.frame.space.topLeft;
    const show = ({ image, x, y }: ImagePiece, own: TiledLayerBase): TiledLayer => {
      const { offsetx = 0, offsety = 0, ...rest } = own;
      return {
        type: 'imagelayer',
        ...rest,
        ...offsetFields([moved(offsetx, x - left), moved(offsety, y - top)]),
        ...imageFields(this.map.blobs, image),
        repeatx: layer.repeatX,
        repeaty: layer.repeatY,
      };
    };
    const [first, second] = layer.pieces;
    if (!first) return { type: 'imagelayer', ...base };
    if (!second) return show(first, base);
    const layers = layer.pieces.map((piece, at) =>
      show(piece, this.#plain(`${layer.name} ${at + 1}`)),
    );
    return { type: 'group', ...base, layers };
  }
}

function gidsOfCells(cells: readonly number[], gids: readonly number[]): Uint32Array {
  const data = new Uint32Array(cells.length);
  for (let at = 0; at < cells.length; at++) data[at] = gids[cells[at]!]!;
  return data;
}
