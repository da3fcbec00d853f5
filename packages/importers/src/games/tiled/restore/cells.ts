import { chunksOf, packCells, type TileLayer, type TileRef } from '@levelport/core';
import { withFlips } from '@levelport/core/formats/tiled';
import type { MapContext } from './context.js';

const keyOf = (tile: TileRef) => `${withFlips(0, tile)} ${tile.tile} ${tile.tileset}`;

/**
 * A map's cells laid into the whole grid.
 * @param outside The exported cells beyond the crop, as pairs of a count and a cell of `palette`.
 */
export function restoreCells(
  found: TileLayer,
  {
    id,
    palette: exported = [],
    outside = [],
  }: { id: string; palette?: TileRef[]; outside?: number[] },
  { grid, crop, map, library, beyond }: MapContext,
): Pick<TileLayer, 'palette' | 'cells' | 'chunks'> {
  const [left, top] = (grid === map.grid ? undefined : map.grid.origin) ?? [0, 0];
  if (found.chunks && grid === map.grid) return found;
  const palette = [...exported];
  const cellByKey = new Map(
    palette.map((tile, index) => [keyOf(tile), index + 1] as const).reverse(),
  );
  const renumbered = [
    0,
    ...found.palette.map((tile) => cellByKey.get(keyOf(tile)) ?? palette.push(tile)),
  ];
  const place = { file: map.file.location, structure: `layer "${found.name}"` };
  if (crop || (map.tiled?.infinite && grid !== map.grid))
    library.reserveCells(grid.columns * grid.rows, place);
  const cells = new Array<number>(grid.columns * grid.rows).fill(0);
  for (let run = 0, start = 0; crop && run + 1 < outside.length; start += outside[run]!, run += 2) {
    cells.fill(outside[run + 1]!, start, start + outside[run]!);
  }
  let lost = 0;
  for (const chunk of chunksOf(found, map.grid)) {
    chunk.cells.forEach((cell, index) => {
      if (cell === 0) return;
      const column = (crop?.column ?? 0) + left + chunk.column + (index % chunk.columns);
      const row = (crop?.row ?? 0) + top + chunk.row + Math.floor(index / chunk.columns);
      if (column >= 0 && row >= 0 && column < grid.columns && row < grid.rows)
        cells[row * grid.columns + column] = renumbered[cell]!;
      else if (beyond)
        beyond.push({ layer: id, at: [column, row], tile: palette[renumbered[cell]! - 1]! });
      else lost++;
    });
  }
  if (lost > 0)
    library.report.warn('not-imported', `${lost} tiles lie beyond the area's grid.`, place);
  const used = new Set(cells);
  const isTidy =
    palette.length === exported.length && palette.every((_, index) => used.has(index + 1));
  return isTidy ? { palette, cells } : packCells(cells, (cell) => palette[cell - 1]);
}
