import {
  type EntityLayer,
  extensionOf,
  type Layer,
  mapById,
  UniqueNames,
  walkLayers,
} from '@levelport/core';
import { addedLayerId, type SidecarLayer, type TiledLayer } from '@levelport/core/formats/tiled';
import { toLayer } from '../level/layer.js';
import { walkTiledLayers } from '../read/layers.js';
import { restoreCells } from './cells.js';
import type { MapContext } from './context.js';
import {
  isAlike,
  lookUp,
  setField,
  takeColorEdit,
  takeEdit,
  takePropertyEdits,
  takeRemainder,
} from './edits.js';
import { takePictureEdits } from './pictures.js';

const KINDS = { tilelayer: 'tiles', objectgroup: 'entities', imagelayer: 'images', group: 'group' };

/** A mosaic is exported as a group of image layers. */
const canBe = (layer: TiledLayer, { kind }: Layer) =>
  KINDS[layer.type] === kind ||
  (kind === 'images' &&
    layer.type === 'group' &&
    layer.layers.every(({ type }) => type === 'imagelayer'));

/** The layers of one map, each as the layer that it was exported from. */
export class LayerRestorer {
  /** The id of each entity layer, by Tiled's. Layers that the export added have none. */
  readonly entityLayers = new Map<number, string>();
  /** Tiled's number for each layer, by its id. */
  readonly numbers = new Map<string, number>();
  readonly added = new Map<string, { place: number; layer: EntityLayer }>();
  readonly #before: Layer[];
  readonly #matches = new Map<TiledLayer, { record: SidecarLayer; layer?: Layer }>();
  readonly #ids: UniqueNames;

  constructor(private readonly context: MapContext) {
    const { model, map, kinship } = context;
    this.#before = [...walkLayers(model.area.layers)];
    this.#ids = new UniqueNames(this.#before.map(({ id }) => id));
    const byId = mapById(this.#before);
    const free = new Set(
      model.record.layers.map((record) => ({ record, layer: byId.get(record.layer as string) })),
    );
    type Rule = (found: TiledLayer, record: SidecarLayer, layer?: Layer) => boolean;
    const rules: Rule[] = [
      (found, record) => kinship !== 'new' && found.id === record.id,
      (found, _, layer) => found.name.toLowerCase() === layer?.name.toLowerCase(),
      // A map made from nothing has Tiled's own names for its layers.
      (found) => kinship === 'new' && found.type !== 'objectgroup' && found.type !== 'group',
    ];
    for (const rule of rules) {
      for (const found of walkTiledLayers(map.layers)) {
        if (this.#matches.has(found)) continue;
        const match = [...free].find(
          ({ record, layer }) =>
            (layer ? canBe(found, layer) : found.type === 'objectgroup') &&
            rule(found, record, layer),
        );
        if (match && free.delete(match)) this.#matches.set(found, match);
      }
    }
  }

  /** Whether the map has the exported layers, in their order, and no others. */
  get areAsExported(): boolean {
    return isAlike(
      [...this.numbers.values()],
      this.context.model.record.layers.map(({ id }) => id),
    );
  }

  restore(layers: readonly TiledLayer[] = this.context.map.layers): Layer[] {
    return layers.flatMap((found) => this.#layer(found) ?? []);
  }

  #layer(document: TiledLayer): Layer | undefined {
    const { context } = this;
    const match = this.#matches.get(document);
    if (match && !match.layer)
      return this.#noteAdded(document, match.record.added ?? document.name);
    const isTree = document.type === 'group' && match?.layer?.kind !== 'images';
    const own = isTree ? { ...document, layers: [] } : document;
    const found = toLayer(own, context.map, context.gids);
    const layer: Layer = match?.layer
      ? { ...match.layer }
      : { ...found, id: this.#ids.take(found.id), properties: {} };
    this.numbers.set(layer.id, document.id);
    // JSON may have been given plain numbers, whatever the layer's own encoding.
    const { encoding, compression = '' } = layer.tiled?.fields ?? {};
    const isJson =
      extensionOf(context.map.file.name) === '.tmj' && context.level.source.format !== 'tmj';
    const packing = encoding && isJson ? { fields: { encoding, compression } } : {};
    const isAuthored = match
      ? layer.tiled?.isAuthored
      : layer.kind === 'images' && !context.dialect.keepsForm;
    takeRemainder(layer, packing, found.tiled, { isAuthored });
    if (layer.kind === 'images')
      takePictureEdits(layer, found, match?.layer !== undefined, context);
    else takeEdit(layer, 'offset', found.offset, [0, 0]);
    this.#takeLook(layer, found);
    if (context.dialect.addsFacts && context.kinship === 'same' && match) {
      const { text } = lookUp(document.properties);
      for (const name of ['purpose', 'variant'] as const)
        if (!isAlike(layer[name], text(name)))
          context.lose(`an edit of the ${name} of the layer ${layer.name}`);
    }
    takePropertyEdits(layer, document.properties, { reserved: context.dialect.reserved.layer });
    if (layer.kind === 'group' && document.type === 'group')
      layer.layers = this.restore(document.layers);
    if (layer.kind === 'tiles' && found.kind === 'tiles') {
      const exported = {
        id: layer.id,
        palette: match && layer.palette,
        outside: match?.record.outside,
      };
      const { palette, cells, chunks } = restoreCells(found, exported, context);
      Object.assign(layer, { palette, cells });
      setField(layer, 'chunks', chunks);
    }
    if (layer.kind === 'entities' && found.kind === 'entities') {
      this.entityLayers.set(document.id, layer.id);
      takeEdit(layer, 'sortByY', found.sortByY, false);
      takeColorEdit(layer, 'color', found.color);
    }
    return layer;
  }

  /** A layer that the export added is no part of the level, but what a user did to it is kept. */
  #noteAdded(document: TiledLayer, name: string): undefined {
    const { map, gids } = this.context;
    this.numbers.set(addedLayerId(name), document.id);
    const layer = { ...(toLayer(document, map, gids) as EntityLayer), id: addedLayerId(name) };
    const { kind, id, name: now, color, properties, ...changes } = layer;
    const place = map.layers.indexOf(document);
    const isOnTop = map.layers
      .slice(place)
      .every((each) => this.#matches.has(each) && !this.#matches.get(each)?.layer);
    if (isOnTop && now === name && Object.keys({ ...properties, ...changes }).length === 0) return;
    this.added.set(name, { place: place < 0 ? map.layers.length : place, layer });
  }

  #takeLook(layer: Layer, found: Layer): void {
    takeEdit(layer, 'name', found.name);
    // Tiled before 1.9 drops the class of a layer.
    takeEdit(layer, 'class', found.class ?? layer.class);
    takeEdit(layer, 'opacity', found.opacity, 1);
    takeEdit(layer, 'blendMode', found.blendMode);
    takeEdit(layer, 'parallax', found.parallax, [1, 1]);
    takeColorEdit(layer, 'tint', found.tint);
    // Other variants than the first are exported hidden, whatever they are in the level.
    const first = this.#before.find(({ variant }) => variant)?.variant;
    if (!layer.variant || layer.variant === first) takeEdit(layer, 'hidden', found.hidden, false);
  }
}
