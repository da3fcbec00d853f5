import type { Grid, Rect, TileRef } from '@levelport/core';
import type { TileIndex } from './tiles.js';

/** Where a tile is drawn, from the top left of its cell. */
export interface CellLook extends Rect {
  /** With only the flips that are no turn. */
  reference: TileRef;
  /** Clockwise about its centre. */
  degrees: number;
}

export function cellLookOf(stored: TileRef, grid: Grid, tiles: TileIndex): CellLook {
  const isHexagonal = grid.orientation === 'hexagonal';
  // Tiled rounds the cells of staggered and hexagonal grids down to an even size.
  const cellHeight =
    isHexagonal || grid.orientation === 'staggered' ? grid.cellHeight & ~1 : grid.cellHeight;
  const degrees = isHexagonal ? (stored.flipDiagonal ? 60 : 0) + (stored.turn120 ? 120 : 0) : 0;
  const reference = isHexagonal ? { ...stored, flipDiagonal: false } : stored;
  const {
    tileset,
    still: { rect },
  } = tiles.find(reference);
  const [width, height] = reference.flipDiagonal
    ? [rect.height, rect.width]
    : [rect.width, rect.height];
  const [x, y] = tileset.offset ?? [0, 0];
  return { reference, degrees, x, y: y + cellHeight - height, width, height };
}

/** How far from its cell's top left any of them may show. */
export const reachOf = (looks: readonly Rect[]): number =>
  looks.reduce(
    (most, { x, y, width, height }) => Math.max(most, Math.abs(x) + width, Math.abs(y) + height),
    0,
  );
