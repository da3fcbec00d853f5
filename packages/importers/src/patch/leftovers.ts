// What a game's patcher did not take. Each edit among it is an error.
import {
  counted,
  type Entity,
  isSame,
  type Layer,
  type Level,
  type Link,
  mapById,
} from '@levelport/core';
import { changedCells } from './cells.js';
import { type AreaChanges, type Changes, layersOf } from './compare.js';
import { fieldOf, fieldsOf, nameOfField, type Pair, PROPERTY } from './pair.js';

export const UNDO_HINT =
  'Undo that edit. If you made none, check the original, and give the --assets of the export.';

/** How Tiled shows a part, and what levelport notes of it for its own use. */
const OF_NO_ACCOUNT = 'id tiled propertyTypes byHand hidden opacity';

/** A flat game works these out anew whenever a level is read, but for those set by hand. */
const RULES = 'touch lock motion arrival barrier sounds emphasis surface'.split(' ');

interface Kind {
  /** Fields that are judged elsewhere, or that no user edits. */
  passedOver: string[];
  /** Fields that depend on the assets, the release or the name of the file. */
  unsteady: string[];
}

const kind = (passedOver: string, unsteady: string): Kind => ({
  passedOver: `${OF_NO_ACCOUNT} ${passedOver}`.split(' '),
  unsteady: unsteady.split(' '),
});

const LEVEL = kind(
  'original source areas images tilesets',
  'title materials models attachments cover',
);
const AREA = kind('original layers entities viewBounds', 'name meshes colliders sky');
const LAYER = kind('original layers cells chunks palette color sortByY name', 'purpose pieces');
const ENTITY = kind('layer links parent', 'model sounds');
const TILESET = kind('original tiles', 'sheet');
const TILE = kind('original', 'image rect');

/** What tells an edit from what an earlier release or other assets gave otherwise. */
export interface Evidence {
  /** The level as it was exported, where an export remembers it. */
  exported?: Level;
  /** The export was made as the original is loaded now, so far as can be told. */
  isLikeOriginal: boolean;
}

const shown = (value: unknown) => {
  const text = JSON.stringify(value);
  return text.length > 40 ? `${text.slice(0, 39)}…` : text;
};

function describe(field: string, before: unknown, after: unknown): string {
  const name = nameOfField(field);
  if (before === undefined) return `${name} was set to ${shown(after)}`;
  if (after === undefined) return `${name} was removed`;
  if (shown(before) === shown(after)) return `${name} was changed`;
  return `${name} was changed from ${shown(before)} to ${shown(after)}`;
}

type Part = { id: string | number; byHand?: string[] };

/** Judges parts of one kind. */
class Judge {
  constructor(
    private readonly evidence: Evidence,
    private readonly hasOwnRules: boolean,
  ) {}

  /**
   * @param exported The same parts as they were exported.
   * @param peers All parts of the kind in the edited level. What none has, an earlier release lacked.
   */
  check(
    pairs: readonly Pair<Part>[],
    of: Kind,
    exported: readonly Part[] = [],
    peers?: Set<string>,
  ) {
    const known = peers ?? fieldsAmong(pairs);
    const byId = mapById(exported);
    for (const pair of pairs) {
      const { before, after, label } = pair;
      const twin = byId.get((after ?? before)!.id);
      if (!pair.isAccepted && !(before && after)) {
        const { exported: remembered, isLikeOriginal } = this.evidence;
        if (remembered && !isLikeOriginal && Boolean(twin) === Boolean(after)) continue;
        pair.refuse(
          `The game's files cannot ${after ? 'take' : 'go without'} ${label}.`,
          UNDO_HINT,
        );
      }
      const edits = after ? this.#editsOf(pair, of, twin, known) : [];
      if (edits.length === 0) continue;
      const message = `The game's files cannot hold an edit of ${label}: its ${edits.join(', and its ')}.`;
      pair.refuse(message, UNDO_HINT);
    }
  }

  #editsOf(pair: Pair<Part>, of: Kind, twin: Part | undefined, known: Set<string>): string[] {
    const { before = pair.model } = pair;
    const after = pair.after!;
    const fields = before
      ? new Set([...fieldsOf(before), ...fieldsOf(after)])
      : fieldsOf(after).filter(
          (field) => field.startsWith(PROPERTY) || after.byHand?.includes(field),
        );
    const { isLikeOriginal } = this.evidence;
    return [...fields].flatMap((field) => {
      if (pair.isTaken(field) || of.passedOver.includes(field)) return [];
      if (this.hasOwnRules && RULES.includes(field) && !after.byHand?.includes(field)) return [];
      const [was, is] = [fieldOf(before, field), fieldOf(after, field)];
      const isAsExported = twin
        ? isSame(fieldOf(twin, field), is)
        : !known.has(field) || of.unsteady.includes(field);
      const isUnedited = isAsExported && (!isLikeOriginal || (of.unsteady.includes(field) && twin));
      return isUnedited || isSame(was, is) ? [] : describe(field, was, is);
    });
  }
}

