// What the games' standard scripts make of an object. A mission's own scripts are not run.
import {
  type ByteReader,
  checkLimit,
  counted,
  type Lock,
  listSome,
  mapById,
  type Relay,
  type Reporter,
  type Starter,
  type Touch,
  tidyFloat,
} from '@levelport/core';
import type { Inheritance } from '../inheritance.js';
import type { LevelObjects, ObjectEntity } from '../object-links.js';
import { readNumber } from '../object-properties.js';
import { isSwitch, isTripwire } from '../roles.js';

/** What using an object in the world does. */
const [TAKES_IT, RUNS_SCRIPTS] = [1, 2];
const TRIPS_ONCE = 8;
const REPEAT_SECONDS = 1;
/** Of trying each key in each lock. */
const MOST_TRIES = 2 ** 20;

const readKey = (data: ByteReader) => ({
  isMaster: data.u8() !== 0,
  regions: data.i32(),
  lockId: data.u8(),
});

function touchOf(id: number, entity: ObjectEntity, inheritance: Inheritance): Touch | undefined {
  const { role, links, properties, motion } = entity;
  const fires = links.some(({ type }) => type === 'target');
  const effect = role === 'exit' ? { endsLevel: true } : fires && { fires };
  const repeats = role !== 'exit' && { repeatSeconds: REPEAT_SECONDS };
  const isPlate = /press.*plate/i.test(`${entity.class} ${properties.archetypes}`);
  if (isPlate || isTripwire(id, entity, inheritance)) {
    const once = (inheritance.integerOf(id, 'TripFlags') ?? 0) & TRIPS_ONCE;
    return effect ? { ...effect, ...(!once && repeats) } : undefined;
  }
  const use = inheritance.integerOf(id, 'FrobInfo');
  // A script that is run on a book shows its pages. On any other item it hands that over.
  const isTaken = properties.book
    ? (use ?? 0) & TAKES_IT
    : (use ?? TAKES_IT) & (TAKES_IT | RUNS_SCRIPTS);
  if (role === 'item' && isTaken) return { byUse: true, pickedUp: true, ...effect };
  const isRead = properties.book && (use ?? RUNS_SCRIPTS) & RUNS_SCRIPTS;
  if (isRead && !motion) return { byUse: true, ...effect, ...repeats };
  const isUsable = use === undefined ? isSwitch(entity) : use & RUNS_SCRIPTS;
  if (!effect || !isUsable || motion || role === 'actor') return undefined;
  return { byUse: true, ...effect, ...repeats };
}

/** Using a chest or a body hands over what it holds. The player begins with what a start holds. */
function linkContents({ entities }: LevelObjects): void {
  const byId = mapById([...entities.values()]);
  for (const { id, parent, touch } of entities.values()) {
    const holder = touch?.pickedUp && byId.get(parent ?? '');
    if (!holder || holder.role === 'start') continue;
    holder.links.push({ type: 'target', entity: id, label: 'Contains' });
    holder.touch = { byUse: true, ...holder.touch, fires: true };
  }
}

/** A trap passes a signal on, unless it waits for more, or turns the signal round. */
function relayOf(id: number, entity: ObjectEntity, inheritance: Inheritance): Relay | undefined {
  const { role, links, touch } = entity;
  if (role !== 'trigger' || !links.some(({ type }) => type === 'target')) return undefined;
  if (touch || !/relay|delay|router|multi|^traptrig$|once|requireany/i.test(entity.class))
    return undefined;
  const delaySeconds = inheritance.read(id, 'DelayTime', readNumber) ?? 0;
  return { startedBy: 'link', ...(delaySeconds > 0 && { delaySeconds: tidyFloat(delaySeconds) }) };
}

/** Names those of the linked objects whose own links a signal never gets to. */
function reportDeadEnds(linked: ObjectEntity[], report: Reporter): void {
  const ends = linked
    .filter(({ relay, touch, motion }) => !relay && !touch && !motion)
    .filter(({ links }) => links.some(({ type }) => type === 'target'))
    .map((entity) => `${entity.id} (${entity.class})`);
  if (ends.length === 0) return;
  report.info(
    'not-imported',
    `Signals stop at ${counted(ends.length, 'object')} whose script levelport does not model: ${listSome(ends)}.`,
    {},
    'Their `target` links are kept. Give each a `relay`, or fire those links in your own code.',
  );
}

/** The lock of each object that is locked itself, or by way of a lock beside it. */
function findLocks({ entities, tables, inheritance }: LevelObjects): Map<number, Lock> {
  const keys = [...entities].flatMap(([id, entity]) => {
    const key = inheritance.read(id, 'KeySrc', readKey);
    return key ? [{ ...key, entity: entity.id }] : [];
  });
  const locks = new Map<number, Lock>();
  const add = (owner: number, lockId: number) => {
    if (!entities.get(lockId)?.properties.locked || locks.get(owner)?.keys.length) return;
    checkLimit('records', keys.length * locks.size, tables.placeOf('P$KeyDst'), MOST_TRIES);
    const hole = inheritance.read(lockId, 'KeyDst', readKey);
    const fitting = keys.filter(
      (key) => hole && key.regions & hole.regions && (key.isMaster || key.lockId === hole.lockId),
    );
    locks.set(owner, { keys: fitting.map(({ entity }) => ({ entity })), needs: 'any' });
  };
  for (const id of entities.keys()) add(id, id);
  for (const { source, destination } of tables.links('Lock')) add(source, destination);
  return locks;
}

/** Says what is locked, picked up and switched, and what starts each door and lift. */
export function applyRules(objects: LevelObjects, report: Reporter): void {
  const { entities, inheritance } = objects;
  const locks = findLocks(objects);
  const links = [...entities.values()].flatMap((entity) => entity.links);
  const targets = new Set(
    links.filter(({ type }) => type === 'target').map(({ entity }) => entity),
  );
  for (const [id, entity] of entities) {
    const { motion, role, properties } = entity;
    const [touch, lock] = [touchOf(id, entity, inheritance), locks.get(id)];
    const isLinked = targets.has(entity.id);
    // A door is often locked without a key so that only its switch opens it.
    const isSwitchedOnly = motion && isLinked && lock?.keys.length === 0;
    if (touch) entity.touch = touch;
    const relay = isLinked && relayOf(id, entity, inheritance);
    if (relay) entity.relay = relay;
    if (lock && !isSwitchedOnly) entity.lock = lock;
    if (motion?.kind !== 'travel' || motion.startedBy.length > 0) continue;
    const use = inheritance.integerOf(id, 'FrobInfo') ?? (properties.archetypes ? 0 : RUNS_SCRIPTS);
    // A lift that no switch starts waits for a script, so it is left to the player.
    const isUsable =
      role === 'door' ? !isSwitchedOnly && use & RUNS_SCRIPTS : role === 'mover' && !isLinked;
    motion.startedBy = [isUsable && 'use', isLinked && 'link'].filter(Boolean) as Starter[];
  }
  reportDeadEnds(
    [...entities.values()].filter(({ id }) => targets.has(id)),
    report,
  );
  linkContents(objects);
}
