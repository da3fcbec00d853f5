import type { Window } from '../../../render/raster/view.js';
import type { Storey } from '../split.js';
import type { Survey } from '../survey/index.js';
import { FRINGE, MOUND } from './cutaway.js';

const { floor, max, min } = Math;

const MOUND_PRESENCE = 150;

/** A line at least this strong stops the spread. */
const WALL_COVERAGE = 40;

/**
 * How strongly each pixel shows, out of 255. It spreads from the floors and fades, so that a stair
 * trails off into the next storey. It stops at walls, as levels often go on beneath them.
 */
export function findPresence(
  { lattice, reached }: Survey,
  storey: Storey,
  window: Window,
  zones: Uint8Array,
  walls: Uint8Array,
): Uint8Array {
  const { width, height, pixelsPerUnit } = window;
  const presence = new Uint8Array(width * height);
  const queue = new Int32Array(width * height);
  let end = 0;
  for (const { cell, level } of reached) {
    const east = lattice.left + ((cell % lattice.columns) + 0.5) * lattice.side - window.left;
    const south = window.top - lattice.top + (floor(cell / lattice.columns) + 0.5) * lattice.side;
    const x = floor(east * pixelsPerUnit);
    const at = floor(south * pixelsPerUnit) * width + x;
    if (level >= storey.top || x < 0 || x >= width || presence[at] !== 0) continue;
    presence[at] = 255;
    queue[end++] = at;
  }

  const cellPixels = max(1, lattice.side * pixelsPerUnit);
  const strides = Int32Array.of(1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width);
  for (let next = 0, distance = 1; next < end; distance++) {
    const left = min(1, (FRINGE + 0.5 - distance / cellPixels) / (FRINGE - 1));
    const strength = floor(255 * left * left);
    if (left <= 0 || strength === 0) break;
    for (const ringEnd = end; next < ringEnd; next++) {
      const from = queue[next]!;
      if (walls[from]! >= WALL_COVERAGE) continue;
      for (let way = 0; way < strides.length; way++) {
        const to = from + strides[way]!;
        if (to < 0 || to >= presence.length || presence[to] !== 0) continue;
        presence[to] = strength;
        queue[end++] = to;
      }
    }
  }
  for (let at = 0; at < presence.length; at++) {
    if (zones[at]! & MOUND) presence[at] = max(presence[at]!, MOUND_PRESENCE);
  }
  return presence;
}
