// What became of each entity, as keys and in the user's terms.
import {
  add,
  isSame,
  type Level,
  roundTo,
  type SpatialArea,
  type SpatialEntity,
} from '@levelport/core';
import type { Pair } from '../../../patch/pair.js';
import type { Edit, PatchContext } from '../../../patch/patcher.js';
import { deriveFrom } from '../edits/derive.js';
import { DERIVED_FIELDS, RULE_FIELDS } from '../edits/follow.js';
import {
  areSameKeys,
  isAimed,
  isBrush,
  isSameTurn,
  type Keys,
  keysOf,
  settleKeys,
} from '../edits/keys.js';
import { anglesOf } from '../play/keys.js';
import type { AnchorShifts } from './geometry.js';

export interface Change {
  pair: Pair<SpatialEntity>;
  label: string;
  /** Empty for an entity that was added. */
  old: Keys;
  /** Absent for one that was deleted. */
  keys?: Keys;
  /** What the game makes of those. */
  result?: SpatialEntity;
  /** The keys that were set or removed. */
  changed: string[];
}

/** A rule that is worked out from a level, and not from its map, may differ by so much. */
const ROUNDING = 0.01;

const labelOf = ({ class: kind, name }: SpatialEntity) => (name ? `${kind} "${name}"` : kind);

/** Takes each field that is as the keys would have it. What is left was edited in vain. */
function takeFields({ pair, keys, result, changed }: Change, unedited?: SpatialEntity): void {
  const { before, after } = pair;
  pair.accept();
  if (!before || !after || !result) return void pair.take('*');
  pair.take('class', 'name', 'links', 'properties');
  pair.take(...DERIVED_FIELDS.filter((field) => isSame(after[field], result[field], ROUNDING)));
  const isEdited = !unedited || !areSameKeys(keysOf(unedited), keys!);
  if (isEdited || changed.length > 0) pair.take('model', 'sounds');
  // Reading a plan drops the first spelling of an entity that was edited.
  if (!after.original) pair.take('original');
  if (after.position ? result.position : !result.position) pair.take('position');
  if (isSameTurn(after.rotation, result.rotation) || !(isAimed(after) || isBrush(keys!)))
    pair.take('rotation');
  if (!after.team || after.team === result.team || changed.includes('team')) pair.take('team');
  if (isSame({ ...after.light, color: 0 }, { ...result.light, color: 0 })) pair.take('light');
}

/** A copy has the rules of its model or of its own keys. Any other was typed, and has no way back. */
function checkRulesOfNew({ pair, result, label }: Change, models: readonly SpatialEntity[]): void {
  const { before, after } = pair;
  if (before || !after || !result) return;
  const typed = RULE_FIELDS.find(
    (field) =>
      after[field] !== undefined &&
      !pair.isTaken(field) &&
      ![result, ...models].some((other) => isSame(after[field], other[field], ROUNDING)),
  );
  if (typed)
    pair.refuse(`The ${typed} of the new ${label} follows from its keys.`, 'Edit those instead.');
}

/**
 * By its id in the edited level, each entity as it was exported. That tells which of a key and its
 * field was edited, also where the map has been patched since.
 */
function uneditedOf(
  pairs: readonly Pair<SpatialEntity>[],
  exported: Level | undefined,
  shifts: AnchorShifts,
): [id: string | undefined, SpatialEntity][] {
  if (exported) return (exported.areas[0] as SpatialArea).entities.map((each) => [each.id, each]);
  return pairs.flatMap(({ before, after }) => {
    if (!before) return [];
    const shift = before.position && shifts.get(before.properties.model);
    return [[after?.id, shift ? { ...before, position: add(before.position!, shift) } : before]];
  });
}

export async function changesOf(
  pairs: readonly Pair<SpatialEntity>[],
  { original, exported, report }: PatchContext,
  shifts: AnchorShifts,
) {
  const unedited = uneditedOf(pairs, exported, shifts);
  const [byId, entities] = [new Map(unedited), unedited.map(([, entity]) => entity)];
  const settled = settleKeys(
    pairs.flatMap(({ after }) => (after ? { entity: after, before: byId.get(after.id) } : [])),
    entities,
    report,
  );
  const derived = await deriveFrom(settled, original);
  const changes = pairs.map((pair): Change => {
    const { before, after } = pair;
    const [old, keys] = [before ? keysOf(before) : new Map(), after && settled.get(after)];
    const result = after && derived.entities.get(after.id);
    const changed = [...new Set([...old.keys(), ...(keys?.keys() ?? [])])].filter(
      (key) => old.get(key) !== keys?.get(key),
    );
    const label = labelOf(before ?? { ...result!, name: after!.name });
    return { pair, label, old, keys, result, changed };
  });
  const hasEditedBrush = changes.some(
    ({ old, keys, changed }) => changed.length > 0 && isBrush(keys ?? old),
  );
  for (const change of changes) {
    // It may now rest on a mover, or no longer.
    if (hasEditedBrush && change.result?.role === 'item') change.pair.take('model');
    checkRulesOfNew(change, entities);
    if (shifts.has(change.keys?.get('model'))) change.pair.take('halfExtents');
    takeFields(change, change.pair.after && byId.get(change.pair.after.id));
  }
  return { changes, texts: derived.texts };
}

const pointOf = ({ position }: SpatialEntity) => position?.map((value) => roundTo(value, 2));
const at = (entity: SpatialEntity) => (entity.position ? ` at ${pointOf(entity)}` : '');

function facingOf(entity: SpatialEntity): string {
  const [pitch, yaw, roll] = anglesOf(entity);
  return pitch || roll ? `${pitch},${yaw},${roll}` : `${yaw}`;
}

export function editsOf(
  { pair: { before, after }, label, old, keys, result, changed }: Change,
  file: string,
): Edit[] {
  const { id: entity, class: kind } = before ?? { ...result!, id: after!.id };
  const edit = (what: Edit['kind'], text: string, details: Edit['details']): Edit => ({
    ...{ kind: what, text: `${what} ${text}`, file },
    details: { entity, class: kind, ...details },
  });
  const position = ({ position: point }: SpatialEntity) => point ?? null;
  if (!before) return [edit('added', label + at(result!), { to: position(result!) })];
  if (!result) return [edit('deleted', label + at(before), { from: position(before) })];
  const isTurn = (key: string) => /^angles?$/.test(key) && !isBrush(keys!);
  const turn = changed.find(isTurn);
  return changed.flatMap((key) => {
    if (key === 'origin' && before.position && result.position)
      return edit('moved', `${label} from ${pointOf(before)} to ${pointOf(result)}`, {
        from: before.position,
        to: result.position,
      });
    if (isTurn(key)) {
      const text = `${label}${at(result)} from ${facingOf(before)} to ${facingOf(result)} degrees`;
      return key === turn
        ? edit('turned', text, { from: anglesOf(before), to: anglesOf(result) })
        : [];
    }
    const [from = null, to = null] = [old.get(key), keys!.get(key)];
    const shown = (value: string | null) => (value === null ? 'none' : `"${value}"`);
    const how = key === 'classname' ? ` to ${to}` : `: ${key} from ${shown(from)} to ${shown(to)}`;
    return edit('changed', label + at(result) + how, { key, from, to });
  });
}
