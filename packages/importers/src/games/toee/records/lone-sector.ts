import type { Reporter, TreeFile, Vec2 } from '@levelport/core';
import { digestOfBytes } from '../../../shared/digest.js';
import {
  isSectorOfMap,
  sectorId,
  sectorInName,
  sectorOfTile,
  USUAL_MAP_SIZE,
} from '../coordinates.js';
import { MapFolder, type MapRecords } from './map.js';
import { positionOf } from './object.js';
import { readSector, type Sector } from './sector.js';

const MIDDLE_SECTOR: Vec2 = [7, 7];

/** One sector as a map of its own, with what its folder says of the ground beneath it. */
export async function readLoneSector(file: TreeFile, report: Reporter): Promise<MapRecords> {
  const reader = await file.reader();
  const data = readSector(reader, report);
  const candidates = [sectorOfContents(data), sectorInName(file.name, 'sector')];
  // In a map's own folder the name is the law, as it is to the game.
  if (file.parent.file('map.prp')) candidates.reverse();
  const sector = candidates.find((candidate) => candidate && isSectorOfMap(candidate));
  const alone = {
    isWhole: false,
    hasAllSectors: false,
    sectors: [{ file, sector: sector ?? MIDDLE_SECTOR, data }],
    mobs: [],
    pathNodes: [],
    digest: digestOfBytes(reader.data),
  };
  if (sector) return { ...(await new MapFolder(file.parent, report).readGround(sector)), ...alone };

  report.warn(
    'tolerant-reading',
    "Neither the file's name nor a light or an object says where this sector lies. It is put in the middle of the map.",
    { file: file.location },
    'Give the file its first name back, such as 469762055.sec.',
  );
  const bare = { size: USUAL_MAP_SIZE, info: new Map(), water: [], fogHints: [] };
  return { folder: file.parent, ...bare, ...alone };
}

/** Lights and objects have positions on the map, which outlast a change of the file's name. */
function sectorOfContents({ lights, objects }: Sector): Vec2 | undefined {
  const positions = [...lights.map(({ position }) => position), ...objects.map(positionOf)];
  const sectors = positions.flatMap((position) => (position ? [sectorOfTile(position.tile)] : []));
  return new Set(sectors.map(sectorId)).size === 1 ? sectors[0] : undefined;
}
