import { type Floors, Kind } from './floors.js';
import { rimOf, stridesOf } from './lattice.js';

/** A rock, a hill or a shut house: ground under the sky that a player can only walk around. */
export interface Mound {
  /** The lowest floor at its foot. */
  base: number;
  cells: number[];
  /** The height of each cell. */
  tops: number[];
}

/** Without these, a plan would have a black hole wherever the land is steep. */
export function findMounds(all: Floors, reached: Floors): Mound[] {
  const land = new Land(all, reached);
  const mounds: Mound[] = [];
  for (let foot = 0; foot < reached.count; foot++) {
    if (reached.roofed[foot] || reached.walledWays[foot] === 0) continue;
    for (let way = 0; way < 4; way++) {
      const mound = land.growFrom(foot, way);
      if (mound) mounds.push(mound);
    }
  }
  return mounds;
}

/** The ground beside the reached floors. Each cell of it goes to one mound at most. */
class Land {
  private readonly strides: Int32Array;
  private readonly rim: Uint8Array;
  private readonly taken: Uint8Array;

  constructor(
    private readonly all: Floors,
    private readonly reached: Floors,
  ) {
    this.strides = stridesOf(all.lattice);
    this.rim = rimOf(all.lattice);
    this.taken = new Uint8Array(this.rim.length);
  }

  growFrom(foot: number, firstWay: number): Mound | undefined {
    const { reached, strides, rim, taken } = this;
    const first = reached.cell[foot]! + strides[firstWay]!;
    if (reached.end[first]! > 0 || taken[first] !== 0) return undefined;
    const mound: Mound = { base: reached.level[foot]!, cells: [], tops: [] };
    this.take(first, foot, mound);
    // It must stand mostly in the open. What has rooms beside it is a thick wall.
    let openness = 0;
    for (const cell of mound.cells) {
      for (let way = 0; way < 4; way++) {
        const next = cell + strides[way]!;
        if (reached.end[next]! > 0) {
          const shore = reached.end[next]! - 1;
          openness += reached.roofed[shore] ? -3 : 1;
          if (!reached.roofed[shore]) mound.base = Math.min(mound.base, reached.level[shore]!);
        } else if (taken[next] === 0 && (rim[next] || !this.take(next, foot, mound))) openness--;
      }
    }
    return openness > 0 ? mound : undefined;
  }

  /** Takes the cell's ground under the same sky as `foot`, which the outside of the level is not. */
  private take(cell: number, foot: number, { cells, tops }: Mound): boolean {
    const { all, reached } = this;
    for (let floor = all.open(cell); floor < all.end[cell]!; floor++) {
      const isOutside = all.ceiling[floor] === Infinity && reached.ceiling[foot]! < Infinity;
      if (all.roofed[floor] || all.kind[floor] === Kind.void || isOutside) continue;
      if (all.ground[floor]! <= reached.level[foot]!) continue;
      this.taken[cell] = 1;
      cells.push(cell);
      tops.push(all.ground[floor]!);
      return true;
    }
    return false;
  }
}
