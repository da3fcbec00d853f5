import type { Player } from '@levelport/core';
import { HAZARD, LIQUID, MOVER, SKY, SOLID, VOLUME } from './obstacles.js';
import { FACES_UP, type Soundings, STEEP } from './soundings.js';

/** One cell's worth of ground, with room above it for a player. */
export class Floor {
  ceiling = Infinity;
  /** Where the player is: the ground, or the surface of what covers it. */
  level: number;
  /** One can slide down what is `steep`. A `void` is the sky, seen from above. */
  kind: 'floor' | 'steep' | 'liquid' | 'hazard' | 'void';
  /** The walk that reached it, counted from 1, or 0. */
  region = 0;
  /** The bottom of the lowest hazard that hangs above it, which a fall may pass through. */
  hazardAbove = Infinity;
  roofed = true;
  /** A bit for each of east, south, west and north that a wall bars. */
  walledWays = 0;
  /** The player starts or arrives here, or comes here for something. */
  visited = false;
  private joined: Floor = this;

  constructor(
    readonly cell: number,
    readonly ground: number,
    steep: boolean,
  ) {
    this.level = ground;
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

  private find(cell: number): Floor[] {
    this.sortCrossings(cell);
    const { heights, bits, count } = this;
    const floors: Floor[] = [];
    let firstOpen = 0;
    let depth = 0;
    let allBits = 0;
    for (let index = 0; index < count; index++) {
      const met = bits[index]!;
      allBits |= met;
      if (met & SOLID) {
        while (firstOpen < floors.length) floors[firstOpen++]!.ceiling = heights[index]!;
        if (met & VOLUME) depth = Math.max(0, depth + (met & FACES_UP ? -1 : 1));
      }
      if (met & (SOLID | MOVER) && met & FACES_UP && depth === 0) {
        floors.push(new Floor(cell, heights[index]!, (met & STEEP) !== 0));
      }
    }
    const headroom = headroomOf(this.player);
    const roomy = floors.filter(({ ground, ceiling }) => ceiling - ground >= headroom);
    for (const floor of roomy) {
      floor.roofed = floor.ceiling < Infinity;
      if (allBits & LIQUID) this.flood(floor, LIQUID);
      if (allBits & HAZARD) this.flood(floor, HAZARD);
      if (allBits & SKY) this.meetSky(floor);
    }
    return roomy;
  }

  private sortCrossings(cell: number): void {
    const { crossings } = this.soundings;
    const { heights, bits } = this;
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
    }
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
      if (met & VOLUME) depth = Math.max(0, depth - 1);
      else bottom = height < floor.ceiling ? -Infinity : Infinity;
      if (depth > 0 || height <= floor.ground || bottom >= floor.ceiling) continue;
      if (bottom < floor.level + player.height) {
        floor.kind = matter === LIQUID ? 'liquid' : 'hazard';
        floor.level = Math.max(floor.level, Math.min(height, floor.ceiling - headroomOf(player)));
      } else if (matter === HAZARD) floor.hazardAbove = Math.min(floor.hazardAbove, bottom);
    }
  }

  private meetSky(floor: Floor): void {
    const { heights, bits, count, player } = this;
    for (let index = 0; index < count; index++) {
      if (!(bits[index]! & SKY)) continue;
      if (Math.abs(heights[index]! - floor.ground) < player.height / 32) floor.kind = 'void';
      if (Math.abs(heights[index]! - floor.ceiling) < player.height / 32) floor.roofed = false;
    }
  }
}
