import { type ByteOrder, ByteReader, type Vec2 } from '@levelport/core';
import {
  SCREEN,
  type SheetEntry,
  STATUS_BAR_HEIGHT,
  type TileSheetName,
} from '@levelport/core/formats/monkey-shines';

export const HEADER_BYTES = 122;
export const SCREEN_BYTES = 1990;

export const [SPRITE_SLOTS, GOODIE_SLOTS, SLOT_BYTES, HAZARD_SLOTS] = [10, 25, 20, 16];
export const [SPRITES_OFFSET, GOODIES_OFFSET, TILES_OFFSET] = [4, 204, 704];
export const HIGHEST_TILE = 0xf0;

export const SPRITE_FLAGS = {
  increasing: 0x01,
  cycling: 0x02,
  slow: 0x04,
  horizontal: 0x08,
  vertical: 0x10,
  door: 0x40,
  drains: 0x80,
} as const;

/** A `WrLd` resource. */
export interface HeaderRecord {
  redKeys: number;
  blueKeys: number;
  fruit: number;
  exitDoorScreen: number;
  bonusDoorScreen: number;
  hazards: { death: number; explodes: boolean; deathSound: number; explosionSound: number }[];
}

/** A `Plvl` resource. Points are x first, and count from the top left of the play field. */
export interface ScreenRecord {
  id: number;
  sprites: SpriteRecord[];
  goodies: GoodieRecord[];
  /** Row by row. */
  tiles: Uint16Array;
  /** Absent where none was placed. */
  start?: Vec2;
  pattern: number;
  /** How many slots beyond the counts hold leftovers. */
  staleSlots: [sprites: number, goodies: number];
}

export interface GoodieRecord {
  position: Vec2;
  kind: number;
  serial: number;
}

export interface SpriteRecord {
  position: Vec2;
  min: Vec2;
  max: Vec2;
  speed: Vec2;
  set: number;
  flags: number;
}

const inOrder = ({ data, origin }: ByteReader, byteOrder: ByteOrder) =>
  new ByteReader(data, origin, byteOrder);

export function readHeader(bytes: ByteReader, byteOrder: ByteOrder): HeaderRecord {
  const reader = inOrder(bytes.slice(0, HEADER_BYTES), byteOrder);
  const numbers = () => reader.list(HAZARD_SLOTS, 2, () => reader.i16());
  const totals = { redKeys: reader.i16(), blueKeys: reader.i16(), fruit: reader.i16() };
  const doors = { exitDoorScreen: reader.i16(), bonusDoorScreen: reader.i16() };
  const [deaths, explodes] = [numbers(), reader.bytes(HAZARD_SLOTS)];
  const [deathSounds, explosionSounds] = [numbers(), numbers()];
  const hazards = deaths.map((death, index) => ({
    death,
    explodes: explodes[index] !== 0,
    deathSound: deathSounds[index]!,
    explosionSound: explosionSounds[index]!,
  }));
  return { ...totals, ...doors, hazards };
}

export function readScreen(id: number, bytes: ByteReader, byteOrder: ByteOrder): ScreenRecord {
  const reader = inOrder(bytes, byteOrder);
  if (reader.length !== SCREEN_BYTES) reader.fail(`${SCREEN_BYTES} bytes`, reader.length);
  const count = (most: number, what: string) => {
    const found = reader.i16();
    if (found < 0 || found > most) reader.fail(`0 to ${most} ${what}`, found, reader.offset - 2);
    return found;
  };
  const [spriteCount, goodieCount] = [
    count(SPRITE_SLOTS, 'sprites'),
    count(GOODIE_SLOTS, 'goodies'),
  ];
  const sprites = reader.seek(SPRITES_OFFSET).list(spriteCount, SLOT_BYTES, () => ({
    position: readPoint(reader),
    min: readPoint(reader),
    max: readPoint(reader),
    speed: readPoint(reader, 0),
    set: reader.i16(),
    flags: reader.u16(),
  }));
  const staleSprites = countStale(reader, SPRITE_SLOTS - spriteCount);
  const goodies = reader.seek(GOODIES_OFFSET).list(goodieCount, SLOT_BYTES, () => ({
    position: readPoint(reader),
    kind: reader.skip(12).i16(),
    serial: reader.i16(),
  }));
  const staleGoodies = countStale(reader, GOODIE_SLOTS - goodieCount);
  const tiles = readTiles(reader.seek(TILES_OFFSET));
  const start = readPoint(reader);
  const isPlaced = start[0] !== 0 || start[1] !== -STATUS_BAR_HEIGHT;
  return {
    id,
    sprites,
    goodies,
    tiles,
    ...(isPlaced && { start }),
    pattern: reader.i16(),
    staleSlots: [staleSprites, staleGoodies],
  };
}

