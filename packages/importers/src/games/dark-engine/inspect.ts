import {
  groupBy,
  hex,
  type Properties,
  type Reporter,
  sumOf,
  type TreeFile,
  tally,
} from '@levelport/core';
import { type Inspection, tablesOf } from '../../importer.js';
import { identify } from './detect/identify.js';
import { WATER } from './records/cell.js';
import { type Mission, readMission } from './records/mission.js';
import { readFileType } from './records/settings.js';
import { TagFile } from './records/tag-file.js';
import type { World } from './records/world.js';

const SAVED_GAME = 0x11900;
const FILE_TYPES = new Map([
  [0x31900, 'level'],
  [0x40200, 'gamesys'],
  [0x71f00, 'level with its gamesys'],
  [SAVED_GAME, 'saved game'],
]);

function worldFacts({ chunk, version, extension, cells, tree, lights }: World): Properties {
  const polygons = cells.flatMap((cell) => cell.polygons);
  return {
    world: `${chunk} ${version}`,
    ...(extension && { worldHeader: { ...extension } }),
    cells: cells.length,
    waterCells: cells.filter(({ medium }) => medium === WATER).length,
    vertices: sumOf(cells, ({ vertices }) => vertices.length),
    polygons: polygons.length,
    renderPolygons: polygons.filter(({ drawn }) => drawn).length,
    portalPolygons: polygons.filter(({ destination }) => destination !== undefined).length,
    lightmapBytes: sumOf(polygons, ({ drawn }) => drawn?.lightmap.texels.length ?? 0),
    ...(tree && { bspNodes: tree.nodes.length }),
    ...(lights && { staticLights: lights.static.length, dynamicLights: lights.dynamicCount }),
  };
}

function missionFacts({ world, brushes, rooms, objects, textureNames, gamesysName }: Mission) {
  return {
    ...(gamesysName && { gamesys: gamesysName }),
    ...(world && worldFacts(world)),
    textures: textureNames.length,
    brushes: Object.fromEntries(tally(brushes.map(({ kind }) => kind))),
    rooms: rooms.length,
    placedObjects: objects.placements().size,
  };
}

function textureRows({ world, textureNames }: Mission) {
  const drawn = (world?.cells ?? []).flatMap(({ polygons }) =>
    polygons.flatMap(({ drawn }) => drawn ?? []),
  );
  return [...groupBy(drawn, ({ texture }) => texture)]
    .sort(([a], [b]) => a - b)
    .map(([id, { length }]) => ({ id, name: textureNames[id] ?? 'null', polygons: length }));
}

function chunkRows(tags: TagFile, report: Reporter) {
  return [...tags.contents]
    .sort(([, a], [, b]) => a.offset - b.offset)
    .map(([name, { offset, size }]) => {
      const chunk = report.salvage('Its version is unknown.', () => tags.chunk(name));
      return { name, version: chunk ? `${chunk.major}.${chunk.minor}` : '?', offset, size };
    });
}

export async function inspectTagFile(file: TreeFile, report: Reporter): Promise<Inspection> {
  const tags = await TagFile.open(file);
  const type = report.salvage('The type is unknown.', () => readFileType(tags));
  const mission = report.salvage('Only the chunks are shown.', () => readMission(tags, report));
  const tables = tablesOf({
    'Textures in use': mission ? textureRows(mission) : [],
    Chunks: chunkRows(tags, report),
  });
  return {
    format: 'Dark Engine tag file',
    facts: {
      ...(type !== undefined && { fileType: hex(type), holds: FILE_TYPES.get(type) ?? 'unknown' }),
      // A saved game has none of the signs, and would pass for Thief 1.
      ...(type !== SAVED_GAME && (await identify(file))),
      chunks: tags.contents.size,
      ...(mission && missionFacts(mission)),
    },
    tables,
  };
}
