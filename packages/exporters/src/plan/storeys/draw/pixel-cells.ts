import type { Window } from '../../../render/raster/view.js';
import type { Cut } from '../../../render/raster/visibility.js';
import type { Lattice } from '../survey/lattice.js';

/** Which cell of a lattice each pixel of a window shows. */
export class PixelCells {
  /** By x and by y. They go on beyond the lattice, where the window does. */
  private readonly columnOf: Int32Array;
  private readonly rowOf: Int32Array;
  /** By column, its first pixel. */
  private readonly lefts: Int32Array;

  constructor(
    readonly lattice: Lattice,
    readonly window: Window,
  ) {
    const { width, height, pixelsPerUnit } = window;
    this.columnOf = cellsAlong(width, window.left - lattice.left, pixelsPerUnit, lattice.side);
    this.rowOf = cellsAlong(height, lattice.top - window.top, pixelsPerUnit, lattice.side);
    this.lefts = new Int32Array(lattice.columns + 1);
    for (let column = 0, x = 0; column <= lattice.columns; column++) {
      while (x < window.width && this.columnOf[x]! < column) x++;
      this.lefts[column] = x;
    }
  }

  /** -1 beyond the lattice. */
  cellAt(x: number, y: number): number {
    const { columns, rows } = this.lattice;
    const column = this.columnOf[x]!;
    const row = this.rowOf[y]!;
    return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1;
  }

  /** The column of the lattice that is nearest to a place across the window. */
  columnNear(x: number): number {
    return nearest(this.columnOf, x, this.lattice.columns);
  }

  rowNear(y: number): number {
    return nearest(this.rowOf, y, this.lattice.rows);
  }

  /** The pixel in the middle of a cell, or -1 beyond the window. */
  middleOf(cell: number): number {
    const { left, top, side, columns } = this.lattice;
    const { width, height, pixelsPerUnit } = this.window;
    const row = (cell / columns) | 0;
    const x = (left + (cell - row * columns + 0.5) * side - this.window.left) * pixelsPerUnit;
    const y = (this.window.top - top + (row + 0.5) * side) * pixelsPerUnit;
    return x >= 0 && x < width && y >= 0 && y < height ? (y | 0) * width + (x | 0) : -1;
  }

  /** Heights by cell as heights by pixel. Beyond the lattice, everything is cut away. */
  cutOf(heights: Float32Array): Cut {
    const cut: Float32Array[] = [];
    for (let y = 0; y < this.rowOf.length; y++) {
      const isNew = this.startsRow(y);
      cut.push(isNew ? new Float32Array(this.window.width).fill(-Infinity) : cut[y - 1]!);
      if (isNew && this.firstCell(y) >= 0) this.enlarge(heights, this.firstCell(y), cut[y]!);
    }
    return cut;
  }

  private enlarge(heights: Float32Array, first: number, row: Float32Array): void {
    const { columnOf, lefts } = this;
    const end = lefts[this.lattice.columns]!;
    for (let x = lefts[0]!; x < end; x++) row[x] = heights[first + columnOf[x]!]!;
  }

  /** The runs of pixels whose cells have one of these bits: the first pixel and the end of each, in turn. */
  runsOf(zones: Uint8Array, bits: number): number[] {
    const runs: number[] = [];
    let edges: number[] = [];
    for (let y = 0; y < this.rowOf.length; y++) {
      if (this.firstCell(y) < 0) continue;
      if (this.startsRow(y)) edges = this.runEdges(zones, this.firstCell(y), bits);
      for (const edge of edges) runs.push(y * this.window.width + edge);
    }
    return runs;
  }

  private runEdges(zones: Uint8Array, first: number, bits: number): number[] {
    const { columns } = this.lattice;
    const edges: number[] = [];
    for (let column = 0; column <= columns; column++) {
      const isIn = column < columns && (zones[first + column]! & bits) !== 0;
      if (isIn !== ((edges.length & 1) === 1)) edges.push(this.lefts[column]!);
    }
    return edges;
  }

  private startsRow(y: number): boolean {
    return y === 0 || this.rowOf[y] !== this.rowOf[y - 1];
  }

  /** Of the row of cells that a row of pixels shows, or -1. */
  private firstCell(y: number): number {
    const row = this.rowOf[y]!;
    return row >= 0 && row < this.lattice.rows ? row * this.lattice.columns : -1;
  }
}

function cellsAlong(length: number, offset: number, pixelsPerUnit: number, side: number) {
  const cells = new Int32Array(length);
  for (let pixel = 0; pixel < length; pixel++)
    cells[pixel] = Math.floor((offset + (pixel + 0.5) / pixelsPerUnit) / side);
  return cells;
}

function nearest(cells: Int32Array, place: number, count: number): number {
  const pixel = place < 0 ? 0 : place < cells.length ? place | 0 : cells.length - 1;
  return Math.max(0, Math.min(count - 1, cells[pixel]!));
}
