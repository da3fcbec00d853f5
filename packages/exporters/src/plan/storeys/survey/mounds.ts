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
  const cells = lattice.columns * lattice.rows;
  const taken = new Uint8Array(cells);
  const openLevels = new Float64Array(cells).fill(Infinity);
  for (const { cell, level, roofed } of reached) {
    taken[cell] = 1;
    if (!roofed) openLevels[cell] = level;
  }
  const strides = [1, lattice.columns, -1, -lattice.columns];
  const mounds: Mound[] = [];
  for (let first = taken.indexOf(0); first >= 0; first = taken.indexOf(0, first)) {
    taken[first] = 1;
    const hole = [first];
    let base = Infinity;
    for (const cell of hole) {
      for (const stride of strides) {
        const next = cell + stride;
        if (next < 0 || next >= cells) continue;
        if (openLevels[next]! < base) base = openLevels[next]!;
        if (taken[next] === 0) hole.push(next);
        taken[next] = 1;
      }
    }
    if (base === Infinity || hole.some((cell) => isOnRim(lattice, cell))) continue;
    const isTop = ({ roofed, kind, ground }: Floor) => !roofed && kind !== 'void' && ground > base;
    mounds.push({ base, tops: hole.flatMap((cell) => floors.at(cell).find(isTop) ?? []) });
  }
  return mounds;
}