const fieldsAmong = (pairs: readonly Pair<Part>[]) =>
  new Set(pairs.flatMap(({ after }) => (after ? fieldsOf(after) : [])));

function checkCells({ area, layers }: AreaChanges): void {
  for (const layer of layers) {
    if (layer.isTaken('cells') || !layer.before || !layer.after) continue;
    const cells = changedCells(area, layer);
    if (cells.length === 0) continue;
    const { column, row } = cells[0]!;
    const what = `${counted(cells.length, 'changed cell')}, from column ${column}, row ${row}`;
    layer.refuse(
      `The game's files cannot hold paint on ${layer.label}: it has ${what}.`,
      UNDO_HINT,
    );
  }
}

/** Links and holders follow from other facts, so they count as edited only where nothing else is. */
function checkTies({ area, entities }: AreaChanges, exported: readonly Entity[] | undefined): void {
  const idsNow = new Map(entities.map(({ before, after }) => [before?.id, after?.id]));
  const ids = new Set(idsNow.values());
  const twins = mapById(exported);
  const tiesOf = ({ links, parent }: Entity, idNow: (id: string) => string | undefined) =>
    [
      ...links,
      ...(parent === undefined ? [] : [{ type: 'holder', entity: parent } as never as Link]),
    ]
      .flatMap(({ type, label, level, area: other = area.after!.id, entity }) => {
        if (level || other !== area.after!.id)
          return `${type} ${label} ${level} ${other} ${entity}`;
        const target = entity !== undefined && idNow(entity);
        return target ? `${type} ${target}` : [];
      })
      .sort();
  const stillThere = (id: string) => (ids.has(id) ? id : undefined);
  for (const pair of entities) {
    const { before, after, label } = pair;
    if (!before || !after || pair.isTaken('links') || !isSame(before.properties, after.properties))
      continue;
    const twin = twins.get(after.id);
    const was = twin ? tiesOf(twin, stillThere) : tiesOf(before, (id) => idsNow.get(id));
    if (isSame(was, tiesOf(after, stillThere))) continue;
    pair.refuse(
      `The game's files cannot hold an edit of what ${label} links to or is held by.`,
      UNDO_HINT,
    );
  }
}

/** A layer that holds nothing itself is the user's own way to keep order. */
const isEmpty = (layer: Layer) =>
  layer.kind === 'tiles' ? layer.palette.length === 0 : layer.kind !== 'images';

/** Worlds, and the layers that an export adds for ranges and paths, are no parts of a level. */
function checkRemainders({ level, areas }: Changes): void {
  const check = (pair: Pair<object>, kind: string, name: string, properties: unknown) => {
    if (Object.keys(properties ?? {}).length > 0)
      pair.refuse(`The game's files cannot hold a property of the ${kind} ${name}.`, UNDO_HINT);
  };
  for (const [name, world] of Object.entries(level.after!.tiled?.worlds ?? {}))
    check(level, 'world', name, world.properties);
  for (const { area } of areas) {
    const added = area.after?.kind === 'flat' ? area.after.tiled?.addedLayers : undefined;
    for (const { layer } of Object.values(added ?? {}))
      check(area, 'layer', layer.name, layer.properties);
  }
}

export function reportLeftovers(changes: Changes, evidence: Evidence): void {
  const { exported, isLikeOriginal } = evidence;
  const isFlat = changes.level.before!.areas.every(({ kind }) => kind === 'flat');
  const judge = new Judge(evidence, isFlat);
  judge.check([changes.level], LEVEL, exported && [exported]);
  const areas = changes.areas.map(({ area }) => area);
  judge.check(areas, AREA, exported?.areas);

  checkRemainders(changes);

  const layerFields = fieldsAmong(changes.areas.flatMap(({ layers }) => layers));
  const entityFields = fieldsAmong(changes.areas.flatMap(({ entities }) => entities));
  for (const each of changes.areas) {
    const { area, layers, entities } = each;
    // What an area holds is not worth naming once the area itself is refused.
    if (!area.after || area.isRefused) continue;
    const twin = exported?.areas.find(({ id }) => id === area.after!.id);
    for (const layer of layers) if (isEmpty((layer.after ?? layer.before)!)) layer.accept();
    judge.check(layers, LAYER, layersOf(twin), layerFields);
    checkCells(each);
    judge.check(entities, ENTITY, twin?.entities, entityFields);
    if (twin || isLikeOriginal) checkTies(each, twin?.entities);
  }

  // A tileset or a tile that was added or deleted counts only where it is used.
  const isKept = ({ before, after }: Pair<Part>) => before && after;
  for (const { tileset, tiles } of changes.tilesets.filter(({ tileset }) => isKept(tileset))) {
    const twin = exported?.tilesets.find(({ id }) => id === tileset.after!.id);
    if (!twin && !(isLikeOriginal && tiles.every(isKept))) continue;
    judge.check([tileset], TILESET, twin && [twin]);
    judge.check(tiles.filter(isKept), TILE, twin?.tiles);
  }
}
