import type { FlatArea, Grid, Rect, Size, Vec2 } from '../level/types.js';

/** The steps between staggered or hexagonal cells, rounded as Tiled rounds them. */
function staggerMetrics(grid: Grid) {
  const alongX = grid.staggerAxis === 'x';
  const side = grid.orientation === 'hexagonal' ? (grid.hexSideLength ?? 0) : 0;
  const [width, height] = [grid.cellWidth & ~1, grid.cellHeight & ~1];
  const [sideX, sideY] = alongX ? [side, 0] : [0, side];
  const [slopeX, slopeY] = [Math.trunc((width - sideX) / 2), Math.trunc((height - sideY) / 2)];
  return { alongX, width, height, slopeX, slopeY, stepX: slopeX + sideX, stepY: slopeY + sideY };
}

/** The size in pixels of the box around all cells. */
export function gridSize(grid: Grid): Size {
  const { columns, rows, cellWidth, cellHeight } = grid;
  if (grid.orientation === 'orthogonal') {
    return { width: columns * cellWidth, height: rows * cellHeight };
  }
  if (grid.orientation === 'isometric') {
    const side = columns + rows;
    return {
      width: Math.floor((side * cellWidth) / 2),
      height: Math.floor((side * cellHeight) / 2),
    };
  }
  const { alongX, width, height, slopeX, slopeY, stepX, stepY } = staggerMetrics(grid);
  return alongX
    ? { width: columns * stepX + slopeX, height: rows * height + (columns > 1 ? stepY : 0) }
    : { width: columns * width + (rows > 1 ? stepX : 0), height: rows * stepY + slopeY };
}

/** The top left, in pixels, of the box around one cell. */
export function cellTopLeft(grid: Grid, column: number, row: number): Vec2 {
  if (grid.orientation === 'orthogonal') return [column * grid.cellWidth, row * grid.cellHeight];
  if (grid.orientation === 'isometric') {
    const [x, y] = isometricToPixel(grid, column, row);
    return [x - grid.cellWidth / 2, y];
  }
  const { alongX, width, height, stepX, stepY } = staggerMetrics(grid);
  const shifted = ((alongX ? column : row) & 1) === (grid.staggerIndex === 'even' ? 0 : 1);
  return alongX
    ? [column * stepX, row * height + (shifted ? stepY : 0)]
    : [column * width + (shifted ? stepX : 0), row * stepY];
}

/** From fractional cells of an isometric grid. Whole numbers give a cell's top corner. */
export function isometricToPixel(grid: Grid, column: number, row: number): Vec2 {
  return [
    ((column - row + grid.rows) * grid.cellWidth) / 2,
    ((column + row) * grid.cellHeight) / 2,
  ];
}

export function pixelToIsometric(grid: Grid, x: number, y: number): Vec2 {
  const across = x / grid.cellWidth - grid.rows / 2;
  const down = y / grid.cellHeight;
  return [down + across, down - across];
}

/** To fractional cells. Only an isometric or an orthogonal grid gives true ones. */
export const pixelToCell = (grid: Grid, [x, y]: Vec2): Vec2 =>
  grid.orientation === 'isometric'
    ? pixelToIsometric(grid, x, y)
    : [x / grid.cellWidth, y / grid.cellHeight];

/** The part of an area that pictures show, in its own pixels. */
export function viewOf(area: FlatArea): Rect {
  return area.viewBounds ?? { x: 0, y: 0, ...gridSize(area.grid) };
}
