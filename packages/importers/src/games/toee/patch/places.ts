import { type FlatEntity, isSame, roundTo, type Vec2 } from '@levelport/core';
import {
  fractionalTile,
  headingDegrees,
  type Position,
  positionAt,
  rotationOf,
  TILE_INCHES,
} from '../coordinates.js';
import { isPosition } from '../review/positions.js';
import type { Change } from './draft.js';

/** What a position may lose on its way through pixels and Tiled's six digits. */
const ROUNDING_INCHES = 0.08;
/** A heading is rounded to two places. */
const ROUNDING_DEGREES = 0.00501;

/** Where an entity stands. The review has made its properties say so. */
export function placeOf({ position, properties }: FlatEntity): Position | undefined {
  return position && isPosition(properties)
    ? { tile: properties.tile, offset: properties.offset }
    : undefined;
}

/** `to` without its rounding: along an axis with a move of whole tiles, a known offset stays. */
export function snap(to: Position, ...known: (Position | undefined)[]): Position {
  const snapped: Position = { tile: [...to.tile], offset: [...to.offset] };
  for (const axis of [0, 1] as const) {
    const offsets = [...known.flatMap((each) => each?.offset[axis] ?? []), 0];
    const tilesFrom = (offset: number) => (to.offset[axis] - offset) / TILE_INCHES;
    const kept = offsets.find((offset) => {
      const tiles = tilesFrom(offset);
      return Math.abs(tiles - Math.round(tiles)) * TILE_INCHES < ROUNDING_INCHES;
    });
    if (kept === undefined) continue;
    snapped.tile[axis] += Math.round(tilesFrom(kept));
    snapped.offset[axis] = kept;
  }
  return snapped;
}

/** `position`, moved as far as from `from` to `to`. */
export function shifted(position: Position, from: Position, to: Position): Position {
  const [at, start, end] = [position, from, to].map(fractionalTile) as [Vec2, Vec2, Vec2];
  const moved = positionAt([at[0] + end[0] - start[0], at[1] + end[1] - start[1]]);
  return snap(moved, position, to);
}

export const isSamePlace = (a: Position, b: Position) =>
  isSame([a.tile, a.offset], [b.tile, b.offset]);

export function moveOf(label: string, from: Position, to: Position): Change {
  const way = isSame(from.tile, to.tile) ? `within ${to.tile}` : `from ${from.tile} to ${to.tile}`;
  const details = { from: from.tile, to: to.tile, offset: to.offset };
  return { kind: 'moved', text: `moved ${label} ${way}`, details };
}

export const isSameHeading = (a: number, b: number) =>
  Math.abs(((((a - b) % 360) + 540) % 360) - 180) < ROUNDING_DEGREES;

/** The rotation for a heading. A known one that fits is taken, or else one of whole degrees. */
export function rotationFor(heading: number, ...known: unknown[]): number {
  const exact = rotationOf(heading);
  const whole = ((Math.round((exact * 180) / Math.PI) % 360) * Math.PI) / 180;
  const fits = (each: unknown): each is number =>
    typeof each === 'number' && isSameHeading(headingDegrees(each), heading);
  return [...known, whole].find(fits) ?? exact;
}

export function turnOf(label: string, ...headings: [from: number, to: number]): Change {
  const [from, to] = headings.map((heading) => roundTo(((heading % 360) + 360) % 360, 2)) as Vec2;
  return {
    kind: 'turned',
    text: `turned ${label} from ${from} to ${to} degrees`,
    details: { from, to },
  };
}
