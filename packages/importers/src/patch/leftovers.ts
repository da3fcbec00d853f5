// What a game's patcher did not take. Each edit among it is an error.
import { type Area, counted, type Entity, type Layer, type Level } from '@levelport/core';
import { changedCells } from './cells.js';
import { type AreaChanges, type Changes, layersOf } from './compare.js';
import { fieldOf, fieldsOf, isSame, type Pair, PROPERTY } from './pair.js';

/** How Tiled shows a part, and what levelport notes of it for its own use. */
const OF_NO_ACCOUNT = ['id', 'tiled', 'original', 'propertyTypes', 'byHand', 'hidden', 'opacity'];

const PASSED_OVER = {
  level: [
    'source',
    'title',
    'areas',
    'images',
    'tilesets',
    'materials',
    'models',
    'attachments',
    'cover',
  ],
  area: ['layers', 'entities', 'viewBounds', 'meshes', 'colliders', 'sky'],
  layer: ['layers', 'cells', 'chunks', 'palette', 'color', 'sortByY', 'name'],
  entity: ['layer', 'links', 'parent', 'model', 'sounds'],
};

const HINT = 'Undo that edit. If you made none, give the --assets that the export was made with.';

const shown = (value: unknown) => {
  const text = JSON.stringify(value);
  return text.length > 40 ? `${text.slice(0, 39)}…` : text;
};

function describe(field: string, before: unknown, after: unknown): string {
  const name = field.startsWith(PROPERTY) ? `property ${field.slice(PROPERTY.length)}` : field;
  if (before === undefined) return `${name} was set to ${shown(after)}`;
  if (after === undefined) return `${name} was removed`;
  return `${name} was changed from ${shown(before)} to ${shown(after)}`;
}

interface Witnesses<Part> {
  /** The part as it was exported, or `false` if the export had none. Unknown for a `level.json`. */
  exported?: Part | false;
  /** The fields that any part of its kind has in the edited level. */
  known: ReadonlySet<string>;
}

function checkPair<Part extends object>(
  pair: Pair<Part>,
  passedOver: readonly string[],
  { exported, known }: Witnesses<Part>,
): void {
  const { before = pair.model, after, label } = pair;
  if (!pair.isAccepted && !(pair.before && after)) {
    if (exported !== undefined && Boolean(exported) === Boolean(after)) return;
    pair.refuse(`The game's files cannot ${after ? 'take' : 'go without'} ${label}.`, HINT);
  }
  if (!after) return;
  const fields = before
    ? new Set([...fieldsOf(before), ...fieldsOf(after)])
    : fieldsOf(after).filter((field) => field.startsWith(PROPERTY));
  const edits = [...fields].flatMap((field) => {
    if (pair.isTaken(field) || OF_NO_ACCOUNT.includes(field) || passedOver.includes(field))
      return [];
    const [was, is] = [fieldOf(before, field), fieldOf(after, field)];
    // An earlier release, or other assets, may have given less or said it otherwise.
    const isAsExported = exported ? isSame(fieldOf(exported, field), is) : !known.has(field);
    return isSame(was, is) || isAsExported ? [] : describe(field, was, is);
  });
  if (edits.length > 0)
    pair.refuse(
      `The game's files cannot hold an edit of ${label}: its ${edits.join(', and its ')}.`,
      HINT,
    );
}

const knownOf = (parts: readonly object[]) => new Set(parts.flatMap(fieldsOf));

function exportedAmong<Part extends { id: string }>(parts: readonly Part[] | undefined) {
  const byId = parts && new Map(parts.map((part) => [part.id, part]));
  return ({ before, after }: Pair<Part>) => byId && (byId.get((after ?? before)!.id) ?? false);
}

function checkCells({ area, layers }: AreaChanges): void {
  for (const layer of layers) {
    if (layer.isTaken('cells') || !layer.before || !layer.after) continue;
    const cells = changedCells(area, layer);
    if (cells.length === 0) continue;
    const { column, row } = cells[0]!;
    const what = `${counted(cells.length, 'changed cell')}, from column ${column}, row ${row}`;
    layer.refuse(`The game's files cannot hold paint on ${layer.label}: it has ${what}.`, HINT);
  }
}

/** A layer that holds nothing itself is the user's own way to keep order. */
const isEmpty = (layer: Layer) =>
  layer.kind === 'tiles' ? layer.palette.length === 0 : layer.kind !== 'images';

/** @param exported The level as it was exported, where the export remembers it. */
export function reportLeftovers(changes: Changes, exported?: Level): void {
  const edited = changes.level.after!;
  checkPair(changes.level, PASSED_OVER.level, { exported, known: knownOf([edited]) });
  const known = {
    area: knownOf(edited.areas),
    layer: knownOf(edited.areas.flatMap(layersOf)),
    entity: knownOf(edited.areas.flatMap((area): Entity[] => area.entities)),
  };
  const exportedArea = exportedAmong<Area>(exported?.areas);
  for (const each of changes.areas) {
    const area = exportedArea(each.area);
    const isTaken = each.area.before || each.area.isAccepted;
    checkPair(each.area, PASSED_OVER.area, { exported: area, known: known.area });
    if (!isTaken) continue;
    const exportedLayer = exportedAmong(exported && layersOf(area || undefined));
    for (const layer of each.layers) {
      if (!(layer.before && layer.after) && isEmpty((layer.before ?? layer.after)!)) layer.accept();
      checkPair(layer, PASSED_OVER.layer, { exported: exportedLayer(layer), known: known.layer });
    }
    checkCells(each);
    const exportedEntity = exportedAmong<Entity>(exported && (area ? area.entities : []));
    for (const entity of each.entities)
      checkPair(entity, PASSED_OVER.entity, {
        exported: exportedEntity(entity),
        known: known.entity,
      });
  }
}
