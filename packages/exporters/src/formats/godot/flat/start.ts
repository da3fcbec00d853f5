import {
  chunksOf,
  type FlatArea,
  type FlatEntity,
  pixelToIsometric,
  type Vec2,
  walkLayers,
} from '@levelport/core';
import type { PlacedArea } from '../../../render/flat/scenes.js';
import type { TileIndex } from '../../../render/flat/tiles.js';

type Start = PlacedArea & { entity: FlatEntity };

function isBlocked({ grid, layers }: FlatArea, [x, y]: Vec2, tiles: TileIndex): boolean {
  if (grid.staggerAxis) return false;
  const cell =
    grid.orientation === 'isometric'
      ? pixelToIsometric(grid, x, y)
      : ([x / grid.cellWidth, y / grid.cellHeight] as const);
  return [...walkLayers(layers)].some(
    (layer) =>
      layer.kind === 'tiles' &&
      chunksOf(layer, grid).some(({ column, row, columns, rows, cells }) => {
        const [across, down] = [Math.floor(cell[0]) - column, Math.floor(cell[1]) - row];
        if (across < 0 || across >= columns || down < 0 || down >= rows) return false;
        const tile = layer.palette[cells[down * columns + across]! - 1];
        return tile && tiles.find(tile).tile.collision?.length;
      }),
  );
}

/**
 * Where play begins. A map that is entered from others may have no start, or one that was left
 * within its blocking. It is then walked from a marker, as other levels lead there.
 */
export function findStart(placed: PlacedArea[], tiles: TileIndex): Start | undefined {
  const all = placed.flatMap((place) =>
    place.area.entities.filter(({ position }) => position).map((entity) => ({ ...place, entity })),
  );
  const starts = all.filter(({ entity }) => entity.role === 'start');
  const start = starts.find(({ entity }) => entity.emphasis === 'major') ?? starts[0];
  const markers = all.filter(({ area, entity }) => area.player && entity.role === 'marker');
  const choices = start ? [start, ...markers] : markers;
  // One who falls is placed by a corner, which says little of the rest.
  const canWalk = ({ area, entity }: Start) =>
    area.player?.gravity || !isBlocked(area, entity.position!, tiles);
  return choices.find(canWalk) ?? choices[0];
}
