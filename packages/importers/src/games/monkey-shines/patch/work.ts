// What the parts of a world's patch share.

import type {
  Entity,
  FlatEntity,
  Level,
  Properties,
  Reporter,
  TileRef,
  Vec2,
} from '@levelport/core';
import {
  indexOfTile,
  isFlipped,
  isSheetName,
  SHEETS,
  type SheetEntry,
} from '@levelport/core/formats/monkey-shines';
import type { Pair } from '../../../patch/pair.js';
import type { Edit } from '../../../patch/patcher.js';

export type EntityPair = Pair<Entity> & Pair<FlatEntity>;

/** The patch of one screen, or of the header. */
export interface Work {
  original: Level;
  edited: Level;
  report: Reporter;
  note(kind: Edit['kind'], text: string, details?: Properties): void;
}

/** A record that takes a slot, with the slot whose other bytes it keeps. */
export interface Slotted<Record> {
  record: Record;
  from?: number;
}

export const shownPoint = ([x, y]: Vec2) => `${x},${y}`;

/** The slot in an id of the original, such as `sprite-3`. */
export const slotOf = ({ id }: Entity) => Number(id.split('-')[1]);

/** A tile's number depends on its sheet's width, which the two levels need not share. */
export function entryOf({ tilesets }: Level, tile: TileRef | undefined): SheetEntry | undefined {
  const columns = tilesets.find(({ id }) => id === tile?.tileset)?.sheet?.columns;
  if (!tile || !columns || !isSheetName(tile.tileset)) return undefined;
  return { sheet: tile.tileset, index: indexOfTile(SHEETS[tile.tileset], columns, tile.tile) };
}

/** A whole number that the game's 16 bits hold. One that was typed in an editor may be text. */
export function wholeOf(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  return Number.isInteger(number) && Math.abs(number as number) < 32000
    ? (number as number)
    : undefined;
}

export const switchOf = (value: unknown) => ({ true: true, false: false })[`${value}` as 'true'];

/**
 * What a goodie or a sprite is can be said twice, by its tile and in words. The one that was
 * changed counts.
 * @param statedBy The number that an entity's class or properties give.
 */
export function lookOf(
  pair: EntityPair,
  sheet: 'goodies' | 'sprites',
  statedBy: (entity: FlatEntity) => number | undefined,
  { original, edited }: Work,
): number | undefined {
  const [before, after] = [pair.before ?? pair.model, pair.after!];
  const { sprite } = after;
  const [shown, stated] = [entryOf(edited, sprite), statedBy(after)];
  const side = SHEETS[sheet].cellSize;
  pair.take('sprite', ...(!pair.before || !sprite !== !pair.before.sprite ? ['shape'] : []));
  if (sprite && shown?.sheet !== sheet) {
    pair.refuse(`The tile of ${pair.label} must be one of the tileset ${sheet}.`);
  } else if (
    sprite &&
    (isFlipped(sprite) || Object.values(sprite.size ?? {}).some((n) => n !== side))
  ) {
    pair.refuse(`The game cannot flip or resize ${pair.label}.`);
  }
  if (!shown || stated === undefined || stated === shown.index) return stated ?? shown?.index;
  if (before && entryOf(original, before.sprite)?.index === shown.index) return stated;
  if (before && statedBy(before) !== stated)
    pair.refuse(`The tile of ${pair.label} and its class or set were changed, and they disagree.`);
  return shown.index;
}

/** Notes an addition or a move. */
export function notePlace(what: string, from: Vec2 | undefined, to: Vec2, { note }: Work): void {
  if (!from) note('added', `added ${what} at ${shownPoint(to)}`, { class: what, to });
  else if (`${from}` !== `${to}`) {
    const text = `moved ${what} from ${shownPoint(from)} to ${shownPoint(to)}`;
    note('moved', text, { class: what, from, to });
  }
}

/** Notes each fact that differs. */
export function noteFacts(of: string, before: Properties, after: Properties, { note }: Work): void {
  for (const [field, to] of Object.entries(after)) {
    const from = before[field] ?? null;
    if (`${from}` !== `${to}`)
      note('changed', `changed ${field} of ${of} from ${from} to ${to}`, { field, from, to });
  }
}
