import type { Player } from '@levelport/core';
import { HAZARD, LIQUID, MOVER, SKY, SOLID, VOLUME } from './obstacles.js';
import { FACES_UP, type Soundings, STEEP } from './soundings.js';

const { abs, max, min } = Math;

/** One cell's worth of ground, with room above it for a player. */
export class Floor {
  /** Where the player is: the ground, or the surface of what covers it. */
  level: number;
  /** One can slide down what is `steep`. A `void` is the sky, seen from above. */
  kind: 'floor' | 'steep' | 'liquid' | 'hazard' | 'void';
  reached = false;
  /** The bottom of the lowest hazard that hangs above it, which a fall may pass through. */
  hazardAbove = Infinity;
  roofed: boolean;
  /** A bit for each of east, south, west and north that a wall bars. */
  walledWays = 0;
  /** The player starts or arrives here, or comes here for something. */
  visited = false;
  private joined: Floor = this;

  constructor(
    readonly cell: number,
    readonly ground: number,
    readonly ceiling: number,
    steep: boolean,
  ) {
    this.level = ground;
    this.roofed = ceiling < Infinity;
    this.kind = steep ? 'steep' : 'floor';
  }

  /** One floor that stands for all those which are joined to this one without a jump. */
  patch(): Floor {
    let root: Floor = this;
    for (; root.joined !== root; root = root.joined) root.joined = root.joined.joined;
    return root;
  }

  join(other: Floor): void {
    other.patch().joined = this.patch();
  }
}

/** The height a player needs to get through, crouching. */
export const headroomOf = ({ height }: Player): number => height * 0.65;

/** The floors of each cell, lowest first, worked out when a walk first comes by. */
export class Floors {
  private readonly byCell: (Floor[] | undefined)[];
  /** The crossings of the cell at hand, lowest first. */
  private readonly heights: number[] = [];
  private readonly bits: number[] = [];
  private count = 0;

  constructor(
    readonly soundings: Soundings,
    readonly player: Player,
  ) {
    this.byCell = new Array(soundings.lattice.columns * soundings.lattice.rows).fill(undefined);
  }

  at(cell: number): Floor[] {
    this.byCell[cell] ??= this.find(cell);
    return this.byCell[cell];
  }

  /** The floor on which something at this height would come to rest. */
  under(cell: number, height: number): Floor | undefined {
    if (cell < 0) return undefined;
    const { stepHeight } = this.player;
    return this.at(cell).findLast(
      ({ ground, ceiling }) => ground <= height + stepHeight && height <= ceiling,
    );
  }

  /** Those that a walk has reached, cell by cell and lowest first. */
  reached(): Floor[] {
    const reached: Floor[] = [];
    for (const floors of this.byCell) {
      if (floors) for (const floor of floors) if (floor.reached) reached.push(floor);
    }
    return reached;
  }

  private find(cell: number): Floor[] {
    const allBits = this.sortCrossings(cell);
    const { heights, bits, count } = this;
    const headroom = headroomOf(this.player);
    const floors: Floor[] = [];
    for (let index = 0, depth = 0; index < count; index++) {
      const met = bits[index]!;
      if (met & SOLID && met & VOLUME) depth = max(0, depth + (met & FACES_UP ? -1 : 1));
      if (depth > 0 || !(met & FACES_UP && met & (SOLID | MOVER))) continue;
      let next = index + 1;
      while (next < count && !(bits[next]! & SOLID)) next++;
      const ceiling = next < count ? heights[next]! : Infinity;
      if (ceiling - heights[index]! < headroom) continue;
      const floor = new Floor(cell, heights[index]!, ceiling, (met & STEEP) !== 0);
      if (allBits & LIQUID) this.flood(floor, LIQUID);
      if (allBits & HAZARD) this.flood(floor, HAZARD);
      if (allBits & SKY) this.meetSky(floor);
      floors.push(floor);
    }
    // A copy has no spare capacity, which would be most of a survey's memory.
    return floors.slice();
  }

  /** @returns All the bits of the cell's crossings together. */
  private sortCrossings(cell: number): number {
    const { crossings } = this.soundings;
    const { heights, bits } = this;
    let allBits = 0;
    this.count = 0;
    for (let entry = crossings.head(cell); entry !== 0; entry = crossings.next(entry)) {
      // No real level has this many faces above one another, and sorting them would take long.
      if (this.count === 512) break;
      const height = crossings.first(entry);
      let at = this.count++;
      for (; at > 0 && heights[at - 1]! > height; at--) {
        heights[at] = heights[at - 1]!;
        bits[at] = bits[at - 1]!;
      }
      heights[at] = height;
      bits[at] = crossings.second(entry) | 0;
      allBits |= bits[at]!;
    }
    return allBits;
  }

  /** Finds how deep the floor lies in a liquid or a hazard. */
  private flood(floor: Floor, matter: number): void {
    const { heights, bits, count, player } = this;
    let depth = 0;
    let bottom = -Infinity;
    for (let index = 0; index < count; index++) {
      const met = bits[index]!;
      if (!(met & matter)) continue;
      const height = heights[index]!;
      if (!(met & FACES_UP)) {
        if (met & VOLUME && depth++ === 0) bottom = height;
        continue;
      }
      if (met & VOLUME) depth = max(0, depth - 1);
      else bottom = height < floor.ceiling ? -Infinity : Infinity;
      if (depth > 0 || height <= floor.ground || bottom >= floor.ceiling) continue;
      if (bottom < floor.level + player.height) {
        floor.kind = matter === LIQUID ? 'liquid' : 'hazard';
        floor.level = max(floor.level, min(height, floor.ceiling - headroomOf(player)));
      } else if (matter === HAZARD) floor.hazardAbove = min(floor.hazardAbove, bottom);
    }
  }

  private meetSky(floor: Floor): void {
    const { heights, bits, count, player } = this;
    for (let index = 0; index < count; index++) {
      if (!(bits[index]! & SKY)) continue;
      if (abs(heights[index]! - floor.ground) < player.height / 32) floor.kind = 'void';
      if (abs(heights[index]! - floor.ceiling) < player.height / 32) floor.roofed = false;
    }
  }
}
