// Whether an export is of this original, and in its terms.
import {
  type Annotated,
  type Area,
  cellTopLeft,
  type Entity,
  type Level,
  LevelportError,
  listSome,
  type Reporter,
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
  const filled = ({ areas }: Level) =>
    areas
      .flatMap(layersOf)
      .map((layer) => (layer.kind === 'tiles' ? layer.cells.filter(Boolean).length : 0));
  const [before, after] = [level.before!, level.after!].map((each) =>
    filled(each).reduce((a, b) => a + b, 0),
  );
  let shared = 0;
  for (const { area, layers } of areas) {
    for (const layer of layers) {
      if (layer.before?.kind !== 'tiles' || !layer.after) continue;
      const lost = changedCells(area, layer).filter((cell) => cell.before);
      shared += layer.before.cells.filter(Boolean).length - lost.length;
    }
  }
  return { shared, of: Math.min(before!, after!) };
}

/** From 0, for two levels that have no entity or tile in common, to 1. */
export function likenessOf(changes: Changes, exported?: Level): number {
  const [original, edited] = [changes.level.before!, changes.level.after!];
  const spots = sharedSpots(original, exported ?? edited);
  if (spots.of > 0 && spots.shared === spots.of) return 1;
  const overlaps = [spots, sharedCells(changes)].filter(({ of }) => of > 0);
  if (original.id === edited.id && overlaps.reduce((sum, { of }) => sum + of, 0) < FEWEST_MARKS)
    return 1;
  return overlaps.reduce((sum, { shared, of }) => sum + shared / of / overlaps.length, 0);
}

/** What was exported and not edited since is in the source, also after a patch. A part of it is not. */
function lacksMostOfUnedited(original: Level, edited: Level, exported: Level): boolean {
  const [held, now] = [spotsOf(original), spotsOf(edited)];
  const unedited = [...spotsOf(exported).keys()].filter((spot) => now.has(spot));
  const lacking = unedited.filter((spot) => !held.has(spot));
  return unedited.length >= FEWEST_MARKS && 2 * lacking.length > unedited.length;
}

/**
 * A file that was patched is as good an original as the one that was converted, so only a level that
 * is mostly another is refused. A 3D game can tell by its geometry, and does so itself.
 */
export function checkOrigin(
  changes: Changes,
  exported: Level | undefined,
  file: string,
  report: Reporter,
): void {
  const [original, edited] = [changes.level.before!, changes.level.after!];
  const isFlat = original.areas.every(({ kind }) => kind === 'flat');
  const isOther = () =>
    likenessOf(changes, exported) < 0.5 ||
    (exported && lacksMostOfUnedited(original, edited, exported));
  if (isFlat && isOther()) {
    const message = `This is not the source of ${edited.id}: most of its entities and tiles are not the export's.`;
    throw new LevelportError(
      'wrong-original',
      message,
      { file },
      'Give the file that was converted.',
    );
  }
  if (!exported) return;
  const [then, now] = [spotsOf(exported), spotsOf(edited)];
  const classes = new Set([...then.values()].map((entity) => entity.class));
  const foreign = [...spotsOf(original)].filter(
    ([spot, entity]) => classes.has(entity.class) && !then.has(spot) && !now.has(spot),
  );
  if (foreign.length === 0) return;
  const names = listSome(foreign.map(([, entity]) => entity.name || entity.class));
  const message = `This is not quite what was exported: it was patched since, or is another version. The patch makes it like the export, and so undoes what it has of its own: ${names}.`;
  report.warn(
    'wrong-original',
    message,
    { file },
    'To keep that, convert this file and edit its export.',
  );
}
