import {
  ByteReader,
  type FlatEntity,
  formatColor,
  isSame,
  type Properties,
  parseColor,
  roundTo,
  type Vec3,
} from '@levelport/core';
import { isNumbers } from '../../../shared/game-facts.js';
import { headingDegrees, type Position, rotationOf } from '../coordinates.js';
import { LIGHT_TYPES } from '../level/lights.js';
import { type LightValues, readLight } from '../records/light.js';
import {
  LEAST_LIGHT_BYTES,
  LIGHT_FLAGS_OFFSET,
  type LightSizing,
} from '../records/sector-layout.js';
import { particleHash } from '../tables/particles.js';
import { floats, words, writePosition } from './bytes.js';
import { type Change, Refusal } from './draft.js';
import type { EntityPair } from './origin.js';
import { isSameHeading, isSamePlace, moveOf, placeOf, snap, turnOf } from './places.js';
import { changeOf, numberIn, removedMember } from './values.js';

const AT = { position: 24, height: 40 };
/** Where the values of the day and of the night start. */
const HALVES = { day: { type: 12, beam: 44 }, night: { type: 72, beam: 80 } };
type Half = keyof typeof HALVES;

const WRITTEN =
  'tile offset heightInches flagBits type color rangeInches coneDegrees direction'.split(' ');
const OPTIONAL = ['night', 'particleHash', 'particles'];

/** What `light` says in neutral words, and the game's word for it. */
const SHINE = {
  type: 'type',
  color: 'color',
  range: 'rangeInches',
  coneDegrees: 'coneDegrees',
} as const;

/** A rotation of 0 faces so far round from the game's y. */
const FACING_Y = (3 * Math.PI) / 4;

/** A white point light, as the game's editor makes it. */
export function blankLight(): Uint8Array {
  const bytes = new Uint8Array(LEAST_LIGHT_BYTES);
  bytes.set(words(1, 0xffffff), HALVES.day.type);
  bytes.set(floats(200, 180), HALVES.day.beam + 12);
  return bytes;
}

const halvesOf = ({ properties }: FlatEntity): Record<Half, Properties> => ({
  day: { ...properties },
  night: { ...Object(properties.night) },
});

/** The values of a light by day and by night, with what was edited in neutral words. */
function wantedValues({ after, label }: EntityPair, before?: FlatEntity): Record<Half, Properties> {
  const [halves, were] = [halvesOf(after!), before && halvesOf(before)];
  const half = (were ?? halves).day.type === 'none' && after!.properties.night ? 'night' : 'day';
  const wanted = halves[half];
  if (before?.light && !after!.light) wanted.type = 'none';
  for (const [neutral, name] of Object.entries(SHINE) as [keyof typeof SHINE, string][]) {
    const value = after!.light?.[neutral];
    if (value === undefined || isSame(value, before?.light?.[neutral])) continue;
    if (
      name in wanted &&
      !isSame(wanted[name], value) &&
      !isSame(wanted[name], were?.[half][name])
    ) {
      const message = `The ${name} of ${label} is given twice, as ${wanted[name]} and as ${value}.`;
      throw new Refusal(message, 'Give both properties the same value.');
    }
    wanted[name] = value;
  }
  for (const each of ['day', 'night'] as const) {
    const [{ particles, particleHash: hash }, old] = [halves[each], were?.[each]];
    if (particles === old?.particles) continue;
    if (typeof particles === 'string' && particles)
      halves[each].particleHash = particleHash(particles);
    else if (hash === old?.particleHash) delete halves[each].particleHash;
  }
  return halves;
}

/** Edits a light's record. */
export class LightEdits {
  readonly changes: Change[] = [];
  readonly position: Position;
  readonly bytes: Uint8Array;
  readonly #label: string;

  /** @param unedited The light, or its model, before any edit. */
  constructor(pair: EntityPair, stored: Uint8Array, sizeOf: LightSizing, unedited?: FlatEntity) {
    const entity = pair.after!;
    const { flagBits, heightInches, night } = entity.properties;
    const read = (bytes: Uint8Array) => readLight(new ByteReader(bytes, {}), bytes.length);
    const old = read(stored);
    const to = placeOf(entity);
    if (!to) throw new Refusal('A light needs a position.');
    this.position = snap(to, old.position);
    this.#label = `the light at ${this.position.tile}`;
    if (entity.light?.intensity !== undefined)
      throw new Refusal(
        `The game has no intensity for ${this.#label}.`,
        'Set its colour or range.',
      );
    pair.take('position', 'light', 'headingDegrees', 'rotationDegrees');
    pair.takeStated(...WRITTEN.map((name) => `properties.${name}`));
    pair.take(...OPTIONAL.map((name) => `properties.${name}`));
    // The name of a new light is only a label.
    if (!pair.before) pair.take('name', 'properties.file');
    const lacking =
      removedMember(pair, 'properties.night', WRITTEN) ?? removedMember(pair, 'light', ['range']);
    if (lacking) throw new Refusal(`The game needs the ${lacking} of ${this.#label}.`);

    const flags = numberIn(flagBits ?? old.flags, 'i32', `flagBits of ${this.#label}`);
    this.bytes = new Uint8Array(sizeOf(flags));
    this.bytes.set(stored.subarray(0, this.bytes.length));
    const light = read(this.bytes);
    if (night && !light.night && !old.night) {
      throw new Refusal(
        `There is no room for a night in ${this.#label}.`,
        'Set its flagBits to 64.',
      );
    }
    if (!night && old.night && light.night) {
      throw new Refusal(`The night of ${this.#label} is gone.`, 'Set its flagBits to 0 as well.');
    }
    if (!isSamePlace(old.position, this.position)) {
      writePosition(this.bytes, AT.position, this.position, old.position);
      this.changes.push(moveOf(pair.label, old.position, this.position));
    }
    this.#write('flagBits', old.flags, flags, LIGHT_FLAGS_OFFSET, () => words(flags));
    this.#writeFloat('heightInches', old.heightInches, heightInches, AT.height);
    const wanted = wantedValues(pair, unedited ?? pair.before ?? pair.model);
    this.#writeHalf('day', light, wanted.day, entity);
    if (light.night) this.#writeHalf('night', light.night, wanted.night, entity);
    const isTurned = entity.headingDegrees !== undefined || entity.rotationDegrees;
    if (isTurned && !isLevel(wanted.day.direction) && !isLevel(wanted.night.direction)) {
      const hint = 'Give it a `direction` instead, such as [1,-1,0].';
      throw new Refusal(`There is no turning ${this.#label}, which points to no side.`, hint);
    }
  }

