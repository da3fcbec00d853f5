import {
  cellTopLeft,
  centreOf,
  chunksOf,
  type FlatArea,
  gapBetween,
  holdsPoint,
  pixelToCell,
  shifted,
  type Vec2,
  viewOf,
  walkLayers,
} from '@levelport/core';
import type { PlacedArea } from '../../../render/flat/scenes.js';
import type { TileIndex } from '../../../render/flat/tiles.js';

type Start = PlacedArea & { position: Vec2 };

/** In cells: how far from a place free ground is looked for. */
const SEARCH = 32;

const cellAt = ({ grid }: FlatArea, point: Vec2) =>
  pixelToCell(grid, point).map(Math.floor) as Vec2;

function isBlocked({ area, position }: Start, tiles: TileIndex): boolean {
  const cell = cellAt(area, position);
  return [...walkLayers(area.layers)].some(
    (layer) =>
      layer.kind === 'tiles' &&
      chunksOf(layer, area.grid).some(({ column, row, columns, rows, cells }) => {
        const [across, down] = [cell[0] - column, cell[1] - row];
        if (across < 0 || across >= columns || down < 0 || down >= rows) return false;
        const tile = layer.palette[cells[down * columns + across]! - 1];
        return tile && tiles.find(tile).tile.collision?.length;
      }),
  );
}

/** The middles of the cells around a place, nearest first. Around the view's, if it is out of view. */
function placesAround(start: Start): Start[] {
  const { area } = start;
  const { grid } = area;
  const from = holdsPoint(viewOf(area), start.position) ? start.position : centreOf(viewOf(area));
  const [column, row] = cellAt(area, from);
  const steps = Array.from({ length: 2 * SEARCH + 1 }, (_, at) => at - SEARCH);
  const corners = steps.flatMap((down) =>
    steps.map((across) => cellTopLeft(grid, column + across, row + down)),
  );
  return shifted(corners, [grid.cellWidth / 2, grid.cellHeight / 2])
    .sort((one, other) => gapBetween(one, from) - gapBetween(other, from))
    .map((position) => ({ ...start, position }));
}

/**
 * Where play begins. A map that is entered from others may have no start, or one that was left
 * within its blocking or off its art. It is then walked from a marker, as other levels lead there,
 * or else from the nearest free ground.
 */
export function findStart(placed: PlacedArea[], tiles: TileIndex): Start | undefined {
  const all = placed.flatMap((place) =>
    place.area.entities.flatMap(({ position, role, emphasis }) =>
      position ? { ...place, position, role, emphasis } : [],
    ),
  );
  const starts = all.filter(({ role }) => role === 'start');
  const start = starts.find(({ emphasis }) => emphasis === 'major') ?? starts[0];
  const markers = all.filter(({ area, role }) => area.player && role === 'marker');
  const choices = start ? [start, ...markers] : markers;
  const [first] = choices;
  // One who falls is placed by a corner, which says little of the rest.
  if (!first || first.area.player?.gravity || first.area.grid.staggerAxis) return first;
  const canWalk = (place: Start) =>
    holdsPoint(viewOf(place.area), place.position) && !isBlocked(place, tiles);
  return choices.find(canWalk) ?? placesAround(first).find(canWalk) ?? first;
}
