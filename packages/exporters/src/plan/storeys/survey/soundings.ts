import { DEGREE, type Player } from '@levelport/core';
import type { Room } from '../room.js';
import type { Lattice } from './lattice.js';
import { type Obstacle, SOLID } from './obstacles.js';
import { PairLists } from './pair-lists.js';

/** Bits that a crossing adds to its obstacle's matter. */
export const FACES_UP = 64;
export const STEEP = 128;

/** Levels are built on round numbers, so lines are sunk off centre, where they meet no edge. */
const OFF_CENTRE_X = 0.5137;
const OFF_CENTRE_Y = 0.5291;

/** What a vertical line through each cell meets, and what stands between two such lines. */
export interface Soundings {
  lattice: Lattice;
  /** By cell: a height, and the bits of what is there. */
  crossings: PairLists;
  /** By `cell * 2` eastward and `cell * 2 + 1` southward: the bottom and top of a wall. */
  walls: PairLists;
}

/** A lattice, and about how many of its lines the obstacles cross and pass between. */
export interface Layout {
  lattice: Lattice;
  crossingCount: number;
  wallCount: number;
}

export function takeSoundings(
  obstacles: readonly Obstacle[],
  { lattice, crossingCount, wallCount }: Layout,
  player: Player,
  room: Room,
): Soundings {
  const cells = lattice.columns * lattice.rows;
  const crossings = new PairLists(room, cells, crossingCount);
  const soundings = { lattice, crossings, walls: new PairLists(room, cells * 2, wallCount) };
  for (const obstacle of obstacles) soundObstacle(soundings, obstacle, player);
  return soundings;
}

/** The triangle at hand: column, row and height of each corner. Lines are at whole numbers. */
const corner = new Float64Array(9);

/** Where `slice` entered and left the triangle: the place along the line and the height, twice. */
const ends = new Float64Array(4);

function soundObstacle(soundings: Soundings, { corners, matter }: Obstacle, player: Player): void {
  const { left, top, side } = soundings.lattice;
  const leastUpright = Math.cos(player.maxSlopeDegrees * DEGREE) - 1e-3;
  // Undersides sink a little, so that solids which touch overlap and leave no floor between them.
  const sink = player.height / 512;
  for (let at = 0; at < corners.length; at += 9) {
    for (let index = 0; index < 9; index += 3) {
      corner[index] = (corners[at + index]! - left) / side - OFF_CENTRE_X;
      corner[index + 1] = (top - corners[at + index + 1]!) / side - OFF_CENTRE_Y;
      corner[index + 2] = corners[at + index + 2]!;
    }
    const upright = uprightness(corners, at);
    const steep = Math.abs(upright) < leastUpright;
    if (Math.abs(upright) > 0) {
      const bits = matter | (upright > 0 ? FACES_UP : 0) | (steep ? STEEP : 0);
      addCrossings(soundings, bits, upright > 0 ? 0 : sink);
    }
    if (steep && matter & SOLID) {
      addWalls(soundings, 0);
      addWalls(soundings, 1);
    }
  }
}

/** The z of a triangle's unit normal: 1 for a floor, -1 for a ceiling, NaN without an area. */
function uprightness(corners: Float32Array, at: number): number {
  const bx = corners[at + 3]! - corners[at]!;
  const by = corners[at + 4]! - corners[at + 1]!;
  const bz = corners[at + 5]! - corners[at + 2]!;
  const cx = corners[at + 6]! - corners[at]!;
  const cy = corners[at + 7]! - corners[at + 1]!;
  const cz = corners[at + 8]! - corners[at + 2]!;
  const x = by * cz - bz * cy;
  const y = bz * cx - bx * cz;
  const z = bx * cy - by * cx;
  return z / Math.sqrt(x * x + y * y + z * z);
}

const firstLine = (axis: number) =>
  Math.max(0, Math.ceil(Math.min(corner[axis]!, corner[axis + 3]!, corner[axis + 6]!)));

const lastLine = (axis: number, count: number) =>
  Math.min(count - 1, Math.floor(Math.max(corner[axis]!, corner[axis + 3]!, corner[axis + 6]!)));

/** Cuts the triangle where coordinate `axis` is `line`, and leaves the cut in `ends`, in order. */
function slice(axis: number, line: number): boolean {
  const along = 1 - axis;
  let found = 0;
  for (let from = 0, to = 6; from < 9; to = from, from += 3) {
    const before = corner[from + axis]! - line;
    const after = corner[to + axis]! - line;
    if (before < 0 === after < 0) continue;
    const share = before / (before - after);
    const place = corner[from + along]! + share * (corner[to + along]! - corner[from + along]!);
    const slot = found++ > 0 && place >= ends[0]! ? 2 : 0;
    if (slot === 0) {
      ends[2] = ends[0]!;
      ends[3] = ends[1]!;
    }
    ends[slot] = place;
    ends[slot + 1] = corner[from + 2]! + share * (corner[to + 2]! - corner[from + 2]!);
  }
  return found === 2;
}

function addCrossings({ lattice, crossings }: Soundings, bits: number, sink: number): void {
  const { columns, rows } = lattice;
  for (let row = firstLine(1), last = lastLine(1, rows); row <= last; row++) {
    if (!slice(1, row)) continue;
    const from = ends[0]!;
    const slope = (ends[3]! - ends[1]!) / (ends[2]! - from);
    const end = Math.min(columns, Math.ceil(ends[2]!));
    for (let column = Math.max(0, Math.ceil(from)); column < end; column++) {
      crossings.add(row * columns + column, ends[1]! + (column - from) * slope - sink, bits);
    }
  }
}

/** A wall stops a walk even if it is thinner than a cell. `way` is 0 for east and 1 for south. */
function addWalls({ lattice: { columns, rows }, walls }: Soundings, way: number): void {
  const axis = 1 - way;
  const lastPlace = (way === 0 ? columns : rows) - 1;
  const last = lastLine(axis, way === 0 ? rows : columns);
  for (let line = firstLine(axis); line <= last; line++) {
    if (!slice(axis, line)) continue;
    const from = ends[0]!;
    const to = ends[2]!;
    const rise = ends[3]! - ends[1]!;
    for (let place = Math.max(0, Math.floor(from)); place <= Math.min(lastPlace, to); place++) {
      const entry = ends[1]! + (place > from ? (rise * (place - from)) / (to - from) : 0);
      const exit = ends[3]! - (place + 1 < to ? (rise * (to - place - 1)) / (to - from) : 0);
      const cell = way === 0 ? line * columns + place : place * columns + line;
      walls.add(cell * 2 + way, Math.min(entry, exit), Math.max(entry, exit));
    }
  }
}
