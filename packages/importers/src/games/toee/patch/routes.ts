// An NPC's standpoints and waypoints, which the game keeps in arrays of 64-bit numbers.
import { attempt, dataViewOf, type FlatEntity, isSame, joinBytes } from '@levelport/core';
import { isNumbers } from '../../../shared/game-facts.js';
import type { Position } from '../coordinates.js';
import type { ToeeStandpoint, ToeeWaypoint } from '../properties.js';
import {
  readStandpoints,
  readWaypoints,
  STANDPOINT_BYTES,
  STANDPOINT_TIMES,
  WAYPOINT_BYTES,
  WAYPOINT_FLAGS,
  WAYPOINTS_HEAD_BYTES,
} from '../records/npc-routes.js';
import { type GameObject, positionOf } from '../records/object.js';
import { isPosition } from '../review/positions.js';
import { cutUp, floats, words, writePosition } from './bytes.js';
import { type Change, type Draft, labelOf, Refusal } from './draft.js';
import type { ObjectRecord } from './object-record.js';
import { isSamePlace, shifted, snap } from './places.js';
import { numberIn } from './values.js';

const WORD_BYTES = 8;

/** The NPC as it was stored when it was exported. A user may have spoilt that note. */
function exportedAs(entity: FlatEntity, record: ObjectRecord): GameObject {
  const isWhole = (word: unknown) => /^-?\d+$/.test(String(word));
  const { location, npc_standpoints: standpoints } = entity.original ?? {};
  const isSound = [location, ...Object.values(standpoints ?? {})].every(isWhole);
  return { ...record.before, fields: isSound ? entity.original! : {} };
}

/** What each may have beside its place. */
const MEMBERS = {
  standpoints: ['time', 'mapId', 'jumpPoint'],
  waypoints: ['rotationRadians', 'delayMs', 'animations'],
};

function positionsIn<Each extends Position>(
  entity: FlatEntity,
  name: keyof typeof MEMBERS,
): Each[] {
  const [list = [], what] = [entity.properties[name], `${name} of ${labelOf(entity)}`];
  const isPlace = (each: unknown) => isPosition(each) && each.tile.every((at) => (at | 0) === at);
  if (!Array.isArray(list) || !list.every(isPlace))
    throw new Refusal(
      `The ${what} are no list of places.`,
      'Give each a whole `tile` and an `offset`.',
    );
  const known = ['tile', 'offset', ...MEMBERS[name]];
  const stray = list.flatMap((each) => Object.keys(each!)).find((key) => !known.includes(key));
  if (stray) throw new Refusal(`The ${what} have no ${stray}.`, `They have ${known.join(', ')}.`);
  return list as unknown as Each[];
}

/** Standpoints on this map go along with their NPC, but for those that were edited themselves. */
function wantedStandpoints(entity: FlatEntity, record: ObjectRecord, to: Position, draft: Draft) {
  const stated = positionsIn<ToeeStandpoint>(entity, 'standpoints');
  const exported = exportedAs(entity, record);
  const [from, were] = [positionOf(exported), readStandpoints(exported)];
  if (!from || isSamePlace(from, to)) return stated;
  // Real NPCs have the id of the map that they were copied from, or none.
  const here = [
    ...draft.tables.mapList.inFolder(draft.records.folder.name).map(({ id }) => id),
    ...were.filter(({ tile }) => isSame(tile, from.tile)).map(({ mapId }) => mapId),
  ];
  if (here.length === 0 && were[0]) here.push(were[0].mapId);
  return stated.map((each, index) =>
    were[index] && isSamePlace(each, were[index]) && here.includes(each.mapId)
      ? { ...each, ...shifted(each, from, to) }
      : each,
  );
}

