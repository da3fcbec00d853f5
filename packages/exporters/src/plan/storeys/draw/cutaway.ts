import type { Storey } from '../split.js';
import { type Floors, headroomOf, Kind } from '../survey/floors.js';
import type { Survey } from '../survey/index.js';
import { type Footprint, openFurniture } from './furniture.js';

/** Scenery is shown this many cells out from the floors. */
export const FRINGE = 4;

/** What a cell holds, as bits. A floor may be the storey's own or a lower one's. */
export const FLOOR = 1;
export const BY_FLOOR = 2;
export const MOUND = 4;
/** Liquid up to the ceiling, so that its surface is cut away or there is none. */
export const FLOODED = 8;

/** How to open a storey's floors to the view. Both are by cell. */
export interface Cutaway {
  /** Everything higher is cut away. It follows the floors, at the height of a player's head. */
  heights: Float32Array;
  zones: Uint8Array;
}

/** @param below The cutaway of the storey below. What that has opened stays open. */
export function cutAwayAbove(
  survey: Survey,
  storey: Storey,
  furniture: readonly Footprint[],
  below?: Cutaway,
): Cutaway {
  const { player, reached, mounds } = survey;
  const { columns, rows } = survey.lattice;
  const heights = new Float32Array(columns * rows).fill(-Infinity);
  const zones = new Uint8Array(columns * rows);
  const cutaway = { heights, zones };
  if (reached.count === 0) return { heights: heights.fill(Infinity), zones: zones.fill(MOUND) };
  openFloors(cutaway, reached, storey.top);
  const spare = heights.slice();
  // A floor ends somewhere in the cell after its last one, so that cell is opened as far.
  spread(heights, spare, columns, Infinity);
  openFurniture(heights, furniture, survey);
  markOpened(cutaway);
  markFlooded(cutaway, reached, storey.top);
  for (const { cells, tops } of mounds.filter(({ base }) => base < storey.top)) {
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index]!;
      heights[cell] = Math.max(heights[cell]!, tops[index]! + 4 * player.height);
      zones[cell]! |= MOUND;
    }
  }
  for (let step = 1; step < FRINGE; step++) spread(heights, spare, columns, -Infinity);
  if (below) raise(heights, below.heights);
  return cutaway;
}

function openFloors({ heights, zones }: Cutaway, floors: Floors, top: number): void {
  const { count, cell, level, ceiling } = floors;
  const { height } = floors.player;
  for (let floor = 0; floor < count; floor++) {
    if (level[floor]! >= top) continue;
    const head = Math.min(level[floor]! + height, ceiling[floor]! - height / 64);
    if (head > heights[cell[floor]!]!) heights[cell[floor]!] = head;
    zones[cell[floor]!] = FLOOR;
  }
}

function markOpened({ heights, zones }: Cutaway): void {
  for (let cell = 0; cell < zones.length; cell++) {
    if (heights[cell]! > -Infinity) zones[cell]! |= BY_FLOOR;
  }
}

/** Marks each flooded cell, its neighbours, and the fringe beyond them. */
function markFlooded({ heights, zones }: Cutaway, floors: Floors, top: number): void {
  const { count, cell, kind, level, ceiling, lattice } = floors;
  const headroom = headroomOf(floors.player);
  for (let floor = 0; floor < count; floor++) {
    if (kind[floor] !== Kind.liquid || level[floor]! < ceiling[floor]! - headroom) continue;
    if (level[floor]! >= top || heights[cell[floor]!]! >= ceiling[floor]!) continue;
    for (let down = -FRINGE; down <= FRINGE; down++) {
      for (let across = -FRINGE; across <= FRINGE; across++) {
        const at = cell[floor]! + down * lattice.columns + across;
        const isBeside = down * down + across * across <= 2;
        if (isBeside || zones[at] === 0) zones[at]! |= FLOODED;
      }
    }
  }
}

/** Gives each cell that is no higher than `most` the greatest height around it. */
function spread(heights: Float32Array, spare: Float32Array, columns: number, most: number): void {
  widen(heights, spare, 1, Infinity);
  widen(spare, heights, columns, most);
}

/** Along one axis, whose cells are `stride` apart. */
function widen(from: Float32Array, to: Float32Array, stride: number, most: number): void {
  for (let cell = stride; cell < from.length - stride; cell++) {
    if (to[cell]! > most) continue;
    let greatest = from[cell]!;
    if (from[cell - stride]! > greatest) greatest = from[cell - stride]!;
    if (from[cell + stride]! > greatest) greatest = from[cell + stride]!;
    to[cell] = greatest;
  }
}

function raise(heights: Float32Array, least: Float32Array): void {
  for (let cell = 0; cell < heights.length; cell++) {
    if (least[cell]! > heights[cell]!) heights[cell] = least[cell]!;
  }
}
