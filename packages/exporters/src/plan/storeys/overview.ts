import { joinStoreys, type Storey } from './split.js';
import { isSafe, type Survey } from './survey/index.js';

/** An upper storey is added as long as the view keeps this share of the best one's detail. */
const ENOUGH_DETAIL = 0.85;

/**
 * The storeys to show as one, where there is room for only one picture. That is usually all of
 * them, but not an attic or a terrace that would cover the rooms with a blank.
 */
export function overviewOf(survey: Survey, storeys: readonly Storey[]): Storey {
  const details = storeys.map(({ top }) => countEdges(survey, top));
  const enough = ENOUGH_DETAIL * Math.max(...details);
  return joinStoreys(storeys.slice(0, details.findLastIndex((edges) => edges >= enough) + 1));
}

/** How many cell sides show a wall or a ledge, seen from the height `top`. */
function countEdges({ lattice, reached, player }: Survey, top: number): number {
  const { columns, rows, side } = lattice;
  const levels = new Float64Array(columns * rows).fill(-Infinity);
  const walled = new Uint8Array(columns * rows);
  for (const floor of reached) {
    if (!isSafe(floor) || floor.level >= top || floor.level < levels[floor.cell]!) continue;
    levels[floor.cell] = floor.level;
    walled[floor.cell] = floor.walledWays;
  }
  const ledge = Math.max(player.stepHeight, side);
  let edges = 0;
  for (let cell = 0; cell < levels.length - columns; cell++) {
    if (walled[cell]! & 1 || Math.abs(levels[cell]! - levels[cell + 1]!) > ledge) edges++;
    if (walled[cell]! & 2 || Math.abs(levels[cell]! - levels[cell + columns]!) > ledge) edges++;
  }
  return edges;
}
