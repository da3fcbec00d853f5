import { type ByteReader, hex, type Reporter } from '@levelport/core';
import { FULL_MASK, SECTOR_TILES } from '../coordinates.js';
import type { ToeeSector } from '../properties.js';
import { readLight, type SectorLight } from './light.js';
import { type GameObject, readObject } from './object.js';
import {
  FIRST_VERSION,
  findLightSizing,
  LAST_VERSION,
  LEAST_LIGHT_BYTES,
  LIGHT_FLAGS_OFFSET,
  LIGHT_SIZINGS,
  NO_ROOFS,
  ROOF_COUNT,
  TILE_BYTES,
} from './sector-layout.js';
import { readScript, type ScriptRecord } from './values.js';

/** A tile is four words: the material in the low byte, the flags, and two of padding. */
export const TILE_WORDS = TILE_BYTES / 4;

export const BLOCKED_SHIFT = 9;
export const FLY_OVER_SHIFT = 18;

export const blockedMask = (flags: number) => (flags >> BLOCKED_SHIFT) & FULL_MASK;
export const flyOverMask = (flags: number) => (flags >> FLY_OVER_SHIFT) & FULL_MASK;
/** Cover, and the flags that Arcanum had for a whole tile. */
export const otherFlags = (flags: number) => (flags & 0xf80001ff) >>> 0;

export type TileScript = ScriptRecord & { tileIndex: number };

export interface Sector {
  version: number;
  lights: SectorLight[];
  /** `TILE_WORDS` for each tile. */
  tiles: Uint32Array;
  /** The game does not use them. */
  roofs?: number[];
  tileScripts: TileScript[];
  script?: ScriptRecord;
  settings?: ToeeSector['settings'];
  objects: GameObject[];
  /** Each part that was read, up to the file's last byte if it is whole. */
  parts: { name: string; offset: number; length: number }[];
}

type ReadPart = <T>(name: string, read: (reader: ByteReader) => T) => T;

/** Damage before the version is an error. After it, damage costs only what follows. */
export function readSector(file: ByteReader, report: Reporter): Sector {
  const sizeOfLight = findLightSizing(file) ?? LIGHT_SIZINGS[0]!;
  if (sizeOfLight !== LIGHT_SIZINGS[0]) {
    report.warn(
      'tolerant-reading',
      'The lights have the sizes that an editor gives them, not those that the game expects.',
      { ...file.place(4), structure: 'lights' },
      'The game may refuse this sector. Check the flags of its lights with `levelport inspect`.',
    );
  }
  const parts: Sector['parts'] = [];
  const part: ReadPart = (name, read) => {
    const reader = file.slice(file.offset, file.remaining, name);
    const value = read(reader);
    parts.push({ name, offset: file.offset, length: reader.offset });
    file.skip(reader.offset);
    return value;
  };

  file.seek(0);
  const lights = part('lights', (reader) =>
    reader.list(reader.u32(), LEAST_LIGHT_BYTES, () => {
      const flags = reader.slice(reader.offset + LIGHT_FLAGS_OFFSET, 4).u32();
      return readLight(reader, sizeOfLight(flags));
    }),
  );
  const tiles = part('tiles', (reader) => reader.u32Array(SECTOR_TILES * TILE_WORDS));
  const roofs = part('roofs', (reader) =>
    reader.u32() === NO_ROOFS ? undefined : [...reader.u32Array(ROOF_COUNT)],
  );
  const version = part('version', readVersion);
  const sector: Sector = { version, lights, tiles, roofs, tileScripts: [], objects: [], parts };
  report.salvage("The sector's tiles, lights and earlier objects are kept.", () => {
    const revision = version - FIRST_VERSION;
    if (revision >= 1) sector.tileScripts = part('tile scripts', readTileScripts);
    if (revision >= 2) sector.script = part('sector script', readScript);
    if (revision >= 3) sector.settings = part('settings', readSettings);
    // Objects have no length, and their count comes after them.
    const { objects } = sector;
    while (file.remaining > 4) objects.push(part(`object ${objects.length}`, readObject));
    part('object count', (reader) => {
      const count = reader.u32();
      if (count !== objects.length) reader.fail(`a count of ${objects.length} objects`, count, 0);
    });
  });
  return sector;
}

function readVersion(reader: ByteReader): number {
  const version = reader.u32();
  if (version >= FIRST_VERSION && version <= LAST_VERSION) return version;
  return reader.fail(`a version, ${hex(FIRST_VERSION)} to ${hex(LAST_VERSION)}`, hex(version), 0);
}

function readTileScripts(reader: ByteReader): TileScript[] {
  return reader.list(reader.u32(), 24, () => {
    // A flag and a pointer, both left over from run time, stand at the two ends.
    const record = reader.take(24).skip(4);
    const tileIndex = record.u32();
    if (tileIndex >= SECTOR_TILES) record.fail(`a tile number below ${SECTOR_TILES}`, tileIndex, 4);
    return { tileIndex, ...readScript(record) };
  });
}

function readSettings(reader: ByteReader): ToeeSector['settings'] {
  return {
    townMapInfo: reader.i32(),
    aptitudeAdjustment: reader.i32(),
    lightScheme: reader.i32(),
    soundFlags: reader.i32(),
    soundSchemes: [reader.i32(), reader.i32()],
  };
}
