import { type Area, chunksOf, isSame, type Layer, type TileRef } from '@levelport/core';
import type { Sides } from './pair.js';

export interface CellChange {
  /** In the source's own numbers, which count from the grid's `origin`. */
  column: number;
  row: number;
  before?: TileRef;
  after?: TileRef;
}

/** Far beyond any grid, and its square is still exact. */
const SPAN = 2 ** 26;

function filledCells(area?: Area, layer?: Layer): Map<number, TileRef> {
  const filled = new Map<number, TileRef>();
  if (area?.kind !== 'flat' || layer?.kind !== 'tiles') return filled;
  const [left, top] = area.grid.origin ?? [0, 0];
  for (const { column, row, columns, cells } of chunksOf(layer, area.grid)) {
    const first = (top + row + SPAN / 2) * SPAN + left + column + SPAN / 2;
    for (let at = 0; at < cells.length; at++) {
      if (cells[at] === 0) continue;
      filled.set(
        first + Math.floor(at / columns) * SPAN + (at % columns),
        layer.palette[cells[at]! - 1]!,
      );
    }
  }
  return filled;
}

const gridOf = (area?: Area) => area?.kind === 'flat' && area.grid;

/** The quick answer for a layer that nobody painted on, which most are. */
function isUnpainted(area: Sides<Area>, { before, after }: Sides<Layer>): boolean {
  if (before?.kind !== 'tiles' || after?.kind !== 'tiles' || before.chunks || after.chunks)
    return false;
  const twins = [
    0,
    ...before.palette.map(
      (tile) => after.palette.findIndex((other) => isSame(tile, other)) + 1 || -1,
    ),
  ];
  return (
    isSame(gridOf(area.before), gridOf(area.after)) &&
    before.cells.every((cell, at) => twins[cell] === after.cells[at])
  );
}

/** The cells of a layer that differ, row by row. A patcher that writes them takes `cells`. */
export function changedCells(area: Sides<Area>, layer: Sides<Layer>): CellChange[] {
  if (isUnpainted(area, layer)) return [];
  const before = filledCells(area.before, layer.before);
  const after = filledCells(area.after, layer.after);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((key) => !isSame(before.get(key), after.get(key)))
    .sort((a, b) => a - b)
    .map((key) => ({
      column: (key % SPAN) - SPAN / 2,
      row: Math.floor(key / SPAN) - SPAN / 2,
      before: before.get(key),
      after: after.get(key),
    }));
}
