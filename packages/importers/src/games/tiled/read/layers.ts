import {
  type AreaRemainder,
  clamp,
  type Numbering,
  type Size,
  sumOf,
  type TreeFile,
} from '@levelport/core';
import {
  LARGEST_GID,
  remainder,
  type TiledChunk,
  type TiledLayer,
  type TiledLayerBase,
  type TiledObject,
  type TiledPart,
  type TiledTileset,
  toSquares,
} from '@levelport/core/formats/tiled';
import { decodeChunk, encodedChunks, readEncoding } from './cells.js';
import type { Fields } from './fields.js';
import type { Library } from './library.js';
import type { NamedFiles } from './named-files.js';
import { readObject } from './objects.js';
import { readProperties } from './properties.js';
import { readRest } from './remainder.js';

const LAYER_TYPES = ['tilelayer', 'objectgroup', 'imagelayer', 'group'] as const;

/** Room for a tileset that only a template names, above any gid that a real map uses. */
const TEMPLATE_GID_STEP = 2 ** 20;

const USUAL_LAYER = { x: 0, y: 0, startx: undefined, starty: undefined };

/**
 * Old maps have no ids, and get them as in Tiled. Maps merged by hand may have one twice, which then
 * goes into the remainder.
 * @param next As the map states it.
 */
function number(parts: (TiledPart & { id: number })[], next: number): Numbering {
  for (const part of parts) part.id ||= next++;
  let highest = parts.reduce((most, { id }) => Math.max(most, id), 0);
  const seen = new Set<number>();
  for (const part of parts) {
    if (seen.has(part.id))
      Object.assign(part, remainder(part.tiled, { fields: { id: part.id } }), { id: ++highest });
    seen.add(part.id);
  }
  return next === highest + 1 ? {} : { next };
}

export function* walkTiledLayers(layers: readonly TiledLayer[]): Generator<TiledLayer> {
  for (const layer of layers) {
    yield layer;
    if (layer.type === 'group') yield* walkTiledLayers(layer.layers);
  }
}

export const objectsOf = (layers: readonly TiledLayer[]): TiledObject[] =>
  [...walkTiledLayers(layers)].flatMap((layer) =>
    layer.type === 'objectgroup' ? layer.objects : [],
  );

export interface TilesetUse {
  firstgid: number;
  tileset: TiledTileset;
}

/** What the layers of a map must know of it. Its size is in cells. */
interface LayerFrame extends Size {
  file: TreeFile;
  tilesets: TilesetUse[];
  isInfinite: boolean;
}

/** Reads the layers of one map. */
export class LayerReader {
  readonly #files: NamedFiles;

  constructor(
    private readonly library: Library,
    private readonly map: LayerFrame,
  ) {
    this.#files = library.files.namedBy(map.file);
  }

  async read(map: Fields): Promise<{ layers: TiledLayer[]; numbering: AreaRemainder }> {
    const layers = await this.#layersOf(map);
    const numbering = {
      layers: number([...walkTiledLayers(layers)], map.count('nextlayerid', 1) || 1),
      objects: number(objectsOf(layers), map.count('nextobjectid', 1) || 1),
    };
    return { layers, numbering };
  }

  async #layersOf(owner: Fields): Promise<TiledLayer[]> {
    const layers: TiledLayer[] = [];
    for (const fields of owner.children('layers', 'layer')) {
      this.library.countPart(fields.place);
      const layer = await this.library.salvage('The layer is left out.', async () => {
        const read = await this.#layer(fields);
        const rest = await readRest(fields, this.#files, USUAL_LAYER);
        return { ...read, ...remainder({ fields: rest }, read.tiled) };
      });
      if (layer) layers.push(layer);
    }
    return layers;
  }

