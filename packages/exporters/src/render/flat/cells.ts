import {
  cellTopLeft,
  clamp,
  cornersOf,
  type Grid,
  pixelToIsometric,
  type Rect,
} from '@levelport/core';

const { ceil, floor, max, min } = Math;

/** @param x The left of the box around the cell; `y` is its top. */
type Visit = (index: number, x: number, y: number) => void;

/** The first and last column and row whose cells can reach into `rect`. */
function cellRange(grid: Grid, rect: Rect): [number, number, number, number] {
  const [originX, originY] = cellTopLeft(grid, 0, 0);
  const stepX = max(0.5, (cellTopLeft(grid, 2, 0)[0] - originX) / 2);
  const stepY = max(0.5, (cellTopLeft(grid, 0, 2)[1] - originY) / 2);
  const corners = cornersOf(rect).map(([x, y]) =>
    grid.orientation === 'isometric' ? pixelToIsometric(grid, x, y) : [x / stepX, y / stepY],
  );
  const columns = corners.map(([column]) => column!);
  const rows = corners.map(([, row]) => row!);
  const slack = grid.orientation === 'orthogonal' ? 0 : 2;
  return [
    clamp(floor(min(...columns)) - slack, 0, grid.columns),
    clamp(ceil(max(...columns)) + slack, -1, grid.columns - 1),
    clamp(floor(min(...rows)) - slack, 0, grid.rows),
    clamp(ceil(max(...rows)) + slack, -1, grid.rows - 1),
  ];
}

/** Visits the cells that are not empty and lie in or near `rect`, in the order they are drawn. */
export function visitCells(grid: Grid, cells: readonly number[], rect: Rect, visit: Visit): void {
  const [left, right, top, bottom] = cellRange(grid, rect);
  const at = (column: number, row: number) => {
    const index = row * grid.columns + column;
    if (cells[index] === 0) return;
    const corner = cellTopLeft(grid, column, row);
    visit(index, corner[0], corner[1]);
  };
  if (grid.orientation === 'isometric') {
    const halfHeight = grid.cellHeight / 2;
    const last = min(right + bottom, (rect.y + rect.height) / halfHeight);
    for (let line = max(left + top, floor(rect.y / halfHeight) - 2); line <= last; line++) {
      const end = min(right, line - top);
      for (let column = max(left, line - bottom); column <= end; column++)
        at(column, line - column);
    }
  } else if (grid.orientation !== 'orthogonal' && grid.staggerAxis === 'x') {
    const raised = grid.staggerIndex === 'even' ? 1 : 0;
    for (let row = top; row <= bottom; row++) {
      for (const parity of [raised, 1 - raised]) {
        for (let column = left + ((left + parity) & 1); column <= right; column += 2)
          at(column, row);
      }
    }
  } else {
    const order = (grid.orientation === 'orthogonal' && grid.renderOrder) || 'right-down';
    const [leftward, upward] = [order.startsWith('left'), order.endsWith('up')];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        at(leftward ? left + right - column : column, upward ? top + bottom - row : row);
      }
    }
  }
}
