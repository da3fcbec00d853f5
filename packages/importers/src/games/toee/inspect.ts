import {
  type ByteReader,
  formatColor,
  hex,
  type Json,
  type Reporter,
  type TreeFile,
  tally,
} from '@levelport/core';
import { type Inspection, tablesOf } from '../../importer.js';
import { hasExtension } from '../../shared/files.js';
import { SECTOR_TILES, sectorInName, tileOfSector } from './coordinates.js';
import { MATERIALS } from './records/flags.js';
import type { SectorLight } from './records/light.js';
import {
  FOG_HINTS,
  readFogHints,
  readGlobalLight,
  readMapProperties,
  readMob,
  readPathNodes,
  readWaterDepths,
} from './records/map-files.js';
import { type GameObject, positionOf } from './records/object.js';
import { blockedMask, flyOverMask, readSector, TILE_WORDS } from './records/sector.js';
import { isSector, kindOfMapPart } from './search/signs.js';

type Row = Record<string, Json>;

const PART_INSPECTORS = {
  mob(reader) {
    const object = readMob(reader);
    const fields = Object.entries(object.fields).map(([field, value]) => ({ field, value }));
    return inspection('object', { id: object.id, ...objectRow(object) }, { Fields: fields });
  },
  fogHints(reader) {
    const counts = readFogHints(reader).map((masks, hint) => ({
      hint: FOG_HINTS[hint]!,
      subtiles: countBits(masks),
    }));
    return inspection('fog hints', {}, { Hints: counts });
  },
  water(reader) {
    const depths = countsInOrder(readWaterDepths(reader)).map(([inches, subtiles]) => ({
      inches,
      subtiles,
    }));
    return inspection('water depths', {}, { Depths: depths });
  },
  pathNodes: (reader) =>
    inspection('path nodes', {}, { Nodes: readPathNodes(reader).map((node) => ({ ...node })) }),
  globalLight: (reader) => inspection('global light', readGlobalLight(reader), {}),
  properties: (reader) => inspection('map properties', { ...readMapProperties(reader) }, {}),
} satisfies Record<string, (reader: ByteReader) => Inspection>;

export async function inspect(
  file: TreeFile,
  head: Uint8Array,
  report: Reporter,
): Promise<Inspection | undefined> {
  if (hasExtension(file.name, '.sec') || (await isSector(file, head)))
    return inspectSector(file, report);
  const kind = kindOfMapPart(file, head);
  return kind && PART_INSPECTORS[kind](await file.reader());
}

async function inspectSector(file: TreeFile, report: Reporter): Promise<Inspection> {
  const data = readSector(await file.reader(), report);
  const sector = sectorInName(file.name, 'sector');
  const words = (word: number) =>
    Array.from({ length: SECTOR_TILES }, (_, tile) => data.tiles[tile * TILE_WORDS + word]!);
  const facts = {
    version: hex(data.version),
    ...(sector && { sector, firstTile: tileOfSector(sector, 0) }),
    blockedSubtiles: countBits(words(1).map(blockedMask)),
    flyOverSubtiles: countBits(words(1).map(flyOverMask)),
    hasRoofs: data.roofs !== undefined,
    ...(data.script && { script: data.script.script }),
    ...data.settings,
    unexplainedBytes: data.parts.reduce((left, { length }) => left - length, file.size),
  };
  return inspection('sector', facts, {
    Parts: data.parts,
    Materials: countsInOrder(words(0).map((word) => word & 0xff)).map(([material, tiles]) => ({
      material,
      name: MATERIALS[material] ?? 'unknown',
      tiles,
    })),
    Lights: data.lights.map(lightRow),
    'Tile scripts': data.tileScripts,
    Objects: data.objects.map((object) => ({ ...objectRow(object), fields: object.fields })),
  });
}

function inspection(kind: string, facts: Row, tables: Record<string, Row[]>): Inspection {
  return { format: `Temple of Elemental Evil ${kind}`, facts, tables: tablesOf(tables) };
}

function objectRow(object: GameObject): Row {
  const { type, prototype } = object;
  return { type, prototype, tile: null, offset: null, ...positionOf(object) };
}

function lightRow(light: SectorLight): Row {
  const { flags, type, rgb, position, heightInches, rangeInches, particleHash, night } = light;
  return {
    flags: hex(flags, 2),
    type,
    color: formatColor(...rgb),
    ...position,
    height: heightInches,
    range: rangeInches,
    particles: particleHash,
    night: night ? `${formatColor(...night.rgb)}, range ${night.rangeInches}` : null,
  };
}

function countBits(masks: Iterable<number>): number {
  let count = 0;
  for (const mask of masks) for (let rest = mask; rest !== 0; rest &= rest - 1) count++;
  return count;
}

const countsInOrder = (values: Iterable<number>) => [...tally(values)].sort(([a], [b]) => a - b);
