import type { Player } from '@levelport/core';
import type { Room } from '../room.js';
import { Floors, headroomOf, Kind } from './floors.js';
import { HAZARD, LIQUID, MOVER, SKY, SOLID, VOLUME } from './obstacles.js';
import type { PairLists } from './pair-lists.js';
import { FACES_UP, type Soundings, STEEP } from './soundings.js';

/** No real level has this many faces above one another, and sorting them would take long. */
const MOST_CROSSINGS = 512;

/** All floors, whether or not a player can get to them. A cell's are found when it is first opened. */
export class SoundedFloors extends Floors {
  private readonly isOpen: Uint8Array;
  private readonly line = new PlumbLine(this);

  constructor(
    private readonly soundings: Soundings,
    player: Player,
    room: Room,
  ) {
    super(soundings.lattice, player, soundings.crossings.countWith(FACES_UP), room);
    this.isOpen = new Uint8Array(this.first.length);
  }

  override open(cell: number): number {
    if (this.isOpen[cell] === 0) {
      this.isOpen[cell] = 1;
      this.line.sink(this.soundings.crossings, cell);
      this.line.addFloors(cell);
    }
    return this.first[cell]!;
  }
}

/** What one cell's vertical line crosses, lowest first. */
class PlumbLine {
  private readonly heights = new Float32Array(MOST_CROSSINGS);
  private readonly bits = new Uint8Array(MOST_CROSSINGS);
  private count = 0;
  private allBits = 0;
  private readonly headroom: number;

  constructor(private readonly floors: Floors) {
    this.headroom = headroomOf(floors.player);
  }

  sink(crossings: PairLists, cell: number): void {
    const { heights, bits } = this;
    let count = 0;
    let allBits = 0;
    let entry = crossings.head(cell);
    for (; entry !== 0 && count < heights.length; entry = crossings.next(entry)) {
      const height = crossings.first(entry);
      let at = count++;
      for (; at > 0 && heights[at - 1]! > height; at--) {
        heights[at] = heights[at - 1]!;
        bits[at] = bits[at - 1]!;
      }
      heights[at] = height;
      bits[at] = crossings.second(entry);
      allBits |= bits[at]!;
    }
    this.count = count;
    this.allBits = allBits;
  }

  addFloors(cell: number): void {
    const { heights, bits, count, allBits, floors } = this;
    for (let index = 0, depth = 0; index < count; index++) {
      const met = bits[index]!;
      if (met & SOLID && met & VOLUME) depth = Math.max(0, depth + (met & FACES_UP ? -1 : 1));
      if (depth > 0 || !(met & FACES_UP && met & (SOLID | MOVER))) continue;
      let next = index + 1;
      while (next < count && !(bits[next]! & SOLID)) next++;
      const ceiling = next < count ? heights[next]! : Infinity;
      if (ceiling - heights[index]! < this.headroom) continue;
      const kind = met & STEEP ? Kind.steep : Kind.floor;
      const floor = floors.add(cell, heights[index]!, ceiling, kind);
      if (allBits & LIQUID) this.flood(floor, LIQUID, Kind.liquid);
      if (allBits & HAZARD) this.flood(floor, HAZARD, Kind.hazard);
      if (allBits & SKY) this.meetSky(floor);
    }
  }

  /** Finds how deep the floor lies in a liquid or a hazard. */
  private flood(floor: number, matter: number, kind: number): void {
    const { heights, bits, count, floors } = this;
    const { level, hazardAbove } = floors;
    const ceiling = floors.ceiling[floor]!;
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
      else bottom = height < ceiling ? -Infinity : Infinity;
      if (depth > 0 || height <= floors.ground[floor]! || bottom >= ceiling) continue;
      if (bottom < level[floor]! + floors.player.height) {
        floors.kind[floor] = kind;
        level[floor] = Math.max(level[floor]!, Math.min(height, ceiling - this.headroom));
      } else if (matter === HAZARD) hazardAbove[floor] = Math.min(hazardAbove[floor]!, bottom);
    }
  }

  private meetSky(floor: number): void {
    const { heights, bits, count, floors } = this;
    const near = floors.player.height / 32;
    for (let index = 0; index < count; index++) {
      if (!(bits[index]! & SKY)) continue;
      if (Math.abs(heights[index]! - floors.ground[floor]!) < near) floors.kind[floor] = Kind.void;
      if (Math.abs(heights[index]! - floors.ceiling[floor]!) < near) floors.roofed[floor] = 0;
    }
  }
}
