import type { Player } from '@levelport/core';
import type { Floor } from './floors.js';
import type { Lattice } from './lattice.js';

/** Anything smaller, in squares of the player's height, is a platform and not a roof. */
const LEAST_ROOF = 16;

/**
 * A nimble player gets onto roofs that were never meant for that, and they would hide the rooms. A
 * roof is a wide patch under the sky and over other floors, with nothing on it to come for.
 */
export function findRoofs(reached: readonly Floor[], lattice: Lattice, player: Player): Floor[] {
  const lowest = new Float64Array(lattice.columns * lattice.rows).fill(Infinity);
  for (const { cell, ground, roofed } of reached) {
    if (roofed) lowest[cell] = Math.min(lowest[cell]!, ground);
  }
  const patches = new Map<Floor, { size: number; covering: number; visited: boolean }>();
  for (const floor of reached) {
    const root = floor.patch();
    const patch = patches.get(root) ?? { size: 0, covering: 0, visited: false };
    if (patch.size++ === 0) patches.set(root, patch);
    if (!floor.roofed && lowest[floor.cell]! < floor.ground) patch.covering++;
    patch.visited ||= floor.visited;
  }
  const leastSize = LEAST_ROOF * (player.height / lattice.side) ** 2;
  return reached.filter((floor) => {
    const { size, covering, visited } = patches.get(floor.patch())!;
    return !visited && size >= leastSize && covering >= size / 2;
  });
}
