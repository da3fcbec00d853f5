// Whether an export is of this original, and in its terms.
import {
  type Annotated,
  type Area,
  cellTopLeft,
  type Entity,
  isSame,
  type Layer,
  type Level,
  LevelportError,
  listSome,
  sumOf,
} from '@levelport/core';
import { changedCells } from './cells.js';
import { type Changes, layersOf } from './compare.js';

/** With fewer entities and tiles than this, a few edits change most of a level. */
const FEWEST_MARKS = 20;

function* partsOf(level: Level): Generator<Annotated & { class?: string }> {
  yield level;
  for (const tileset of level.tilesets) yield* [tileset, ...tileset.tiles];
  for (const area of level.areas) yield* [area, ...layersOf(area), ...area.entities];
}

function renamingIn(part: Annotated & { class?: string }): string[] {
  const { class: kind, propertyNames, tile, sprite } = part.original ?? {};
  return [
    ...(typeof kind === 'string' ? [`the class ${kind}`] : []),
    ...Object.values(propertyNames ?? {}).map((name) => `the property ${name}`),
    ...(typeof tile === 'string' ? [`the tile ${tile}`] : []),
    ...(sprite === undefined ? [] : [`the sprite of ${kind ?? part.class}`]),
  ];
}

export const REMAP_HINT = 'Make the edits in an export without --remap.';

/** A remap may give two things one name, and leaves no trace in what is added afterwards. */
export function refuseRemapped(edited: Level, file: string): void {
  const renamed = new Set([...partsOf(edited)].flatMap(renamingIn));
  if (renamed.size === 0) return;
  const message = `This was converted with --remap, which has changed ${listSome([...renamed])}.`;
  throw new LevelportError('format-mismatch', message, { file }, REMAP_HINT);
}

/** Pixels count from the grid's corner, which moves as it grows. The game's first cell does not. */
function zeroOf(area: Area): readonly number[] {
  if (area.kind !== 'flat' || !area.grid.origin) return [];
  return cellTopLeft(area.grid, -area.grid.origin[0], -area.grid.origin[1]);
}

/** By a key that says what each is and where. */
function spotsOf({ areas }: Level): Map<string, Entity> {
  const spots = new Map<string, Entity>();
  for (const area of areas) {
    const zero = zeroOf(area);
    for (const entity of area.entities) {
      const spot = entity.position?.map((at, axis) => Math.round(at - (zero[axis] ?? 0)));
      if (spot) spots.set(`${area.id} ${entity.class} ${spot}`, entity);
    }
  }
  return spots;
}

/** Of the smaller of two levels' marks, how many the other has too. */
interface Overlap {
  shared: number;
  of: number;
}

function sharedSpots(a: Level, b: Level): Overlap {
  const [ours, theirs] = [spotsOf(a), spotsOf(b)];
  const shared = [...ours.keys()].filter((spot) => theirs.has(spot)).length;
  return { shared, of: Math.min(ours.size, theirs.size) };
}

function sharedCells({ level, areas }: Changes): Overlap {
  const filledIn = (layer: Layer) =>
    layer.kind === 'tiles' ? layer.cells.filter(Boolean).length : 0;
  const filled = ({ areas }: Level) => sumOf(areas.flatMap(layersOf), filledIn);
  let shared = 0;
  for (const { area, layers } of areas) {
    for (const layer of layers) {
      if (layer.before?.kind !== 'tiles' || !layer.after) continue;
      const lost = changedCells(area, layer).filter((cell) => cell.before);
      shared += filledIn(layer.before) - lost.length;
    }
  }
  return { shared, of: Math.min(filled(level.before!), filled(level.after!)) };
}

/** From 0, for two levels that have no entity or tile in common, to 1. */
function likenessOf(changes: Changes): number {
  const [original, edited] = [changes.level.before!, changes.level.after!];
  const spots = sharedSpots(original, edited);
  if (spots.of > 0 && spots.shared === spots.of) return 1;
  const overlaps = [spots, sharedCells(changes)].filter(({ of }) => of > 0);
  if (original.id === edited.id && sumOf(overlaps, ({ of }) => of) < FEWEST_MARKS) return 1;
  return sumOf(overlaps, ({ shared, of }) => shared / of / overlaps.length);
}

/** Whether two entities agree in what both know of their records. Tables and releases add the rest. */
function isStoredAlike(a: Entity, b: Entity): boolean {
  const part = a.original && b.original ? 'original' : 'properties';
  const [ours, theirs] = [a[part]!, b[part]!];
  return Object.keys(ours).every((name) => !(name in theirs) || isSame(ours[name], theirs[name]));
}

/** A start that a table gives has other properties than the one that it stands in for. */
const sortOf = (entity: Entity) => `${entity.class} ${Object.keys(entity.properties).sort()}`;

/** Whether the original has the entities that were exported. Assets may give starts and markers. */
function hasEntitiesOf(original: Level, exported: Level): boolean {
  const [ours, theirs] = [spotsOf(original), spotsOf(exported)];
  const isIn = (here: typeof ours, there: typeof ours) => {
    const sorts = new Set([...there.values()].map(sortOf));
    return [...here].every(([spot, entity]) =>
      there.has(spot)
        ? isStoredAlike(entity, there.get(spot)!)
        : ['start', 'marker'].includes(entity.role) && !sorts.has(sortOf(entity)),
    );
  };
  return isIn(ours, theirs) && isIn(theirs, ours);
}

/**
 * From 0 to 1, how sure it is that the export is of this original. An export of the first release has
 * no digest. Its maps remember their entities, and of its `level.json` only the likeness can tell.
 */
export function kinshipOf(changes: Changes, exported: Level | undefined): number {
  const [original, edited] = [changes.level.before!, changes.level.after!];
  const { digest } = edited.source;
  if (digest !== undefined) return Number(digest === original.source.digest);
  if (exported) return hasEntitiesOf(original, exported) ? 0.5 + likenessOf(changes) / 2 : 0;
  // A 3D game can tell by its geometry, and does so itself.
  const isFlat = original.areas.every(({ kind }) => kind === 'flat');
  return isFlat ? likenessOf(changes) : 0.5 + likenessOf(changes) / 2;
}

/** The differences between two versions would be written as if they were edits. */
export function refuseOriginal(
  id: string,
  file: string,
  why = 'it is another version, or has been patched since the export',
  hint = 'Give the files as they were converted, with no patch in or beside them. To build on these instead, convert them and edit that export.',
): never {
  const message = `This is not the source of ${id}: ${why}.`;
  throw new LevelportError('wrong-original', message, { file }, hint);
}
