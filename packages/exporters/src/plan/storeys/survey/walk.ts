import type { Room } from '../room.js';
import { type Floors, headroomOf, Kind } from './floors.js';
import { rimOf, stridesOf } from './lattice.js';
import type { PairLists } from './pair-lists.js';

/** How far a running jump carries, in heights of the player. */
export const LEAP = 2.5;
const MOST_LEAP_CELLS = 32;

/** Spreads over the floors as a player would: by steps, jumps, drops and swimming. */
export class Walk {
  /** Each region's floors. A region is what one starting place adds to those before it. */
  readonly regions: Int32Array[] = [];
  /** By floor, 1 once the walk has come to it. */
  readonly reached: Uint8Array;
  /** The reached floors, in the order in which they were found. */
  private readonly found: Int32Array;
  private foundCount = 0;
  /** By floor, how far it is to another of its patch. Following these ends at the same floor. */
  private readonly towardPatch: Int32Array;
  private readonly strides: Int32Array;
  private readonly rim: Uint8Array;
  private readonly headroom: number;
  private readonly leapCells: number;
  private readonly step: number;
  private readonly jump: number;
  /** The most that a stair or a slope rises from one cell to the next. */
  private readonly stair: number;

  constructor(
    readonly floors: Floors,
    private readonly walls: PairLists,
    room: Room,
  ) {
    const { lattice, player } = floors;
    const most = floors.cell.length;
    this.reached = room.zeros(Uint8Array, most);
    this.found = room.take(Int32Array, most);
    this.towardPatch = room.zeros(Int32Array, most);
    this.strides = stridesOf(lattice);
    this.rim = rimOf(lattice);
    this.headroom = headroomOf(player);
    this.leapCells = Math.min(MOST_LEAP_CELLS, Math.ceil((LEAP * player.height) / lattice.side));
    this.step = player.stepHeight;
    this.jump = Math.max(player.jumpHeight, player.stepHeight);
    this.stair = Math.max(player.stepHeight, lattice.side);
  }

  /** Drops onto a floor from a height. One who is `airborne` may also land within a leap of it. */
  from(floor: number, height: number, airborne = false): void {
    const start = this.foundCount;
    this.reach(floor, height);
    if (airborne) this.leave(floor, height);
    for (let at = start; at < this.foundCount; at++) {
      this.leave(this.found[at]!, this.floors.level[this.found[at]!]!);
    }
    if (this.foundCount > start) this.regions.push(this.found.subarray(start, this.foundCount));
  }

  /** The floors that are marked as reached, cell by cell and lowest first. */
  listReached(): Int32Array {
    const { reached } = this;
    const { first, end } = this.floors;
    const list = new Int32Array(this.foundCount);
    let count = 0;
    for (let cell = 0; cell < end.length; cell++) {
      for (let floor = first[cell]!; floor < end[cell]!; floor++) {
        if (reached[floor]) list[count++] = floor;
      }
    }
    return list.subarray(0, count);
  }

  /** One floor that stands for all those which are joined to this one without a jump. */
  patchOf(floor: number): number {
    const { towardPatch } = this;
    for (; towardPatch[floor] !== 0; floor += towardPatch[floor]!) {
      towardPatch[floor]! += towardPatch[floor + towardPatch[floor]!]!;
    }
    return floor;
  }

  private join(floor: number, other: number): void {
    const patch = this.patchOf(other);
    this.towardPatch[patch] = this.patchOf(floor) - patch;
  }

  private reach(floor: number, fromHeight: number): void {
    const { kind, hazardAbove } = this.floors;
    if (this.reached[floor] || kind[floor] === Kind.void) return;
    if (hazardAbove[floor]! < fromHeight) kind[floor] = Kind.hazard;
    this.reached[floor] = 1;
    this.found[this.foundCount++] = floor;
  }

  /** Goes one cell each way, and on through the air for as long as the ground is far below. */
  private leave(start: number, height: number): void {
    const { end, cell: cells, ground, ceiling, level, kind, hazardAbove } = this.floors;
    const inHazard = kind[start] === Kind.hazard;
    const footing = kind[start] !== Kind.steep || height > level[start]!;
    const highest = height + (footing ? this.jump : 0);
    const feet = kind[start] === Kind.liquid ? ground[start]! : height;
    for (let way = 0; way < 4; way++) {
      const stride = this.strides[way]!;
      for (let flown = 0, over = start; over >= 0 && flown < this.leapCells; flown++) {
        const cell = cells[over]!;
        const lid = ceiling[over]!;
        over = -1;
        if (this.rim[cell]) break;
        const wall = this.walls.head((way < 2 ? cell : cell + stride) * 2 + (way & 1));
        let open = false;
        const next = cell + stride;
        for (
          let floor = this.floors.open(next);
          floor < end[next]! && ground[floor]! <= highest;
          floor++
        ) {
          if (kind[floor] === Kind.steep && ground[floor]! > height + this.step) continue;
          // A hazard is followed to show how far it spreads, but nobody climbs out of it.
          if (inHazard && kind[floor] !== Kind.hazard) {
            if (!(hazardAbove[floor]! < Infinity && hazardAbove[start]! < Infinity)) continue;
          }
          const room = Math.min(highest, Math.min(lid, ceiling[floor]!) - this.headroom);
          if (!this.fits(wall, Math.max(feet, ground[floor]!), room)) continue;
          open = true;
          if (flown === 0 && Math.abs(level[floor]! - level[start]!) <= this.stair) {
            this.join(start, floor);
          }
          this.reach(floor, inHazard ? Infinity : height);
          if (level[floor]! < height - this.step && footing && !inHazard) over = floor;
        }
        if (flown === 0 && !open && wall !== 0) this.floors.walledWays[start]! |= 1 << way;
      }
    }
  }

  /** Whether a list of walls leaves room for a player whose feet are within these heights. */
  private fits(head: number, lowest: number, highest: number): boolean {
    const { walls } = this;
    let feet = lowest;
    for (let entry = head; entry !== 0 && feet <= highest; ) {
      if (walls.second(entry) > feet && walls.first(entry) < feet + this.headroom) {
        feet = walls.second(entry);
        entry = head;
      } else entry = walls.next(entry);
    }
    return feet <= highest;
  }
}
