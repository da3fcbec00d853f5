import type { Rect } from '@levelport/core';

/** Square cells laid over the ground, numbered row by row from the north-west. */
export interface Lattice {
  left: number;
  top: number;
  /** The side of a cell, in the area's units. */
  side: number;
  columns: number;
  rows: number;
}

/** @param bounds In the area's coordinates, so that `y` is its southern edge. */
export function latticeOver(bounds: Rect, side: number): Lattice {
  // A spare cell on every side lets a walk look at its neighbours without minding the edge.
  const left = (Math.floor(bounds.x / side) - 2) * side;
  const top = (Math.ceil((bounds.y + bounds.height) / side) + 2) * side;
  const columns = Math.ceil(bounds.width / side) + 5;
  const rows = Math.ceil(bounds.height / side) + 5;
  return { left, top, side, columns, rows };
}

/** The cell that holds a point, or -1. */
export function cellAt({ left, top, side, columns, rows }: Lattice, x: number, y: number): number {
  const column = Math.floor((x - left) / side);
  const row = Math.floor((top - y) / side);
  return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1;
}

export function isOnRim({ columns, rows }: Lattice, cell: number): boolean {
  const column = cell % columns;
  return column === 0 || column === columns - 1 || cell < columns || cell >= (rows - 1) * columns;
}

/** The box around some cells, in the area's coordinates. */
export function boundsOfCells(lattice: Lattice, holders: readonly { cell: number }[]): Rect {
  const { left, top, side, columns, rows } = lattice;
  let [west, east, north, south] = [columns, 0, rows, 0];
  for (const { cell } of holders) {
    const column = cell % columns;
    const row = (cell - column) / columns;
    west = Math.min(west, column);
    east = Math.max(east, column + 1);
    north = Math.min(north, row);
    south = Math.max(south, row + 1);
  }
  const [width, height] = [Math.max(0, east - west) * side, Math.max(0, south - north) * side];
  return { x: left + west * side, y: top - south * side, width, height };
}