  async #layer(fields: Fields): Promise<TiledLayer> {
    const type = fields.oneOf('type', LAYER_TYPES);
    const base = readLayerBase(fields);
    await this.#files.bring(base.properties);
    const size = {
      width: fields.count('width', this.map.width),
      height: fields.count('height', this.map.height),
    };
    switch (type) {
      case 'group':
        return { type, ...base, layers: await this.#layersOf(fields) };
      case 'tilelayer': {
        const chunks = await this.#chunks(fields, size);
        const { width, height, isInfinite } = this.map;
        const isOdd = !isInfinite && (size.width !== width || size.height !== height);
        const stated = { ...readEncoding(fields), ...(isOdd && size) };
        return { type, ...base, ...size, chunks, ...remainder({ fields: stated }) };
      }
      case 'objectgroup': {
        const draworder = fields.oneOf('draworder', ['topdown', 'index'], 'topdown');
        const objects = await this.#objects(fields);
        return { type, ...base, color: fields.text('color', ''), draworder, objects };
      }
      case 'imagelayer': {
        const { image, fields: stated } = await this.library.images.read(fields, this.map.file);
        return {
          type,
          ...base,
          // Before Tiled 0.15, an image layer was placed by its x and y.
          offsetx: fields.number('offsetx', fields.number('x', 0)),
          offsety: fields.number('offsety', fields.number('y', 0)),
          image,
          repeatx: fields.flag('repeatx'),
          repeaty: fields.flag('repeaty'),
          ...remainder({ fields: stated }),
        };
      }
    }
  }

  async #chunks(layer: Fields, size: Size): Promise<TiledChunk[]> {
    const { library, map } = this;
    const data = layer.value('data') ?? '';
    const isBlank = Array.isArray(data)
      ? data.length === 0
      : typeof data === 'string' && !data.trim();
    if (map.isInfinite && isBlank && !layer.has('chunks')) return [];
    const encoded = encodedChunks(layer, size).filter(({ width, height }) => width * height > 0);
    const stored = sumOf(encoded, ({ width, height }) => width * height);
    const reserve = (cells: number) => library.reserveCells(cells, layer.place);
    reserve(map.isInfinite ? stored : Math.max(stored, map.width * map.height));
    const chunks: TiledChunk[] = [];
    for (const chunk of encoded) {
      const { x, y, width, height } = chunk;
      chunks.push({ x, y, width, height, data: await decodeChunk(layer, chunk) });
    }
    if (!map.isInfinite) return chunks;
    // A chunk of one cell can need a whole square.
    let spare = stored;
    return toSquares(chunks, (cells) => {
      spare -= cells;
      if (spare < 0) reserve(cells);
    });
  }

  async #objects(layer: Fields): Promise<TiledObject[]> {
    const objects: TiledObject[] = [];
    for (const fields of layer.children('objects', 'object')) {
      this.library.countPart(fields.place);
      const template = fields.has('template')
        ? await this.#template(fields.text('template'))
        : undefined;
      const object = await this.library.salvage('The object is left out.', () =>
        readObject(fields, this.#files, template),
      );
      if (object) objects.push(object);
    }
    return objects;
  }

  /** A template's object, with its gid in this map's terms. */
  async #template(path: string): Promise<TiledObject | undefined> {
    const { object, tileset } = (await this.library.template(path, this.map.file)) ?? {};
    if (!object?.gid || !tileset) return object;
    const { tilesets } = this.map;
    let use = tilesets.find((candidate) => candidate.tileset === tileset);
    if (!use) {
      const firstgid = Math.min(LARGEST_GID, (tilesets.at(-1)?.firstgid ?? 0) + TEMPLATE_GID_STEP);
      use = { firstgid, tileset };
      tilesets.push(use);
    }
    return { ...object, gid: object.gid - 1 + use.firstgid };
  }
}

function readLayerBase(fields: Fields): TiledLayerBase {
  return {
    id: fields.count('id', 0),
    name: fields.text('name', ''),
    class: fields.text('class', ''),
    visible: fields.flag('visible', true),
    opacity: clamp(fields.number('opacity', 1), 0, 1),
    offsetx: fields.number('offsetx', 0),
    offsety: fields.number('offsety', 0),
    parallaxx: fields.number('parallaxx', 1),
    parallaxy: fields.number('parallaxy', 1),
    tintcolor: fields.text('tintcolor', ''),
    mode: fields.text('mode', 'normal'),
    properties: readProperties(fields),
  };
}