  #write(name: string, from: unknown, to: unknown, at: number, encode: () => Uint8Array): void {
    if (to === undefined || isSame(from, to)) return;
    if (at >= this.bytes.length)
      throw new Refusal(
        `There is no room for particles in ${this.#label}.`,
        'Set its flagBits to 16.',
      );
    this.bytes.set(encode(), at);
    this.changes.push(changeOf(this.#label, name, from, to));
  }

  #writeFloat(name: string, from: number, to: unknown, at: number): void {
    this.#write(name, from, to, at, () => floats(numberIn(to, 'f32', `${name} of ${this.#label}`)));
  }

  #writeHalf(half: Half, old: LightValues, wanted: Properties, entity: FlatEntity): void {
    const { type, beam } = HALVES[half];
    const named = (name: string) => (half === 'day' ? name : `night.${name}`);
    const refuse = (name: string, form: string): never => {
      const message = `The ${named(name)} of ${this.#label} is ${JSON.stringify(wanted[name])}.`;
      throw new Refusal(message, `Give ${form}.`);
    };
    this.#write(named('type'), LIGHT_TYPES[old.type] ?? String(old.type), wanted.type, type, () => {
      const code = (LIGHT_TYPES as readonly unknown[]).indexOf(wanted.type);
      return code < 0 ? refuse('type', `one of ${LIGHT_TYPES.join(', ')}`) : words(code);
    });
    const color = typeof wanted.color === 'string' ? wanted.color.toLowerCase() : wanted.color;
    this.#write(named('color'), formatColor(...old.rgb), color, type + 4, () => {
      if (!/^#[\da-f]{6}$/.test(String(color))) refuse('color', 'a colour such as #ffaa50');
      const [red, green, blue] = parseColor(String(color));
      return Uint8Array.of(red, blue, green);
    });
    const { direction = old.direction, particleHash: hash = 0 } = wanted;
    if (!isNumbers(direction, 3)) refuse('direction', 'three numbers');
    const turned = turn(direction as Vec3, entity);
    for (const [axis, value] of turned.entries())
      if (!isSame(value, old.direction[axis])) this.bytes.set(floats(value), beam + 4 * axis);
    if (!isSame(turned, old.direction)) {
      this.changes.push(
        isSame(direction, old.direction)
          ? turnOf(
              half === 'day' ? this.#label : `${this.#label} by night`,
              headingOf(old.direction),
              headingOf(turned),
            )
          : { ...changeOf(this.#label, named('direction'), old.direction, turned), kind: 'turned' },
      );
    }
    this.#writeFloat(named('rangeInches'), old.rangeInches, wanted.rangeInches, beam + 12);
    this.#writeFloat(named('coneDegrees'), old.coneDegrees, wanted.coneDegrees, beam + 16);
    this.#write(named('particleHash'), old.particleHash, hash, beam + 20, () =>
      words(numberIn(hash, 'i32', `particleHash of ${this.#label}`)),
    );
  }
}

/** Whether a direction has a part along the ground. */
const isLevel = (direction: unknown) =>
  Array.isArray(direction) && Math.hypot(direction[0], direction[2]) > 0;

const headingOf = ([x, , y]: Vec3) => headingDegrees(Math.atan2(x, y) + FACING_Y);

/** A direction, turned about the vertical as its entity is on the screen. */
function turn(direction: Vec3, entity: FlatEntity): Vec3 {
  const heading = (entity.headingDegrees ?? headingOf(direction)) + (entity.rotationDegrees ?? 0);
  if (!isLevel(direction) || isSameHeading(heading, headingOf(direction))) return direction;
  const [x, up, y] = direction;
  const [angle, length] = [rotationOf(heading) - FACING_Y, Math.hypot(x, y)];
  return [roundTo(length * Math.sin(angle), 6), up, roundTo(length * Math.cos(angle), 6)];
}
