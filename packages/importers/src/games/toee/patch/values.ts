// What a user has typed, checked for the game's fields.
import type { FlatEntity, Json } from '@levelport/core';
import { fieldOf, type Pair, PROPERTY } from '../../../patch/pair.js';
import { LOCKING_FLAGS } from '../level/object-properties.js';
import { type FlagField, flagBit, flagNames } from '../records/flags.js';
import { type Change, type Draft, Refusal } from './draft.js';

/** A value that a user gave, if the game has room for it. */
export function numberIn(value: unknown, type: string | undefined, what: string): number {
  const isFloat = type === 'f32';
  const fits = (number: number) =>
    isFloat
      ? Number.isFinite(Math.fround(number))
      : (number | 0) === number || number >>> 0 === number;
  if (typeof value === 'number' && fits(value)) return value;
  const wanted = isFloat ? 'a number' : 'a whole number of 32 bits';
  throw new Refusal(
    `The ${what} is ${JSON.stringify(value) ?? 'missing'}, but must be ${wanted}.`,
    `Give it ${wanted}.`,
  );
}

export function changeOf(label: string, property: string, from: unknown, to: unknown): Change {
  const [was, is] = [from, to].map((value) => JSON.stringify(value) ?? 'none');
  const text = `changed ${property} of ${label} from ${was} to ${is}`;
  return { kind: 'changed', text, details: JSON.parse(JSON.stringify({ property, from, to })) };
}

/** The prototype that an entity names, which must be of its class. */
export function prototypeOf(entity: FlatEntity, { tables }: Draft): number {
  const { name, class: type, properties } = entity;
  const label = name || `a new ${type}`;
  const prototype = numberIn(properties.prototype, 'i32', `prototype of ${label}`);
  const found = tables.prototypes.typeOf(prototype);
  if (found === type) return prototype;
  const message = `Prototype ${prototype} of ${label} is ${found ? `of the class ${found}` : 'of no class'}, not ${type}.`;
  throw new Refusal(message, 'The numbers are in rules/protos.tab.');
}

export function flagsIn(names: Json, field: FlagField, what: string): number {
  const bits = Array.isArray(names) ? names.map((name) => flagBit(field, String(name))) : [-1];
  if (!bits.includes(-1)) return bits.reduce((value, bit) => value | (1 << bit), 0);
  const known = flagNames(field, -1).filter((name) => !name.startsWith('bit_'));
  throw new Refusal(
    `The ${what} are ${JSON.stringify(names)}.`,
    `Give a list of these: ${known.join(', ')}.`,
  );
}

export const isLocked = (field: FlagField, flags: number) =>
  flagNames(field, flags).some((name) => LOCKING_FLAGS.includes(name));

export const withLock = (field: FlagField, flags: number, locked: boolean) =>
  locked
    ? flags | (1 << flagBit(field, 'locked'))
    : flags & ~flagsIn(LOCKING_FLAGS, field, 'flags');

/** The first of these that was taken out of a record which is still there, as `night.color`. */
export function removedMember(pair: Pair<FlatEntity>, field: string, names: readonly string[]) {
  const [was, is] = [pair.before, pair.after].map((entity) => fieldOf(entity, field));
  const name = is && names.find((each) => each in Object(was) && !(each in Object(is)));
  return name ? `${field.replace(PROPERTY, '')}.${name}` : undefined;
}
