import type { Window } from '../../../render/raster/view.js';
import type { Storey } from '../split.js';
import type { Survey } from '../survey/index.js';
import type { Lattice } from '../survey/lattice.js';

const { floor, max, min } = Math;

/** Scenery is shown this many cells out from the floors, ever fainter. */
const FRINGE = 3;
const MOUND_PRESENCE = 150;

/** What to leave out of a picture so that a storey's floors lie open. Both are by pixel. */
export interface Cutaway {
  /** Everything higher is cut away. It follows the floors, at the height of a player's head. */
  heights: Float32Array;
  /** From 255 on the floors down to 0 far from any. */
  presence: Uint8Array;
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
  const presence = heights.map((height) => (height > -Infinity ? 255 : 0));
  for (const { cell, ground } of mounds.flatMap(({ base, tops }) =>
    base < storey.top ? tops : [],
  )) {
    heights[cell] = max(heights[cell]!, ground + 4 * player.height);
    presence[cell] ||= MOUND_PRESENCE;
  }
  for (let step = 1; step <= FRINGE; step++) {
    const wider = spread(heights, lattice, false);
    const faded = 255 * (1 - step / FRINGE) ** 2;
    for (let cell = 0; cell < cells; cell++) {
      if (wider[cell] !== heights[cell]) presence[cell] = faded;
    }
    heights = wider;
  }
  return enlarge(heights, presence, lattice, window);
}

/** Gives cells the greatest height around them: all cells, or only those that have none. */
function spread(heights: Float32Array, { columns }: Lattice, everywhere: boolean): Float32Array {
  const wider = heights.slice();
  for (let cell = columns + 1; cell < heights.length - columns - 1; cell++) {
    const height = heights[cell]!;
    if (height === -Infinity) continue;
    for (let row = cell - columns; row <= cell + columns; row += columns) {
      for (let at = row - 1; at <= row + 1; at++) {
        if (height > wider[at]! && (everywhere || heights[at] === -Infinity)) wider[at] = height;
      }
    }
  }
  return wider;
}

function enlarge(
  cellHeights: Float32Array,
  cellPresence: Float32Array,
  { left, top, side, columns, rows }: Lattice,
  window: Window,
): Cutaway {
  const { width, height, pixelsPerUnit } = window;
  const heights = new Float32Array(width * height).fill(-Infinity);
  const presence = new Uint8Array(width * height);
  const cellsPerPixel = 1 / (pixelsPerUnit * side);
  // Counted from the centre of the first cell.
  const firstColumn = (window.left - left) / side + cellsPerPixel / 2 - 0.5;
  const firstRow = (top - window.top) / side + cellsPerPixel / 2 - 0.5;
  for (let y = 0; y < height; y++) {
    const row = firstRow + y * cellsPerPixel;
    if (!(row >= 0 && row < rows - 1)) continue;
    const down = row - floor(row);
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const column = firstColumn + x * cellsPerPixel;
      if (!(column >= 0 && column < columns - 1)) continue;
      const across = column - floor(column);
      const cell = (row | 0) * columns + (column | 0);
      const cut = cellHeights[cell + (across < 0.5 ? 0 : 1) + (down < 0.5 ? 0 : columns)]!;
      if (cut === -Infinity) continue;
      const upper = cellPresence[cell]! * (1 - across) + cellPresence[cell + 1]! * across;
      const lower =
        cellPresence[cell + columns]! * (1 - across) + cellPresence[cell + columns + 1]! * across;
      heights[at] = cut;
      presence[at] = upper * (1 - down) + lower * down + 0.5;
    }
  }
  return { heights, presence };
}
