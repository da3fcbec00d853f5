import { type Level, LevelportError, type Tile, type TileRef } from '@levelport/core';
import {
  entryCount,
  indexOfTile,
  isSheetName,
  MOST_NUMBERED_PICTURES,
  SHEETS,
  type SheetEntry,
  type SheetName,
} from '@levelport/core/formats/monkey-shines';

/** Finds the game's own tiles among a level's tilesets, to which an editor may have added others. */
export class GameSheets {
  readonly #entries = new Map<SheetName, Tile[][]>();
  readonly #columns = new Map<string, number>();

  constructor(level: Level) {
    for (const { id, sheet, tiles } of level.tilesets) {
      if (!isSheetName(id) || !sheet || sheet.columns === 0) continue;
      const rows = Math.floor((level.images[sheet.image]?.height ?? 0) / SHEETS[id].cellSize);
      const count = Math.min(entryCount(SHEETS[id], sheet.columns, rows), tiles.length);
      const entries = Array.from({ length: count }, (): Tile[] => []);
      for (const tile of tiles.toSorted((a, b) => a.id - b.id)) {
        entries[indexOfTile(SHEETS[id], sheet.columns, tile.id)]?.push(tile);
      }
      this.#entries.set(id, entries);
      this.#columns.set(id, sheet.columns);
    }
    const lacking = Object.keys(SHEETS).filter((name) => !this.#columns.has(name));
    if (lacking.length === 0) return;
    throw new LevelportError(
      'format-mismatch',
      `The port's pack is cut from the game's own tilesets, and the level lacks ${lacking.join(', ')}.`,
      {},
      'Convert the world again without replacing its tilesets.',
    );
  }

  /** The frames of each entry. */
  entriesOf(name: SheetName): Tile[][] {
    return this.#entries.get(name)!;
  }

  /** Any frame stands for its tile. `undefined` for a tile that is not the game's. */
  entryOf({ tileset, tile }: TileRef): SheetEntry | undefined {
    if (!isSheetName(tileset)) return undefined;
    const index = indexOfTile(SHEETS[tileset], this.#columns.get(tileset)!, tile);
    return index < this.entriesOf(tileset).length ? { sheet: tileset, index } : undefined;
  }
}

/**
 * The pack's sprite sheets, each of one or two sets. They start as the world's own pictures; a sheet
 * is added for a pair that no picture holds together, or a set that none has in its first two rows.
 */
export class SpriteSheets {
  /** The sets of each sheet, top row first. */
  readonly sheets: number[][] = [];

  constructor(private readonly sets: readonly Tile[][]) {
    for (const [set, [tile]] of sets.entries()) {
      const { sheet, row } = tile?.properties ?? {};
      if (row === 0 && sheet === this.sheets.length) this.sheets.push([set]);
      else if (row === 1 && this.sheets.at(-1)?.join() === `${set - 1}`)
        this.sheets.at(-1)!.push(set);
    }
    this.sheets.length = Math.min(this.sheets.length, MOST_NUMBERED_PICTURES);
    // The port wants at least one.
    if (this.sheets.length === 0) this.sheets.push([0]);
  }

  has(set: number): boolean {
    return set < this.sets.length;
  }

  /** A sheet that holds the set, or the set with the next one below it. `undefined` if none is left. */
  find(set: number, withNext: boolean): number | undefined {
    const found = this.sheets.findIndex((sets) =>
      withNext ? sets[0] === set && sets.length === 2 : sets.includes(set),
    );
    if (found >= 0) return found;
    if (this.sheets.length === MOST_NUMBERED_PICTURES) return undefined;
    return this.sheets.push(withNext ? [set, set + 1] : [set]) - 1;
  }
}
