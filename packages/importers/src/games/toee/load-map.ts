import {
  type Entry,
  type FlatArea,
  type FlatEntity,
  type Folder,
  type Reporter,
  stackFolders,
  type TreeFile,
} from '@levelport/core';
import type { LevelParts, LoadContext } from '../../importer.js';
import { readGroundArt } from './art/ground-art.js';
import { areaProperties, emptyArea, entityLayers } from './level/area.js';
import { Frame } from './level/frame.js';
import { lightEntities } from './level/lights.js';
import {
  jumpPointEntity,
  pathNodeEntities,
  startEntities,
  tileScriptEntities,
} from './level/markers.js';
import { ObjectEntities } from './level/objects.js';
import { reportUnknownValues } from './level/oddities.js';
import { Terrain } from './level/terrain.js';
import { buildTileLayers } from './level/tile-layers.js';
import { artView, planView, wholeGrid } from './level/view.js';
import type { ToeeLevelProperties } from './properties.js';
import { type ExitSurvey, surveyExits } from './records/exit-survey.js';
import { readLoneSector } from './records/lone-sector.js';
import { MapFolder, type MapHeader, type MapRecords } from './records/map.js';
import { ORIGINS } from './review/subject.js';
import { assetLayers, LayerOpener } from './search/load-order.js';
import { readGameTables } from './tables/game-tables.js';
import type { ListedMap } from './tables/map-list.js';
import { readParticleNames } from './tables/particles.js';
import { integerIn, TextTables } from './tables/text-tables.js';

/** What the maps of one source share. */
export interface Module {
  /** The module and all beneath it, strongest first. Empty for a map found on its own. */
  layers: readonly Folder[];
  /** Made when the first of them is checked. */
  survey?: Promise<ExitSurvey>;
}

export interface MapAddress {
  module: Module;
  folder: Folder;
  /** Makes a level of this one sector. */
  onlySector?: TreeFile;
}

export async function openTables(
  { module, folder }: MapAddress,
  assets: readonly Entry[],
  report: Reporter,
) {
  const beneath = await assetLayers(assets, folder.name, new LayerOpener(report));
  return new TextTables(stackFolders([...module.layers, ...beneath]), report);
}

export const readRecords = ({ folder, onlySector }: MapAddress, report: Reporter) =>
  onlySector ? readLoneSector(onlySector, report) : new MapFolder(folder, report).readAll();

export async function loadMap(address: MapAddress, context: LoadContext): Promise<LevelParts> {
  const { report } = context;
  const { module, folder, onlySector } = address;
  const text = await openTables(address, context.assets, report);
  const files = new MapFolder(folder, report);
  const isPicture = context.artOnly && !onlySector;
  const artAlone = isPicture && (await loadArtAlone(await files.readHeader(), text, context));
  if (artAlone) return artAlone;
  const records = await readRecords(address, report);
  if (!context.thorough) return buildLevel(records, undefined, text, context);
  module.survey ??= surveyExits(text.tree);
  return buildLevel(records, await module.survey, text, context);
}

/** A picture of a painted map shows nothing of its sectors and objects, so they are not read. */
async function loadArtAlone(
  header: MapHeader,
  text: TextTables,
  context: LoadContext,
): Promise<LevelParts | undefined> {
  const frame = Frame.around([], header.size);
  const canvasOrigin = frame.canvasOrigin(header.size);
  const art = await readGroundArt(header, text, { canvasOrigin }, context);
  return (
    art && {
      areas: [{ ...emptyArea(header.folder.name, frame), ...artView(art), layers: art.layers }],
    }
  );
}

async function buildLevel(
  records: MapRecords,
  survey: ExitSurvey | undefined,
  text: TextTables,
  context: LoadContext,
): Promise<LevelParts> {
  const { report } = context;
  const { folder, isWhole } = records;
  const tables = await readGameTables(text);
  const listed = tables.mapList.inFolder(folder.name);
  const terrain = new Terrain(records);
  const { frame } = terrain;
  const particleNames = await readParticleNames(text);
  // Mods leave many jump points from the map whose id they took over.
  const jumpPoints = [...tables.jumpPoints.values()].filter(
    ({ id, mapId, tile }) =>
      listed.some((map) => map.id === mapId) &&
      (frame.cellOf(tile) !== undefined || (isWhole && survey?.users.has(id))),
  );
  const entities = [
    ...new ObjectEntities(tables, frame, report).build(records),
    ...records.sectors.flatMap((sector) => lightEntities(sector, particleNames, frame)),
    ...records.sectors.flatMap((sector) => tileScriptEntities(sector, frame)),
    ...pathNodeEntities(records.pathNodes, frame),
    ...jumpPoints.map((point) => jumpPointEntity(point, terrain)),
    ...startEntities(records, listed, frame),
  ];
  reportUnknownValues(records, report);

  const within = isWhole ? undefined : wholeGrid(terrain);
  const canvasOrigin = frame.canvasOrigin(records.size);
  const art = await readGroundArt(records, text, { canvasOrigin, within }, context);
  const place = { file: folder.location };
  const hasLanding = jumpPoints.length > 0 || entities.some(({ role }) => role === 'start');
  const tiles = buildTileLayers({ terrain, hasLanding, hasArt: art !== undefined, place }, context);

  const title = tables.mapList.titleOf(folder.name);
  const area: FlatArea = {
    ...emptyArea(title, frame),
    ...(art ? artView(art, within) : planView(terrain, entities)),
    properties: areaProperties(records, frame),
    layers: [...(art?.layers ?? []), ...tiles.layers, ...entityLayers(entities)],
    entities,
  };
  if (survey) ORIGINS.set(area, { records, survey });
  return {
    properties: await levelProperties(records, listed, entities, text),
    areas: [area],
    tilesets: tiles.tilesets,
    digest: records.digest,
  };
}

async function levelProperties(
  { size, groundArt, info, hasAllSectors }: MapRecords,
  listed: readonly ListedMap[],
  entities: readonly FlatEntity[],
  text: TextTables,
): Promise<ToeeLevelProperties> {
  const [first] = listed;
  const limits = first && (await text.mes('rules/MapLimits.mes')).get(first.id);
  return {
    mapIds: listed.map(({ id }) => id),
    mapFlags: first?.flags ?? [],
    mapOptions: first?.options ?? {},
    mapSize: size,
    ...(groundArt !== undefined && { groundArt }),
    mapInfo: Object.fromEntries(info),
    ...(limits && { scrollLimits: limits.split(',').map((cell) => integerIn(cell) ?? 0) }),
    ...(entities.some(({ role }) => role === 'exit') && { hadExit: true }),
    ...(!hasAllSectors && { lacksSectors: true }),
  };
}
