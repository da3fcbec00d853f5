import { type FlatEntity, hex, type Vec2 } from '@levelport/core';
import { SCREEN, SHEETS, SPRITE_SIZE, sweptSpan } from '@levelport/core/formats/monkey-shines';
import { SPRITE_FLAGS, type SpriteRecord } from '../original/records.js';
import { spriteOf } from '../original/to-world.js';
import {
  type EntityPair,
  lookOf,
  noteFacts,
  notePlace,
  shownPoint,
  type Work,
  wholeOf,
} from './work.js';

const { increasing, cycling, slow, horizontal, vertical, door, drains } = SPRITE_FLAGS;

/** The flags that each word sets. */
const CLASS_FLAGS = { monster: 0, drainer: drains, exit_door: door, bonus_door: door };
const PROPERTY_FLAGS = {
  facing: { fixed: 0, horizontal, vertical },
  animation: { cycling, increasing },
  slow: { false: 0, true: slow },
} as const;

export const isSprite = (entity?: FlatEntity) => Object.hasOwn(CLASS_FLAGS, entity?.class ?? '');

const withWord = (flags: number, words: Record<string, number>, word: string) =>
  Object.values(words).reduce((rest, flag) => rest & ~flag, flags) | words[word]!;

/** The place of a box of 40 pixels, in whole ones. One that was moved must still touch its screen. */
export function placeOf(pair: EntityPair, stored: Vec2 | undefined): Vec2 {
  pair.take('position');
  const [x, y] = (pair.after!.position ?? [Number.NaN, 0]).map((n) => Math.round(n) + 0) as Vec2;
  const isOnScreen = x > -SPRITE_SIZE && y > -SPRITE_SIZE && x < SCREEN.width && y < SCREEN.height;
  if (!isOnScreen && `${stored}` !== `${[x, y]}`) {
    const hint = 'To move it to another screen, cut it and paste it into that map.';
    pair.refuse(`At ${shownPoint([x, y])}, ${pair.label} is off its screen.`, hint);
  }
  return [x, y];
}

/** Flags of no known meaning stay, and so do those that say the same in another way. */
function flagsOf(pair: EntityPair, record: SpriteRecord): number {
  const { class: kind, properties, original } = pair.after!;
  let flags = typeof original?.flags === 'number' ? original.flags & 0xffff : record.flags;
  if (pair.take('class') || !pair.before) {
    pair.take('role', 'team');
    flags = withWord(flags, CLASS_FLAGS, kind);
  }
  for (const [name, words] of Object.entries(PROPERTY_FLAGS)) {
    pair.take(`properties.${name}`);
    const now = `${spriteOf({ ...record, flags })[name as keyof typeof PROPERTY_FLAGS]}`;
    const word = `${properties[name] ?? Object.keys(words)[0]}`;
    if (!Object.hasOwn(words, word))
      pair.refuse(`The ${name} of ${pair.label} must be ${Object.keys(words).join(' or ')}.`);
    else if (word !== now) flags = withWord(flags, words, word);
  }
  if ((original?.flags ?? flags) === flags || !pair.before) pair.take('original');
  return flags;
}

function setOf(pair: EntityPair, stored: number | undefined, work: Work): number {
  const set = lookOf(pair, 'sprites', ({ properties }) => wholeOf(properties.set), work);
  const { set: stated, sheet } = pair.after!.properties;
  pair.takeStated('properties.set');
  // These follow from the set, and are known only where there is art.
  if (set !== stored || sheet === undefined || pair.before?.properties.sheet === undefined)
    pair.take('properties.sheet', 'properties.row');
  const tiles = work.original.tilesets.find(({ id }) => id === 'sprites')!.tiles;
  const drawn = new Set(
    tiles.flatMap(({ properties }) => ('sheet' in properties ? properties.set : [])),
  );
  const count = drawn.size || SHEETS.sprites.usualCount;
  const isNumber = stated === undefined || wholeOf(stated) !== undefined;
  if (set === undefined || !isNumber || (set !== stored && (set < 0 || set >= count)))
    pair.refuse(`The set of ${pair.label} must be one of the world's, from 0 to ${count - 1}.`);
  return set ?? 0;
}

type Axis = 0 | 1;

/** What an entity says of its movement along one axis. */
function courseOf({ range, properties }: FlatEntity, axis: Axis) {
  const [min, max] = ['min', 'max'].map((name) => wholeOf(properties[name + 'XY'[axis]]));
  const [start, length] = range ? (axis ? [range.y, range.height] : [range.x, range.width]) : [];
  return {
    stated: min !== undefined && max !== undefined ? ([min, max] as Vec2) : undefined,
    swept: range && ([Math.round(start!), Math.round(start! + length!) - SPRITE_SIZE] as Vec2),
  };
}