export function editStandpoints(
  entity: FlatEntity,
  record: ObjectRecord,
  to: Position,
  draft: Draft,
): Change[] {
  const label = labelOf(entity);
  const old = readStandpoints(record.before);
  const stated = wantedStandpoints(entity, record, to, draft);
  const isOutOfOrder = ({ time }: ToeeStandpoint, index: number) =>
    time !== undefined && time !== (STANDPOINT_TIMES[index] ?? time);
  if (stated.some(isOutOfOrder))
    throw new Refusal(
      `The standpoints of ${label} must be in this order of time: ${STANDPOINT_TIMES.join(', ')}.`,
    );
  const wanted = stated.map((each, index) => ({
    ...each,
    ...snap(each, old[index]),
    time: STANDPOINT_TIMES[index],
  }));
  if (isSame(old, wanted)) return [];
  if (wanted.length > STANDPOINT_TIMES.length)
    throw new Refusal(
      `${label} has ${wanted.length} standpoints: the game has day, night and scout.`,
    );
  const stored = joinBytes(record.elements('npc_standpoints'));
  const records = cutUp(stored, STANDPOINT_BYTES);
  const written = wanted.map((each, index) => {
    const [bytes = new Uint8Array(STANDPOINT_BYTES), was] = [records[index], old[index]];
    const whole = (name: string, value: unknown) =>
      words(numberIn(value, 'i32', `${name} of a standpoint of ${label}`));
    if (!was || !isSamePlace(was, each)) draft.checkOnMap(each.tile);
    bytes.set(whole('mapId', each.mapId));
    writePosition(bytes, 8, each, was);
    if (!was || was.jumpPoint !== each.jumpPoint)
      bytes.set(whole('jumpPoint', each.jumpPoint ?? -1), 24);
    return bytes;
  });
  const all = joinBytes([...written, stored.subarray(old.length * STANDPOINT_BYTES)]);
  if (all.length > 0) record.setElements('npc_standpoints', WORD_BYTES, cutUp(all, WORD_BYTES));
  else record.set('npc_standpoints');
  const tiles = wanted.map(({ tile }) => tile);
  const text =
    tiles.length > 0
      ? `set the standpoints of ${label} to ${[...new Set(tiles.map(String))].join(' and ')}`
      : `removed the standpoints of ${label}`;
  return [{ kind: 'changed', text, details: { property: 'standpoints', to: tiles } }];
}

function writeWaypoint(
  bytes: Uint8Array,
  to: ToeeWaypoint,
  was: ToeeWaypoint | undefined,
  label: string,
) {
  const { rotationRadians, delayMs, animations } = to;
  const { fixedRotation, delay, animate } = WAYPOINT_FLAGS;
  const what = (name: string) => `${name} of a waypoint of ${label}`;
  let flags = dataViewOf(bytes).getUint32(0, true) & ~(fixedRotation | delay | animate);
  writePosition(bytes, 4, to, was);
  if (rotationRadians !== undefined) {
    flags |= fixedRotation;
    if (rotationRadians !== was?.rotationRadians)
      bytes.set(floats(numberIn(rotationRadians, 'f32', what('rotationRadians'))), 20);
  }
  if (animations !== undefined) {
    flags |= animate;
    if (!isNumbers(animations, 8) || animations.some((each) => (each & 0xff) !== each))
      throw new Refusal(`The ${what('animations')} must be eight numbers of 0 to 255.`);
    bytes.set(animations, 24);
  }
  if (delayMs !== undefined) {
    flags |= delay;
    bytes.set(words(numberIn(delayMs, 'i32', what('delayMs'))), 32);
  }
  bytes.set(words(flags));
  return bytes;
}

export function editWaypoints(entity: FlatEntity, record: ObjectRecord, draft: Draft): Change[] {
  const label = labelOf(entity);
  const stated = positionsIn<ToeeWaypoint>(entity, 'waypoints');
  const old = attempt(() => readWaypoints(record.before));
  if (!old && stated.length > 0) throw new Refusal(`The stored patrol of ${label} is damaged.`);
  if (!old) return [];
  // A waypoint keeps its record, and so its garbage, when others come or go before it.
  const sources = stated.map((each, index) =>
    stated.length === old.length
      ? index
      : old.findIndex((was) => isSamePlace(was, snap(each, was))),
  );
  const wanted = stated.map((each, index) => ({ ...each, ...snap(each, old[sources[index]!]) }));
  if (isSame(old, wanted)) return [];

  const stored = joinBytes(record.elements('npc_waypoints_idx'));
  const head = new Uint8Array(WAYPOINTS_HEAD_BYTES);
  head.set(stored.subarray(0, head.length));
  head.set(words(wanted.length));
  const records = cutUp(stored.subarray(head.length), WAYPOINT_BYTES);
  const written = wanted.map((each, index) => {
    const source = sources[index]!;
    draft.checkOnMap(each.tile);
    const bytes = records[source]?.slice() ?? new Uint8Array(WAYPOINT_BYTES);
    return writeWaypoint(bytes, each, old[source], label);
  });
  const rest = stored.subarray(head.length + old.length * WAYPOINT_BYTES);
  const all = joinBytes([head, ...written, rest]);
  if (all.some(Boolean))
    record.setElements('npc_waypoints_idx', WORD_BYTES, cutUp(all, WORD_BYTES));
  else record.set('npc_waypoints_idx');
  const tiles = wanted.map(({ tile }) => tile);
  const text =
    tiles.length > 0
      ? `set the patrol of ${label} to ${tiles.join(' > ')}`
      : `removed the patrol of ${label}`;
  return [{ kind: 'changed', text, details: { property: 'waypoints', to: tiles } }];
}
