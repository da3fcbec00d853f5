import type { Player, ReadonlyVec3, Rect } from '@levelport/core';
import { Room } from '../room.js';
import { cellAt, type Lattice } from './lattice.js';

/** One can slide down what is `steep`. A `void` is the sky, seen from above. */
export const Kind = { floor: 0, liquid: 1, steep: 2, hazard: 3, void: 4 } as const;

/** The height a player needs to get through, crouching. */
export const headroomOf = ({ height }: Player): number => height * 0.65;

/**
 * A floor is one cell's worth of ground, with room above it for a player. A level has hundreds of
 * thousands, so each is a place in these arrays. Those of one cell lie together, lowest first.
 */
export class Floors {
  count = 0;
  /** By cell, where its floors start and end. */
  readonly first: Int32Array;
  readonly end: Int32Array;
  readonly cell: Int32Array;
  readonly ground: Float32Array;
  readonly ceiling: Float32Array;
  /** Where the player is: the ground, or the surface of what covers it. */
  readonly level: Float64Array;
  /** The bottom of the lowest hazard that hangs above it, which a fall may pass through. */
  readonly hazardAbove: Float32Array;
  readonly kind: Uint8Array;
  readonly roofed: Uint8Array;
  /** A bit for each of east, south, west and north that a wall bars. */
  readonly walledWays: Uint8Array;

  constructor(
    readonly lattice: Lattice,
    readonly player: Player,
    most: number,
    room: Room,
  ) {
    this.first = room.zeros(Int32Array, lattice.columns * lattice.rows);
    this.end = room.zeros(Int32Array, this.first.length);
    this.cell = room.take(Int32Array, most);
    this.ground = room.take(Float32Array, most);
    this.ceiling = room.take(Float32Array, most);
    this.level = room.take(Float64Array, most);
    this.hazardAbove = room.take(Float32Array, most);
    this.kind = room.take(Uint8Array, most);
    this.roofed = room.take(Uint8Array, most);
    this.walledWays = room.zeros(Uint8Array, most);
  }

  /** Makes sure that a cell has its floors, and tells the first. */
  open(cell: number): number {
    return this.first[cell]!;
  }

  add(cell: number, ground: number, ceiling: number, kind: number): number {
    const floor = this.count++;
    if (this.end[cell] === 0) this.first[cell] = floor;
    this.end[cell] = floor + 1;
    this.cell[floor] = cell;
    this.ground[floor] = ground;
    this.ceiling[floor] = ceiling;
    this.level[floor] = ground;
    this.hazardAbove[floor] = Infinity;
    this.kind[floor] = kind;
    this.roofed[floor] = ceiling < Infinity ? 1 : 0;
    return floor;
  }

  /** A copy with some of the floors, which are given cell by cell. */
  only(some: Int32Array): Floors {
    const kept = new Floors(this.lattice, this.player, some.length, new Room());
    for (let at = 0; at < some.length; at++) kept.copy(this, some[at]!);
    return kept;
  }

  private copy(from: Floors, floor: number): void {
    const { cell, ground, ceiling, kind } = from;
    const own = this.add(cell[floor]!, ground[floor]!, ceiling[floor]!, kind[floor]!);
    this.level[own] = from.level[floor]!;
    this.hazardAbove[own] = from.hazardAbove[floor]!;
    this.roofed[own] = from.roofed[floor]!;
    this.walledWays[own] = from.walledWays[floor]!;
  }

  isSafe(floor: number): boolean {
    return this.kind[floor]! <= Kind.liquid;
  }

  /** The floors above and below a point, lowest first. */
  at(x: number, y: number): number[] {
    const cell = cellAt(this.lattice, x, y);
    if (cell < 0) return [];
    const floors: number[] = [];
    for (let floor = this.open(cell); floor < this.end[cell]!; floor++) floors.push(floor);
    return floors;
  }

  /** The floor on which something at this point would come to rest. */
  under([x, y, z]: ReadonlyVec3): number | undefined {
    const reach = z + this.player.stepHeight;
    for (const floor of this.at(x, y).reverse()) {
      if (this.ground[floor]! <= reach && z <= this.ceiling[floor]!) return floor;
    }
    return undefined;
  }

  /** Those of some floors that are safe to be on. */
  safeOf(some: Int32Array): Int32Array {
    const safe = new Int32Array(some.length);
    let count = 0;
    for (let at = 0; at < some.length; at++) if (this.isSafe(some[at]!)) safe[count++] = some[at]!;
    return safe.subarray(0, count);
  }

  /** The box around some floors, in the area's coordinates. */
  boundsOf(some: Int32Array): Rect {
    const { left, top, side, columns, rows } = this.lattice;
    const box = Int32Array.of(columns, 0, rows, 0);
    widen(box, some, this.cell, columns);
    const [west = 0, east = 0, north = 0, south = 0] = box;
    const [width, height] = [Math.max(0, east - west) * side, Math.max(0, south - north) * side];
    return { x: left + west * side, y: top - south * side, width, height };
  }
}

/** @param box Its western, eastern, northern and southern edge, in cells. */
function widen(box: Int32Array, floors: Int32Array, cells: Int32Array, columns: number): void {
  for (let at = 0; at < floors.length; at++) {
    const row = (cells[floors[at]!]! / columns) | 0;
    const column = cells[floors[at]!]! - row * columns;
    box[0] = Math.min(box[0]!, column);
    box[1] = Math.max(box[1]!, column + 1);
    box[2] = Math.min(box[2]!, row);
    box[3] = Math.max(box[3]!, row + 1);
  }
}
