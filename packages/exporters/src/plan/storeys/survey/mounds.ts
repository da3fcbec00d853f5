import type { Floor, Floors } from './floors.js';
import { isOnRim } from './lattice.js';

const [REACHED, IN_HOLE] = [1, 2];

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
    taken[cell] = REACHED;
    if (!roofed) openLevels[cell] = level;
  }
  const strides = [1, lattice.columns, -1, -lattice.columns];
  const mounds: Mound[] = [];
  for (let first = taken.indexOf(0); first >= 0; first = taken.indexOf(0, first)) {
    taken[first] = IN_HOLE;
    const hole = [first];
    let [base, openShore, roofedShore] = [Infinity, 0, 0];
    for (const cell of hole) {
      for (const stride of strides) {
        const next = cell + stride;
        if (next < 0 || next >= cells) continue;
        if (openLevels[next]! < base) base = openLevels[next]!;
        if (openLevels[next]! < Infinity) openShore++;
        else if (taken[next] === REACHED) roofedShore++;
        if (taken[next] === 0) hole.push(next);
        taken[next] ||= IN_HOLE;
      }
    }
    // What has rooms beside it is a thick wall.
    if (openShore <= 3 * roofedShore || hole.some((cell) => isOnRim(lattice, cell))) continue;
    const isTop = ({ roofed, kind, ground }: Floor) => !roofed && kind !== 'void' && ground > base;
    mounds.push({ base, tops: hole.flatMap((cell) => floors.at(cell).find(isTop) ?? []) });
  }
  return mounds;
}