/** QuickDraw puts y first. */
function readPoint(reader: ByteReader, top = STATUS_BAR_HEIGHT): Vec2 {
  const y = reader.i16() - top;
  return [reader.i16(), y];
}

function countStale(reader: ByteReader, slots: number): number {
  const stale = reader.list(slots, SLOT_BYTES, () => reader.bytes(SLOT_BYTES).some(Boolean));
  return stale.filter(Boolean).length;
}

/** They are stored column by column. */
function readTiles(reader: ByteReader): Uint16Array {
  const tiles = new Uint16Array(SCREEN.cells);
  let impossible = 0;
  for (let column = 0; column < SCREEN.columns; column++) {
    for (let row = 0; row < SCREEN.rows; row++) {
      const value = reader.u16();
      tiles[row * SCREEN.columns + column] = value;
      if (value > HIGHEST_TILE) impossible++;
    }
  }
  if (impossible > SCREEN.cells / 2) reader.fail('tiles', 'mostly other data', TILES_OFFSET);
  return tiles;
}

/**
 * Nearly every number in a header or among a screen's tiles is below 256, so its empty byte shows
 * the order. The result is above 0 for little-endian, and 0 where nothing tells.
 */
function littleEndianLead(bytes: Uint8Array): number {
  let lead = 0;
  for (let at = 0; at + 1 < bytes.length; at += 2) {
    lead += Number(bytes[at + 1] === 0) - Number(bytes[at] === 0);
  }
  return lead;
}

export function byteOrderOfScreens(screens: readonly ByteReader[]): ByteOrder {
  const leadOf = ({ data }: ByteReader) =>
    littleEndianLead(data.subarray(0, SPRITES_OFFSET)) +
    littleEndianLead(data.subarray(TILES_OFFSET, SCREEN_BYTES));
  return screens.reduce((votes, screen) => votes + Math.sign(leadOf(screen)), 0) > 0
    ? 'little'
    : 'big';
}

export function byteOrderOfHeader({ data }: ByteReader, otherwise: ByteOrder): ByteOrder {
  // Bytes 42 to 57 are flags of one byte each.
  const lead =
    littleEndianLead(data.subarray(0, 42)) + littleEndianLead(data.subarray(58, HEADER_BYTES));
  if (lead === 0) return otherwise;
  return lead > 0 ? 'little' : 'big';
}

type Run = [first: number, last: number, sheet: TileSheetName, firstIndex: number, step?: number];

const RUNS: Run[] = [
  [0x01, 0x20, 'solids', 0],
  [0x21, 0x50, 'thrus', 0],
  [0x51, 0x90, 'scenery', 0],
  [0x91, 0xa0, 'hazards', 0],
  // To the left, then to the right.
  [0xa1, 0xa2, 'conveyors', 1, 2],
  [0xa9, 0xaa, 'conveyors', 0, 2],
  [0xb1, 0xb2, 'collapsing', 0],
  [0xc1, 0xd0, 'goodies', 0],
  [0xd1, 0xf0, 'scenery', 64],
];

const TILES: SheetEntry<TileSheetName>[] = [];
for (const [first, last, sheet, firstIndex, step = 1] of RUNS) {
  for (let value = first; value <= last; value++) {
    TILES[value] = { sheet, index: firstIndex + step * (value - first) };
  }
}

/** What a number in a screen's grid stands for. */
export const tileOfValue = (value: number): SheetEntry<TileSheetName> | undefined => TILES[value];

/** The number that stands for a tile, if the game has room for it. */
export function valueOfTile({ sheet, index }: SheetEntry): number | undefined {
  const value = TILES.findIndex((tile) => tile?.sheet === sheet && tile.index === index);
  return value < 0 ? undefined : value;
}
