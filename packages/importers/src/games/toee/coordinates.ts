import { roundTo, type Vec2 } from '@levelport/core';
import type { ToeePosition } from './properties.js';

export const SECTOR_SIDE = 64;
export const SECTOR_TILES = SECTOR_SIDE * SECTOR_SIDE;
/** Blocking, water and fog hints divide a tile into 3 x 3 sub-tiles: bit `x + 3 * y` of a mask. */
export const SUBTILES = 3;
export const FULL_MASK = 0x1ff;

export const TILE_INCHES = Math.sqrt(800);
export const TILE_WIDTH = 40;
export const TILE_HEIGHT = 28;

/** Every known map is 960 x 960 tiles, with its content around the middle. */
export const USUAL_MAP_SIZE: Vec2 = [960, 960];
/** Real maps have 15 sectors each way. The bound keeps one stray name from asking for gigabytes. */
export const MOST_SECTORS_ACROSS = 24;

const SECTOR_ROW = 2 ** 26;

export type Position = ToeePosition;

export const centreOfTile = (tile: Vec2): Position => ({ tile, offset: [0, 0] });

/** Whole numbers are a tile's top corner. */
export function fractionalTile({ tile, offset }: Position): Vec2 {
  return [tile[0] + 0.5 + offset[0] / TILE_INCHES, tile[1] + 0.5 + offset[1] / TILE_INCHES];
}

/** The inverse of `fractionalTile`. */
export function positionAt([u, v]: Vec2): Position {
  const inches = (value: number) => roundTo((value - Math.floor(value) - 0.5) * TILE_INCHES, 3);
  return { tile: [Math.floor(u), Math.floor(v)], offset: [inches(u), inches(v)] };
}

export function sectorOfTile([x, y]: Vec2): Vec2 {
  return [Math.floor(x / SECTOR_SIDE), Math.floor(y / SECTOR_SIDE)];
}

/** The number in the names of a sector's files. It can pass 32 bits, so no shifts. */
export const sectorId = ([x, y]: Vec2): number => y * SECTOR_ROW + x;

const sectorOfId = (id: number): Vec2 => [id % SECTOR_ROW, Math.floor(id / SECTOR_ROW)];

export const isSectorOfMap = (sector: Vec2): boolean =>
  sector.every((coordinate) => coordinate >= 0 && coordinate < MOST_SECTORS_ACROSS);

/** @param index A tile's number in its sector, where x varies fastest. */
export function tileOfSector([x, y]: Vec2, index: number): Vec2 {
  return [
    x * SECTOR_SIDE + (index % SECTOR_SIDE),
    y * SECTOR_SIDE + Math.floor(index / SECTOR_SIDE),
  ];
}

/** The inverse of `tileOfSector`. */
export const indexOfTile = ([x, y]: Vec2): number =>
  (y % SECTOR_SIDE) * SECTOR_SIDE + (x % SECTOR_SIDE);

/** A rotation is radians clockwise from screen-up, measured on the ground and so foreshortened. */
export function headingDegrees(rotation: number): number {
  const radians = Math.atan2(-Math.cos(rotation) * TILE_HEIGHT, Math.sin(rotation) * TILE_WIDTH);
  return ((radians * 180) / Math.PI + 360) % 360;
}

/** The inverse of `headingDegrees`. */
export function rotationOf(heading: number): number {
  const radians = (heading * Math.PI) / 180;
  const rotation = Math.atan2(Math.cos(radians) / TILE_WIDTH, -Math.sin(radians) / TILE_HEIGHT);
  return (rotation + 2 * Math.PI) % (2 * Math.PI);
}

const SECTOR_FILE_NAMES = {
  sector: /^(\d{1,15})\.sec$/i,
  fogHints: /^(\d{1,15})\.svb$/i,
  water: /^hsd(\d{1,15})\.hsd$/i,
};

export type SectorFileKind = keyof typeof SECTOR_FILE_NAMES;

/** A file's name is the only record of which sector it belongs to. */
export function sectorInName(name: string, kind: SectorFileKind): Vec2 | undefined {
  const digits = SECTOR_FILE_NAMES[kind].exec(name)?.[1];
  return digits === undefined ? undefined : sectorOfId(Number(digits));
}
