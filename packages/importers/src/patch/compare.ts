// Finds each part of the original level again in the edited one.
import {
  type Area,
  type Entity,
  groupBy,
  isSame,
  type Layer,
  type Level,
  type Place,
  type Reporter,
  type Tile,
  type Tileset,
  walkLayers,
} from '@levelport/core';
import { fieldOf, fieldsOf, Pair } from './pair.js';

export interface AreaChanges {
  area: Pair<Area>;
  /** Groups are opened. Empty for an area that was deleted, as are the entities. */
  layers: Pair<Layer>[];
  /** Changed or not, in the edited order, and then those that were deleted. */
  entities: Pair<Entity>[];
}

export interface TilesetChanges {
  tileset: Pair<Tileset>;
  /** Empty for a tileset that only one of the levels has. */
  tiles: Pair<Tile>[];
}

export interface Changes {
  level: Pair<Level>;
  tilesets: TilesetChanges[];
  areas: AreaChanges[];
}

type Match<Part> = [before: Part | undefined, after: Part | undefined];

/** Pairs what has the same key, by each way of keying in turn. */
export function matchBy<Part>(
  before: readonly Part[],
  after: readonly Part[],
  ...keyings: ((part: Part) => unknown)[]
): Match<Part>[] {
  const free = new Set(before);
  const partners = new Map<Part, Part>();
  for (const keyOf of keyings) {
    const waiting = groupBy(free, keyOf);
    for (const part of after) {
      const partner = !partners.has(part) && waiting.get(keyOf(part))?.shift();
      if (!partner) continue;
      partners.set(part, partner);
      free.delete(partner);
    }
  }
  return [
    ...after.map((part): Match<Part> => [partners.get(part), part]),
    ...[...free].map((part): Match<Part> => [part, undefined]),
  ];
}

const spotOf = (entity: Entity) => `${entity.class} ${entity.position?.map((n) => n.toFixed(2))}`;
const factsOf = ({ properties }: Entity) => JSON.stringify(Object.entries(properties).sort());

/** Ids count places in a list, and so shift in a file that was patched: they alone come last. */
const matchEntities = (before: readonly Entity[], after: readonly Entity[]) =>
  matchBy(
    before,
    after,
    (entity) => `${entity.id} ${spotOf(entity)} ${factsOf(entity)}`,
    (entity) => `${spotOf(entity)} ${factsOf(entity)}`,
    (entity) => `${entity.id} ${spotOf(entity)}`,
    (entity) => `${entity.id} ${entity.class}`,
    ({ id }) => id,
  );

/** The one of its class that shares the most with it, and of those the first. */
function modelOf(copy: Entity, candidates: readonly Entity[]): Entity | undefined {
  const fields = fieldsOf(copy).filter((field) => field !== 'id');
  let [best, most]: [Entity | undefined, number] = [undefined, -1];
  for (const entity of candidates) {
    if (entity.class !== copy.class) continue;
    const shared = fields.filter((field) => isSame(fieldOf(entity, field), fieldOf(copy, field)));
    if (shared.length > most) [best, most] = [entity, shared.length];
  }
  return best;
}

export const layersOf = (area?: Area): Layer[] =>
  area?.kind === 'flat' ? [...walkLayers(area.layers)] : [];

export function compareLevels(
  original: Level,
  edited: Level,
  file: string,
  report: Reporter,
): Changes {
  const pairOf = <Part extends object>(
    [before, after]: Match<Part>,
    describe: (part: Part) => [label: string, place: Place],
  ) => {
    const [label, place] = describe((after ?? before)!);
    return new Pair(before, after, label, { file, ...place }, report);
  };
  const everyEntity = original.areas.flatMap((area): Entity[] => area.entities);
  const areas = matchBy(original.areas, edited.areas, ({ id }) => id).map((match): AreaChanges => {
    const [before, after] = match;
    const area = pairOf(match, ({ id }) => [`the area ${id}`, { area: id }]);
    if (!after) return { area, layers: [], entities: [] };
    const layers = matchBy(layersOf(before), layersOf(after), ({ id }) => id).map((layer) =>
      pairOf(layer, ({ name }) => [`the layer ${name}`, { area: after.id }]),
    );
    const entities = matchEntities(before?.entities ?? [], after.entities).map((entity) => {
      const pair = pairOf(entity, ({ id, name, class: kind }) => [
        name || kind || 'an object without a class',
        { area: after.id, entity: id },
      ]);
      if (!pair.before)
        pair.model = modelOf(pair.after!, [...(before?.entities ?? []), ...everyEntity]);
      return pair;
    });
    return { area, layers, entities };
  });
  const tilesets = matchBy(original.tilesets, edited.tilesets, ({ id }) => id).map((match) => {
    const [before, after] = match;
    const structure = `tileset ${(after ?? before)!.name}`;
    const tiles = before && after ? matchBy(before.tiles, after.tiles, ({ id }) => id) : [];
    return {
      tileset: pairOf(match, () => [`the ${structure}`, { structure }]),
      tiles: tiles.map((tile) => pairOf(tile, ({ id }) => [`tile ${id}`, { structure }])),
    };
  });
  return { level: pairOf([original, edited], () => ['the level', {}]), areas, tilesets };
}
