import type { CellChunk, Grid, Layer, TileLayer, TileRef } from './types.js';

/** Every layer of a tree, bottom first, each group before its children. */
export function* walkLayers(layers: readonly Layer[]): Generator<Layer> {
  for (const layer of layers) {
    yield layer;
    if (layer.kind === 'group') yield* walkLayers(layer.layers);
  }
}

/** A layer's cells however they are stored: its chunks, or one for the whole grid. */
export function chunksOf({ cells, chunks }: TileLayer, { columns, rows }: Grid): CellChunk[] {
  return chunks ?? [{ column: 0, row: 0, columns, rows, cells }];
}

/**
 * Builds a tile layer's cells from the source's own numbers, row by row.
 * `resolve` runs once for each distinct number; `undefined` leaves those cells empty.
 */
export function packCells(
  values: ArrayLike<number>,
  resolve: (value: number) => TileRef | undefined,
): Pick<TileLayer, 'palette' | 'cells'> {
  const palette: TileRef[] = [];
  const cellByValue = new Map<number, number>();
  const cells = new Array<number>(values.length);
  for (let index = 0; index < values.length; index++) {
    const value = values[index]!;
    let cell = index > 0 && value === values[index - 1] ? cells[index - 1] : cellByValue.get(value);
    if (cell === undefined) {
      const tile = resolve(value);
      cell = tile ? palette.push(tile) : 0;
      cellByValue.set(value, cell);
    }
    cells[index] = cell;
  }
  return { palette, cells };
}
