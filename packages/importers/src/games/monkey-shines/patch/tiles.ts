import { chunksOf, type Level, type TileRef, type Vec2 } from '@levelport/core';
import { isFlipped, SCREEN } from '@levelport/core/formats/monkey-shines';
import type { AreaChanges } from '../../../patch/compare.js';
import { tileOfValue, valueOfTile } from '../original/records.js';
import { entryOf, type Work } from './work.js';

export const columnAndRow = (cell: number): Vec2 => [
  cell % SCREEN.columns,
  Math.floor(cell / SCREEN.columns),
];

export const shownCell = (cell: number) => `column ${columnAndRow(cell).join(', row ')}`;

export function shownTile(value: number): string {
  const tile = tileOfValue(value);
  return tile ? `${tile.sheet} ${tile.index}` : value ? `unknown ${value}` : 'nothing';
}

function valueOfRef(level: Level, ref: TileRef): number | undefined {
  if (ref.tileset === 'unknown') {
    const { tiles } = level.tilesets.find(({ id }) => id === ref.tileset)!;
    const value = Number(tiles.find(({ id }) => id === ref.tile)?.properties.value);
    return value === (value & 0xffff) ? value : undefined;
  }
  const entry = entryOf(level, ref);
  return entry && valueOfTile(entry);
}

/** The game's number for each cell, row by row. A screen has one grid, which all tile layers share. */
export function cellsOf({ area, layers }: AreaChanges, { edited }: Work): Uint16Array {
  const cells = new Uint16Array(SCREEN.cells);
  for (const pair of layers) {
    const { before, after } = pair;
    if ((after ?? before)!.kind !== 'tiles' || area.after?.kind !== 'flat') continue;
    pair.accept();
    pair.take('cells');
    if (after?.kind !== 'tiles') continue;
    if (!before && after.offset?.some(Boolean)) pair.refuse(`The game cannot shift ${pair.label}.`);
    const values = after.palette.map((ref) => valueOfRef(edited, ref));
    for (const chunk of chunksOf(after, area.after.grid)) {
      for (const [at, entry] of chunk.cells.entries()) {
        if (entry === 0) continue;
        const cell =
          (chunk.row + Math.floor(at / chunk.columns)) * SCREEN.columns +
          chunk.column +
          (at % chunk.columns);
        const [ref, value] = [after.palette[entry - 1]!, values[entry - 1]];
        const refuse = (fault: string) =>
          pair.refuse(`The tile at ${shownCell(cell)} of ${pair.label} ${fault}.`);
        if (value === undefined)
          refuse(`is none that the game has in its grid (${ref.tileset} ${ref.tile})`);
        else if (isFlipped(ref)) refuse('is flipped or turned, which the game cannot show');
        else if (cells[cell] && cells[cell] !== value)
          refuse('lies on another, and a cell holds only one');
        else cells[cell] = value;
      }
    }
  }
  return cells;
}
