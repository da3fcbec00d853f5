import type { Floor, Floors } from './floors.js';
import { isOnRim } from './lattice.js';

/** A rock, a hill or a shut house: ground under the sky that a player can only walk around. */
export interface Mound {
  /** The lowest floor at its foot. */
  base: number;
  tops: Floor[];
}

/** Without these, a plan would have a black hole wherever the land is steep. */
export function findMounds(floors: Floors, reached: readonly Floor[]): Mound[] {
  const { lattice } = floors.soundings;
  const strides = [1, lattice.columns, -1, -lattice.columns];
  const highest = new Array<Floor | undefined>(lattice.columns * lattice.rows).fill(undefined);
  for (const floor of reached) highest[floor.cell] = floor;
  const taken = new Uint8Array(highest.length);

  /** The cell's ground under the same sky as `foot`, which the outside of the level is not. */
  const topAt = (cell: number, foot: Floor) =>
    floors.at(cell).find(({ roofed, kind, ground, ceiling }) => {
      const isOutside = ceiling === Infinity && foot.ceiling < Infinity;
      return !roofed && kind !== 'void' && !isOutside && ground > foot.level;
    });

  function growFrom(first: Floor, foot: Floor): Mound | undefined {
    const tops = [first];
    taken[first.cell] = 1;
    let base = foot.level;
    // It must stand mostly in the open. What has rooms beside it is a thick wall.
    let openness = 0;
    for (const { cell } of tops) {
      for (const stride of strides) {
        const next = cell + stride;
        const shore = highest[next];
        if (shore) {
          openness += shore.roofed ? -3 : 1;
          if (!shore.roofed) base = Math.min(base, shore.level);
        } else if (taken[next] === 0) {
          const top = isOnRim(lattice, next) ? undefined : topAt(next, foot);
          if (top) tops.push(top);
          else openness--;
          taken[next] = top ? 1 : 0;
        }
      }
    }
    return openness > 0 ? { base, tops } : undefined;
  }

  const mounds: Mound[] = [];
  for (const foot of reached) {
    if (foot.roofed || foot.walledWays === 0) continue;
    for (const stride of strides) {
      const next = foot.cell + stride;
      const top = !highest[next] && taken[next] === 0 && topAt(next, foot);
      const mound = top && growFrom(top, foot);
      if (mound) mounds.push(mound);
    }
  }
  return mounds;
}