/** The speed and the limits of the corner. These can be given twice, and the one that changed counts. */
function motionOf(pair: EntityPair, axis: Axis, at: number, stored?: SpriteRecord) {
  const { properties } = pair.after!;
  const letter = 'XY'[axis];
  const [speedName, minName, maxName] = [`speed${letter}`, `min${letter}`, `max${letter}`];
  for (const name of [speedName, minName, maxName]) {
    pair.take(`properties.${name}`);
    if (wholeOf(properties[name] ?? 0) === undefined)
      pair.refuse(`The ${name} of ${pair.label} must be a whole number of pixels.`);
  }
  if (minName in properties !== maxName in properties)
    pair.refuse(`The game needs both ${minName} and ${maxName} of ${pair.label}, or neither.`);
  const speed = wholeOf(properties[speedName]) ?? 0;
  const { stated, swept } = courseOf(pair.after!, axis);
  const was = stored && courseOf(pair.before!, axis);
  const kept: Vec2 = stored ? [stored.min[axis], stored.max[axis]] : [at, at];
  const hasRoom = swept !== undefined && swept[1] > swept[0];
  const isRedrawn = `${swept}` !== `${was?.swept}`;

  if (speed === 0) {
    if (hasRoom && isRedrawn && stored?.speed[axis] === 0)
      pair.refuse(`The range of ${pair.label} has no effect while its ${speedName} is 0.`);
    return { speed, limits: stated ?? kept };
  }
  const isRestated = stated !== undefined && `${stated}` !== `${was?.stated}`;
  if (stored?.speed[axis] && !isRedrawn && !isRestated) return { speed, limits: kept };
  if (stated) {
    const [start, length] = sweptSpan(...stated);
    const agrees = `${[start, start + length - SPRITE_SIZE]}` === `${swept}`;
    const counts = !hasRoom || (isRestated && !isRedrawn);
    if (agrees || (counts && stated[0] <= stated[1])) return { speed, limits: stated };
  }
  const fits = swept?.every((limit) => wholeOf(limit) !== undefined);
  if (!fits || !(hasRoom || (!stated && swept![0] === swept![1]))) {
    const hint = `Widen its range, or give it the properties ${minName} and ${maxName}.`;
    pair.refuse(`With a ${speedName} of ${speed}, ${pair.label} needs room to move in.`, hint);
  }
  return { speed, limits: swept ?? kept };
}

function factsOf(kind: string, record: SpriteRecord) {
  const { set, facing, animation, slow, speed, min, max } = spriteOf(record);
  const unknown = record.flags & ~Object.values(SPRITE_FLAGS).reduce((all, flag) => all | flag, 0);
  const [speedX, speedY] = speed;
  const [limitsX, limitsY] = [`${min[0]}..${max[0]}`, `${min[1]}..${max[1]}`];
  const motion = { slow, speedX, speedY, limitsX, limitsY };
  return { class: kind, set, facing, animation, ...motion, flags: hex(unknown) };
}

/** @param stored Absent for a new sprite. */
export function spriteRecord(
  pair: EntityPair,
  stored: SpriteRecord | undefined,
  work: Work,
): SpriteRecord {
  pair.take('range');
  const position = placeOf(pair, stored?.position);
  const [x, y] = [motionOf(pair, 0, position[0], stored), motionOf(pair, 1, position[1], stored)];
  const record: SpriteRecord = {
    position,
    min: [x.limits[0], y.limits[0]],
    max: [x.limits[1], y.limits[1]],
    speed: [x.speed, y.speed],
    set: setOf(pair, stored?.set, work),
    flags: stored?.flags ?? cycling,
  };
  record.flags = flagsOf(pair, record);

  const kind = pair.after!.class;
  notePlace(kind, stored?.position, position, work);
  const name = `${kind} at ${shownPoint(position)}`;
  if (stored) noteFacts(name, factsOf(pair.before!.class, stored), factsOf(kind, record), work);
  if (isAstray(record) && !(stored && isAstray(stored))) {
    const message = `The ${name} starts outside its range.`;
    work.report.warn('stray-start', message, pair.place, 'Move the range along with it.');
  }
  return record;
}

const isAstray = ({ position, speed, min, max }: SpriteRecord) =>
  position.some((at, axis) => speed[axis] && (at < min[axis]! || at > max[axis]!));
