// Reading a level works out anew what follows from the rest, and so undoes an edit of that.
import { type Area, isSame, type Layer, type Level, listSome, mapById } from '@levelport/core';
import { fieldOf, fieldsOf, nameOfField, type Pair } from './pair.js';
import type { PatchContext } from './patcher.js';

const HINT = 'Undo that edit, and edit what it follows from: the place, the class or a property.';

/** What a value may lose when it is worked out again from pixels. */
const ROUNDING = 0.05;

/** These hold other parts, or are levelport's own notes. */
const PASSED_OVER = ['areas', 'layers', 'entities', 'tilesets', 'images', 'byHand'];

/** Cells and geometry are shared: they are large, and a review only ever replaces them. */
export function snapshotOf(level: Level): Level {
  const copyOf = <Part extends { properties: object }>(part: Part): Part => ({
    ...part,
    properties: { ...part.properties },
  });
  const copyOfLayer = (layer: Layer): Layer =>
    layer.kind === 'group' ? { ...layer, layers: layer.layers.map(copyOfLayer) } : { ...layer };
  const copyOfArea = (area: Area): Area =>
    area.kind === 'flat'
      ? {
          ...copyOf(area),
          layers: area.layers.map(copyOfLayer),
          entities: area.entities.map(copyOf),
        }
      : area;
  const tilesets = level.tilesets.map((each) => ({ ...each, tiles: each.tiles.map(copyOf) }));
  return { ...copyOf(level), areas: level.areas.map(copyOfArea), tilesets };
}

/** The keys of a lock are listed area by area, and areas may have changed places. */
function inOrder(value: unknown): unknown {
  const { keys } = Object(value);
  if (!Array.isArray(keys)) return value;
  return { ...Object(value), keys: keys.map(({ area, entity }) => `${area} ${entity}`).sort() };
}

/**
 * Finds what the export states otherwise than it did, and yet was read as it was. With no record of
 * the export, one that was made otherwise than the original is loaded now looks the same, so that is only a warning.
 */
export function reportUndone(
  { changes, stated, exported, report }: PatchContext,
  isLikeOriginal: boolean,
): void {
  const check = (pair: Pair<object>, written: object | undefined, twin: object | undefined) => {
    const unedited = twin ?? pair.before ?? pair.model;
    if (!pair.after || !written || !unedited || pair.isRefused) return;
    const undone = [...new Set([...fieldsOf(written), ...fieldsOf(unedited)])].filter((field) => {
      const [typed, read] = [fieldOf(written, field), fieldOf(pair.after, field)];
      if (PASSED_OVER.includes(field) || isSame(inOrder(typed), inOrder(read))) return false;
      const was = fieldOf(unedited, field);
      const isEdited = !isSame(typed, was) && (pair.before || typed !== undefined);
      return isEdited && isSame(read, was, ROUNDING);
    });
    if (undone.length === 0) return;
    const message = `The ${listSome(undone.map(nameOfField))} of ${pair.label} cannot be edited, as levelport works that out from the rest.`;
    if (twin || isLikeOriginal) pair.refuse(message, HINT);
    else report.warn('overridden', message, pair.place, HINT);
  };
  const checkEach = <Part extends { id: unknown }>(
    pairs: Pair<Part>[],
    written?: Part[],
    twins?: Part[],
  ) => {
    const [writtenById, twinsById] = [mapById(written), mapById(twins)];
    for (const pair of pairs)
      check(pair, writtenById.get(pair.after?.id), twinsById.get(pair.after?.id));
  };
  check(changes.level, stated, exported);
  const [writtenAreas, exportedAreas] = [mapById(stated.areas), mapById(exported?.areas)];
  for (const { area, entities } of changes.areas) {
    if (area.after?.kind !== 'flat') continue;
    const [written, twin] = [writtenAreas.get(area.after.id), exportedAreas.get(area.after.id)];
    check(area, written, twin);
    checkEach(entities, written?.entities, twin?.entities);
  }
  for (const { tileset, tiles } of changes.tilesets) {
    const tilesIn = (level?: Level) =>
      level?.tilesets.find(({ id }) => id === tileset.after?.id)?.tiles;
    checkEach(tiles, tilesIn(stated), tilesIn(exported));
  }
}
