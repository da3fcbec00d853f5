import type { Window } from '../../../render/raster/view.js';
import type { Storey } from '../split.js';
import { headroomOf } from '../survey/floors.js';
import type { Survey } from '../survey/index.js';
import type { Lattice } from '../survey/lattice.js';

const { floor, max, min } = Math;

/** Scenery is shown this many cells out from the floors. */
export const FRINGE = 4;

/** What a pixel's cell holds, as bits. */
export const BY_FLOOR = 1;
export const MOUND = 2;
/** Liquid up to the ceiling, so that its surface is cut away or there is none. */
export const FLOODED = 4;

/** How to open a storey's floors to the view. Both are by pixel. */
interface Cutaway {
  /** Everything higher is cut away. It follows the floors, at the height of a player's head. */
  heights: Float32Array;
  zones: Uint8Array;
}

export function cutAwayAbove(survey: Survey, storey: Storey, window: Window): Cutaway {
  const { lattice, player, reached, mounds } = survey;
  const cells = lattice.columns * lattice.rows;
  let heights: Float32Array = new Float32Array(cells).fill(reached.length ? -Infinity : Infinity);
  for (const { cell, level, ceiling } of reached) {
    if (level >= storey.top) continue;
    heights[cell] = max(heights[cell]!, min(level + player.height, ceiling - player.height / 64));
  }
  // A floor ends somewhere in the cell after its last one, so that cell is opened as far.
  heights = spread(heights, lattice, true);
  const zones = new Uint8Array(cells);
  for (let cell = 0; cell < cells; cell++) {
    if (heights[cell]! > -Infinity) zones[cell] = reached.length ? BY_FLOOR : MOUND;
  }
  const headroom = headroomOf(player);
  for (const { cell, kind, level, ceiling } of reached) {
    const isInView = level < storey.top && heights[cell]! < ceiling;
    if (kind !== 'liquid' || level < ceiling - headroom || !isInView) continue;
    markFlooded(zones, cell, lattice);
  }
  for (const { tops } of mounds.filter(({ base }) => base < storey.top)) {
    for (const { cell, ground } of tops) {
      heights[cell] = max(heights[cell]!, ground + 4 * player.height);
      zones[cell]! |= MOUND;
    }
  }
  for (let step = 1; step < FRINGE; step++) heights = spread(heights, lattice, false);
  return enlarge({ heights, zones }, lattice, window);
}

/** Marks a cell, its neighbours, and the fringe beyond them. */
function markFlooded(zones: Uint8Array, cell: number, { columns }: Lattice): void {
  for (let down = -FRINGE; down <= FRINGE; down++) {
    for (let across = -FRINGE; across <= FRINGE; across++) {
      const at = cell + down * columns + across;
      const isBeside = down * down + across * across <= 2;
      if (isBeside || zones[at] === 0) zones[at]! |= FLOODED;
    }
  }
}

/** Gives cells the greatest height around them: all cells, or only those that have none. */
function spread(heights: Float32Array, { columns }: Lattice, everywhere: boolean): Float32Array {
  const wider = heights.slice();
  for (let cell = columns + 1; cell < heights.length - columns - 1; cell++) {
    if (!everywhere && heights[cell]! > -Infinity) continue;
    let greatest = -Infinity;
    for (let at = cell - columns; at <= cell + columns; at += columns) {
      greatest = max(greatest, heights[at - 1]!, heights[at]!, heights[at + 1]!);
    }
    wider[cell] = greatest;
  }
  return wider;
}

function enlarge(byCell: Cutaway, lattice: Lattice, window: Window): Cutaway {
  const { left, top, side, columns, rows } = lattice;
  const { width, height, pixelsPerUnit } = window;
  const heights = new Float32Array(width * height).fill(-Infinity);
  const zones = new Uint8Array(width * height);
  const cellOf = (offset: number, pixel: number) =>
    floor((offset + (pixel + 0.5) / pixelsPerUnit) / side);
  const columnOf = Int32Array.from({ length: width }, (_, x) => cellOf(window.left - left, x));
  for (let y = 0; y < height; y++) {
    const row = cellOf(top - window.top, y);
    if (!(row >= 0 && row < rows)) continue;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const column = columnOf[x]!;
      if (column < 0 || column >= columns) continue;
      heights[at] = byCell.heights[row * columns + column]!;
      zones[at] = byCell.zones[row * columns + column]!;
    }
  }
  return { heights, zones };
}
