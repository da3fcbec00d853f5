import type { TileRef } from '../../level/tileset.js';
import type { Vec2 } from '../../level/types.js';
import { SPRITE_SIZE, TILE_SIZE } from './screens.js';

export interface SheetLayout {
  cellSize: number;
  /** How many pictures each tile or sprite set has. In the port, a sprite sheet's width says. */
  frames: number;
  /** Which way the frames run. Tiles of one frame fill the sheet row by row. */
  framesRun?: 'across' | 'down';
  /** How many tiles the original game has room for. */
  usualCount: number;
}

/** A level's tilesets, by id. They are laid out as the sheets of the port's packs are. */
export const SHEETS = {
  solids: { cellSize: TILE_SIZE, frames: 1, usualCount: 32 },
  thrus: { cellSize: TILE_SIZE, frames: 1, usualCount: 48 },
  scenery: { cellSize: TILE_SIZE, frames: 1, usualCount: 96 },
  hazards: { cellSize: TILE_SIZE, frames: 2, framesRun: 'down', usualCount: 16 },
  /** Each kind of belt has two rows: to the right, then to the left. */
  conveyors: { cellSize: TILE_SIZE, frames: 5, framesRun: 'across', usualCount: 4 },
  collapsing: { cellSize: TILE_SIZE, frames: 10, framesRun: 'across', usualCount: 2 },
  goodies: { cellSize: TILE_SIZE, frames: 2, framesRun: 'down', usualCount: 15 },
  sprites: { cellSize: SPRITE_SIZE, frames: 8, framesRun: 'across', usualCount: 47 },
} as const satisfies Record<string, SheetLayout>;

export type SheetName = keyof typeof SHEETS;
export type TileSheetName = Exclude<SheetName, 'sprites'>;

/** One tile or sprite set, whichever of its frames is meant. */
export interface SheetEntry<Name = SheetName> {
  sheet: Name;
  index: number;
}

export const isSheetName = (name: string): name is SheetName => Object.hasOwn(SHEETS, name);

/** By the number that both the original and the port store. */
export const GOODIE_CLASSES: readonly string[] = `red_key blue_key apple orange pear purple_grapes
  blue_grapes banana energy x2 wings shield extra_life x3 x4`.split(/\s+/);

/** The columns and rows of a sheet that holds `count` entries. */
export function sheetCells({ frames, framesRun }: SheetLayout, count: number): Vec2 {
  if (framesRun === 'across') return [frames, count];
  return framesRun === 'down' ? [count, frames] : [16, Math.ceil(count / 16)];
}

/** How many entries a sheet of so many cells holds. */
export function entryCount({ framesRun }: SheetLayout, columns: number, rows: number): number {
  if (framesRun === 'across') return rows;
  return framesRun === 'down' ? columns : columns * rows;
}

/** The column and row of one frame. */
export function cellOf(layout: SheetLayout, columns: number, index: number, frame = 0): Vec2 {
  if (layout.framesRun === 'across') return [frame, index];
  if (layout.framesRun === 'down') return [index, frame];
  return [index % columns, Math.floor(index / columns)];
}

/** The entry that a tile is a frame of. */
export function indexOfTile({ framesRun }: SheetLayout, columns: number, tile: number): number {
  if (framesRun === 'across') return Math.floor(tile / columns);
  return framesRun === 'down' ? tile % columns : tile;
}

export type MonkeyShinesImageProperties = {
  /** What the picture is for. A `filled-pattern` is a `pattern` repeated over a whole screen. */
  part:
    | 'pattern'
    | 'filled-pattern'
    | 'background'
    | 'splash'
    | 'uibanner'
    | 'yums'
    | 'explosion'
    | 'scoreNumbers'
    | 'bonusNumbers'
    | 'energy';
  /** A pattern's or background's rank among its kind. */
  index?: number;
};

/** Neither the game nor its port can show such a tile. */
export const isFlipped = (tile: TileRef) => Boolean(tile.flipX || tile.flipY || tile.flipDiagonal);
