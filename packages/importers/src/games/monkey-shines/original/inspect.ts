import {
  extensionOf,
  hex,
  LevelportError,
  type Properties,
  Reporter,
  type TreeFile,
} from '@levelport/core';
import { GOODIE_CLASSES } from '@levelport/core/formats/monkey-shines';
import type { Resource } from '../../../containers/mac/resource-fork.js';
import { CONTAINER_NAMES } from '../../../containers/mac/wrappers.js';
import { type Inspection, tablesOf } from '../../../importer.js';
import { type OpenedFile, openAnyhow } from './open-file.js';
import { isPicture, openResourcePicture } from './pictures.js';
import {
  byteOrderOfHeader,
  byteOrderOfScreens,
  type HeaderRecord,
  readHeader,
  readScreen,
  type ScreenRecord,
} from './records.js';
import { hasScreens } from './scan.js';
import { readWorldRecords } from './world-file.js';

export async function inspectMacFile(
  file: TreeFile,
  report: Reporter,
): Promise<Inspection | undefined> {
  const opened = await openAnyhow(file, report);
  if (!opened) return inspectLooseResource(file);
  const { resources } = opened;
  const rows = resources.map((resource) => describeResource(resource));
  const records = hasScreens(resources)
    ? readWorldRecords(resources, opened.file.location, report)
    : undefined;
  const usedBytes = rows.reduce((sum, { bytes }) => sum + 4 + (bytes ?? 0), 0);
  const world = describeWorld(records?.header, records?.screens ?? []);
  return {
    format: CONTAINER_NAMES[opened.container],
    facts: {
      ...describeFile(opened, file),
      unusedDataBytes: Math.max(0, opened.forkDataBytes - usedBytes),
      ...world.facts,
    },
    tables: [...tablesOf({ Resources: rows }), ...world.tables],
  };
}

async function inspectLooseResource(file: TreeFile): Promise<Inspection | undefined> {
  const extension = extensionOf(file.name);
  if (extension !== '.plvl' && extension !== '.wrld') return undefined;
  const reader = await file.reader();
  if (extension === '.wrld') {
    const header = readHeader(reader, byteOrderOfHeader(reader, 'big'));
    return { format: 'Monkey Shines header (WrLd)', ...describeWorld(header, []) };
  }
  const id = Number(/(\d+)\.plvl$/i.exec(file.name)?.[1] ?? 0);
  const screen = readScreen(id, reader, byteOrderOfScreens([reader]));
  return { format: 'Monkey Shines screen (Plvl)', ...describeWorld(undefined, [screen]) };
}

function describeFile(opened: OpenedFile, asked: TreeFile): Properties {
  const { name, type, creator, dataFork, resourceFork } = opened;
  const facts = {
    name,
    type,
    creator,
    forkFile: opened.file === asked ? undefined : opened.file.location,
    dataForkBytes: dataFork?.length,
    resourceForkBytes: resourceFork.length,
    resourceForkOffset: opened.container === 'unknown' ? resourceFork.origin.offset : undefined,
    byteOrder: opened.forkByteOrder === 'little' ? 'little-endian' : undefined,
    resources: opened.resources.length,
  };
  return Object.fromEntries(
    Object.entries(facts).filter(([, value]) => value !== undefined),
  ) as Properties;
}

function describeResource(resource: Resource) {
  const { type, id, name = '' } = resource;
  const row = { type, id, name, bytes: null as number | null, note: '' };
  try {
    row.bytes = resource.open().length;
    const picture = isPicture(resource) && openResourcePicture(resource, new Reporter());
    if (picture) row.note = `${picture.width} x ${picture.height}`;
  } catch (error) {
    if (!(error instanceof LevelportError)) throw error;
    row.note = error.message;
  }
  return row;
}

function describeWorld(header: HeaderRecord | undefined, screens: readonly ScreenRecord[]) {
  const { hazards = [], ...facts } = header ?? {};
  const screenRows = screens.map(({ id, start, pattern, tiles, sprites, goodies, staleSlots }) => ({
    screen: id,
    start: start ?? null,
    pattern,
    tiles: tiles.filter(Boolean).length,
    sprites: sprites.length,
    goodies: goodies.length,
    staleSlots,
  }));
  const spriteRows = screens.flatMap(({ id, sprites }) =>
    sprites.map((sprite) => ({ screen: id, ...sprite, flags: hex(sprite.flags, 2) })),
  );
  const goodieRows = screens.flatMap(({ id, goodies }) =>
    goodies.map((goodie) => ({ screen: id, ...goodie, name: GOODIE_CLASSES[goodie.kind] ?? '' })),
  );
  const hazardRows = hazards.map((hazard, index) => ({ hazard: index, ...hazard }));
  const tables = tablesOf({
    Hazards: hazardRows,
    Screens: screenRows,
    Sprites: spriteRows,
    Goodies: goodieRows,
  });
  return { facts, tables };
}
