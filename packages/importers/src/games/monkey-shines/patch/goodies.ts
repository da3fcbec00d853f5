import type { FlatEntity, Vec2 } from '@levelport/core';
import { GOODIE_CLASSES, SCREEN, TILE_SIZE } from '@levelport/core/formats/monkey-shines';
import { goodieClass } from '../level/tiles.js';
import type { Goodie } from '../world.js';
import {
  type EntityPair,
  lookOf,
  noteFacts,
  notePlace,
  shownPoint,
  switchOf,
  type Work,
  wholeOf,
} from './work.js';

function kindOf({ class: name }: FlatEntity): number | undefined {
  const known = GOODIE_CLASSES.indexOf(name);
  return known < 0 ? wholeOf(/^goodie_(.+)/.exec(name)?.[1]) : known;
}

export const isGoodie = (entity?: FlatEntity) =>
  entity !== undefined && kindOf(entity) !== undefined;

/** The numbers by which the game remembers what was collected. They are unique in a world. */
export class Serials {
  readonly #taken: Set<unknown>;
  readonly #wished: Set<unknown>;

  constructor(pairs: readonly EntityPair[]) {
    const serialOf = (entity?: FlatEntity) => wholeOf(entity?.properties.serial);
    const kept = pairs.filter(({ before, after }) => serialOf(before) === serialOf(after));
    this.#taken = new Set(kept.map(({ after }) => serialOf(after)));
    this.#wished = new Set(pairs.map(({ after }) => serialOf(after)));
  }

  /** The one that is wished for if it is free, and else the lowest that is. */
  take(wish?: number): number {
    let serial = wish ?? 0;
    if (wish === undefined || this.#taken.has(wish))
      for (serial = 0; this.#taken.has(serial) || this.#wished.has(serial); ) serial++;
    this.#taken.add(serial);
    return serial;
  }
}

const isCell = ([x, y]: Vec2) =>
  x % TILE_SIZE === 0 &&
  y % TILE_SIZE === 0 &&
  x >= 0 &&
  y >= 0 &&
  x < SCREEN.width &&
  y < SCREEN.height;

const factsOf = ({ kind, serial, unlisted = false }: Goodie) => ({
  class: goodieClass(kind),
  serial: serial ?? 'none',
  unlisted,
});

/** @param stored Absent for a new goodie. */
export function goodieRecord(
  pair: EntityPair,
  stored: Goodie | undefined,
  serials: Serials,
  work: Work,
): Goodie {
  const { position: at = [Number.NaN, 0], properties } = pair.after!;
  pair.take('position', 'class', 'properties.serial', 'properties.unlisted');
  if (!stored) pair.take('role', 'team');
  const position = at.map((n) => Math.round(n) + 0) as Vec2;
  if (!isCell(position) && `${position}` !== `${stored?.position}`) {
    const message = `A goodie must fill one cell of its screen, but ${pair.label} is at ${shownPoint(position)}.`;
    pair.refuse(message, 'In Tiled, turn on View > Snapping > Snap to Grid, and move it again.');
  }
  const kind = lookOf(pair, 'goodies', kindOf, work)!;
  if (kind !== stored?.kind && !GOODIE_CLASSES[kind])
    pair.refuse(`The game has no ${goodieClass(kind)}.`);

  const wish = wholeOf(properties.serial);
  const goodie: Goodie = switchOf(properties.unlisted)
    ? { kind, position, unlisted: true }
    : {
        kind,
        position,
        serial: stored && wish === stored.serial && wish !== undefined ? wish : serials.take(wish),
      };
  if (stored && properties.serial !== undefined && !goodie.unlisted && goodie.serial !== wish)
    pair.refuse(`The serial of ${pair.label} must be a whole number that no other goodie has.`);
  notePlace(goodieClass(kind), stored?.position, position, work);
  if (stored)
    noteFacts(`the goodie at ${shownPoint(position)}`, factsOf(stored), factsOf(goodie), work);
  return goodie;
}
