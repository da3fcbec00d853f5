import { cellTopLeft, type Grid, type Vec2 } from '@levelport/core';
import { type Fields, wholeVector } from '../text/values.js';

const SHAPE = { isometric: 1, halfOffsetSquare: 2, hexagon: 3 };
const LAYOUT = { oddShifted: 0, evenShifted: 1, diamondDown: 5 };

/** A grid as a TileSet has it. */
export interface Lattice {
  fields: Fields;
  /** Where a TileMapLayer must lie for its cells to be those of the grid. */
  position: Vec2;
}

/** Godot's hexagons all have one proportion. Cells of any other lie as bricks do. */
function staggered(grid: Grid) {
  const across = grid.staggerAxis === 'x' ? 0 : 1;
  const along = across === 0 ? 1 : 0;
  const step = cellTopLeft(grid, 1, 1)[across] - cellTopLeft(grid, 0, 0)[across];
  const [shape, overlap] =
    grid.orientation === 'staggered'
      ? [SHAPE.isometric, 0.5]
      : step % 3 === 0
        ? [SHAPE.hexagon, 0.75]
        : [SHAPE.halfOffsetSquare, 1];
  const size: Vec2 = [grid.cellWidth & ~1, grid.cellHeight & ~1];
  size[across] = step / overlap;
  const isEven = grid.staggerIndex === 'even';
  const shift: Vec2 = [0, 0];
  if (isEven) shift[along] = size[along] / 2;
  const fields = {
    tile_shape: shape,
    tile_layout: isEven ? LAYOUT.evenShifted : LAYOUT.oddShifted,
    tile_offset_axis: along,
  };
  return { size, shift, fields };
}

export function latticeOf(grid: Grid): Lattice {
  const { orientation, cellWidth, cellHeight } = grid;
  const diamonds = { tile_shape: SHAPE.isometric, tile_layout: LAYOUT.diamondDown };
  const { size, shift, fields } =
    orientation === 'staggered' || orientation === 'hexagonal'
      ? staggered(grid)
      : {
          size: [cellWidth, cellHeight],
          shift: [0, 0],
          fields: orientation === 'isometric' && diamonds,
        };
  const [x, y] = cellTopLeft(grid, 0, 0);
  return {
    fields: {
      ...fields,
      tile_size: wholeVector(size.map((side) => Math.max(1, side))),
    },
    position: [
      x + (cellWidth - size[0]!) / 2 - shift[0]!,
      y + (cellHeight - size[1]!) / 2 - shift[1]!,
    ],
  };
}
