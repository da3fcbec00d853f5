import {
  type Blobs,
  counted,
  type Level,
  type LevelData,
  LevelportError,
  type OutputFile,
  type Reporter,
  safeName,
  UniqueNames,
  walkLayers,
} from '@levelport/core';
import {
  dialectOf,
  dialectOfPart,
  digestOf,
  fieldsOf,
  isOnMap,
  linkToMap,
  paintedTiles,
  recordLeftOut,
  SIDECAR_FILE,
  SIDECAR_FOLDER,
  type Sidecar,
  type TiledProperty,
  toldByMap,
} from '@levelport/core/formats/tiled';
import type { ExportOptions } from '../../exporter.js';
import { formatJson } from '../../format-json.js';
import { type FlatLevelData, planLevel } from '../../plan/plan-level.js';
import { ArtCutter } from './art.js';
import type { FolderContext } from './context.js';
import { frameArea, type MapFrame } from './frames.js';
import { describeMap } from './map.js';
import { mergeAreas } from './merge.js';
import { describeProject } from './project.js';
import { describeSidecar, recordMap, recordPlan } from './sidecar.js';
import { encodeChunks } from './syntax/base64.js';
import type { Syntax } from './syntax/syntax.js';
import { exportTilesets } from './tilesets.js';
import { describeWorld, groupByPlacement } from './worlds.js';

/** The level with its art as the maps will show it. An author's stays as it was, unless it is merged. */
function cutArt({ level, blobs }: FlatLevelData, isMerged: boolean): FlatLevelData['level'] {
  const dialect = dialectOf(level);
  const cutter = new ArtCutter(
    blobs,
    (layer) => !isMerged && dialectOfPart(layer, dialect).keepsForm,
  );
  const areas = level.areas.map((area) =>
    cutter.recut(area.placement ? cutter.unrepeat(area) : area),
  );
  return { ...level, areas };
}

/** A plan or a merged map carries the properties of the level. */
function withLevelProperties(level: FlatLevelData['level']): FlatLevelData['level'] {
  if (Object.keys(level.properties).length === 0) return level;
  const areas = level.areas.map((area) => ({
    ...area,
    properties: { level: level.properties, ...area.properties },
  }));
  return { ...level, areas };
}

/** The blobs that a map or a tileset names. A stand-in is not named, but the file that it stands for. */
function shownBlobs({ level, frames, tilesets }: FolderContext): Set<string> {
  const layers = [...frames.values()].flatMap(({ area }) => [...walkLayers(area.layers)]);
  const owners = [
    ...[...tilesets.values()].flatMap(({ document }) => [document, ...document.tiles]),
    ...layers.flatMap((layer) =>
      layer.kind === 'images'
        ? layer.pieces.map(({ image }) => ({ image, tiled: layer.tiled }))
        : [],
    ),
  ];
  return new Set([
    ...owners.flatMap(({ image, tiled }) =>
      tiled?.fields?.image === undefined ? (image ?? []) : [],
    ),
    ...namedFiles(level),
  ]);
}

/** The attachments that a property leads to. */
function namedFiles({ attachments, areas }: Level): Set<string> {
  const named = attachments.filter(({ properties }) => properties.namedByProperty === true);
  const sounds = areas.flatMap(({ entities }) =>
    entities.flatMap(({ sounds = {} }) => Object.values(sounds)),
  );
  return new Set([...named.map(({ file }) => file), ...sounds]);
}

/** Says what is lost where there is no sidecar to hold it. */
function reportLosses(level: FlatLevelData['level'], what: string, report: Reporter): void {
  const placeless = level.areas.flatMap(({ entities }) =>
    entities.filter((entity) => !isOnMap(entity)),
  );
  const losses = [
    counted(placeless.length, 'entity without a place', 'entities without a place'),
    counted(level.scripts.length, 'script'),
    counted(level.attachments.length - namedFiles(level).size, 'attachment'),
  ].filter((loss) => !loss.startsWith('0 '));
  const message = `${what} read back as ordinary Tiled maps, not as this level.`;
  const leftOut = losses.length > 0 ? ` Left out: ${losses.join(', ')}.` : '';
  report.info('not-exported', message + leftOut, {}, 'The json format holds the whole level.');
}

/** Layers stay packed as their author had them, in either syntax. */
function notePackedLayers({ areas }: FlatLevelData['level'], report: Reporter): void {
  const layers = areas.flatMap((area) => [...walkLayers(area.layers)]);
  if (!layers.some(({ tiled }) => tiled?.fields?.compression)) return;
  const message = 'The tile layers are compressed, as in the source. Phaser skips such layers.';
  report.info(
    'not-exported',
    message,
    {},
    "For Phaser, set the map's Tile Layer Format to CSV in Tiled.",
  );
}

/** `fieldsOf`, for a folder with these maps. */
function fieldsAmong(frames: Map<string, MapFrame>): typeof fieldsOf {
  const files = new Map([...frames].map(([id, { file }]) => [linkToMap(id), file]));
  const follow = <Property extends TiledProperty>(property: Property): Property => {
    const { type, value } = property;
    if (Array.isArray(value)) return { ...property, value: value.map(follow) };
    return type === 'file' ? { ...property, value: files.get(String(value)) ?? value } : property;
  };
  return (owner, reserved) => fieldsOf(owner, reserved).map(follow);
}

interface Form {
  /** One map, in no world. */
  isAlone: boolean;
  /** The maps are the level's own areas, neither merged nor plans. */
  isWhole: boolean;
}

/** Gives each map, world and tileset its file, and each tileset its art. */
function layOutFolder({ level, blobs }: FlatLevelData, syntax: Syntax, { isAlone, isWhole }: Form) {
  const { areas } = level;
  const foreign = level.tilesets.flatMap(({ tiled }) => tiled?.source ?? []);
  const files = new UniqueNames([SIDECAR_FILE, ...blobs.keys(), ...foreign]);
  const fileFor = (name: string, extension: string) => files.take(safeName(name), extension);
  const mapFile = (area: string) => fileFor(isAlone ? level.id : area, syntax.mapExtension);
  const frames = new Map(areas.map((area) => [area.id, frameArea(area, mapFile(area.id))]));
  const worlds = new Map(
    [...groupByPlacement(areas)].map(([group, members]) => [
      group,
      members.map(({ id }) => frames.get(id)!),
    ]),
  );
  const first =
    areas.find(({ entities }) => entities.some(({ role }) => role === 'start')) ?? areas[0]!;
  const shared = { level, blobs, dialect: dialectOf(level), ownFields: fieldsAmong(frames) };
  const folder: FolderContext = {
    ...{ ...shared, frames, worlds, firstMap: frames.get(first.id)!.file },
    embedsTilesets: !syntax.tileset,
    abridgesTilesets: !syntax.tileset && isWhole && areas.length > 1,
    paintedTilesets: new Set(areas.flatMap(paintedTiles).map(({ tileset }) => tileset)),
    ...exportTilesets(shared, files),
  };
  return { folder, fileFor };
}

/** The maps, the worlds, the tilesets, a project and the art. Returns what a sidecar must know of them. */
async function* exportMaps(data: FlatLevelData, own: Blobs, syntax: Syntax, form: Form) {
  const { folder, fileFor } = layOutFolder(data, syntax, form);
  const written: Pick<Sidecar, 'maps' | 'worlds' | 'project'> = { maps: [], worlds: [] };
  for (const frame of folder.frames.values()) {
    const { map, layerRecords } = describeMap(folder, frame);
    const facts = folder.dialect.addsFacts ? toldByMap(map.properties) : undefined;
    const leftOut = facts && folder.abridgesTilesets ? recordLeftOut(map.tilesets) : undefined;
    written.maps.push({ ...recordMap(frame, layerRecords, facts), leftOut });
    await encodeChunks(map.layers);
    yield { path: frame.file, contents: syntax.map(map) };
  }
  for (const group of folder.worlds.keys()) {
    const file = fileFor(group, '.world');
    written.worlds.push({ file, group });
    yield { path: file, contents: formatJson(describeWorld(group, folder)) };
  }
  for (const { file, document } of folder.tilesets.values()) {
    if (syntax.tileset && !document.tiled?.source)
      yield { path: file, contents: syntax.tileset(document) };
  }
  written.project = fileFor(data.level.id, '.tiled-project');
  yield { path: written.project, contents: formatJson(describeProject(folder)) };

  const shown = shownBlobs(folder);
  const digests = new Map<string, string>();
  for (const key of shown) {
    const contents = await data.blobs.bytes(key);
    if (!own.has(key)) digests.set(key, digestOf(contents));
    yield { path: key, contents };
  }
  return { folder, written, shown, digests };
}

/** A level as maps. Unless they are merged, a sidecar lets them be read back as that level. */
export async function* exportFolder(
  data: LevelData,
  syntax: Syntax,
  options: ExportOptions,
  report: Reporter,
): AsyncGenerator<OutputFile> {
  const flat = await planLevel(data, { use: 'editor' }, report);
  const [{ blobs }, { areas }] = [flat, flat.level];
  if (areas.length === 0) {
    throw new LevelportError('format-mismatch', 'The level has no area to make a map of.');
  }
  const isAlone = areas.length === 1 && !areas[0]!.placement;
  const isMerged = Boolean(options.merge) && areas.some(({ placement }) => placement);
  const isPlan = data.level.areas.some(({ kind }) => kind === 'spatial');
  const cut = cutArt(flat, isMerged);
  const isWhole = !isMerged && !isPlan;
  const joined = isMerged ? mergeAreas({ level: cut, blobs }, report) : cut;
  const level = isWhole ? joined : withLevelProperties(joined);
  const maps = exportMaps({ level, blobs }, data.blobs, syntax, { isAlone, isWhole });
  const { folder, written, shown, digests } = yield* maps;
  if (!syntax.tileset) notePackedLayers(level, report);
  if (isMerged) return reportLosses(level, 'Merged maps', report);
  if (isPlan && data.level.areas.length > 1)
    return reportLosses(level, 'The plans of several areas', report);
  if (isPlan)
    written.maps = written.maps.map((map) => recordPlan(map, folder.frames.get(map.area)!));

  for (const key of data.blobs.keys()) {
    if (!shown.has(key))
      yield { path: `${SIDECAR_FOLDER}/${key}`, contents: await blobs.bytes(key) };
  }
  const sidecar = describeSidecar(data.level, folder, written, digests);
  yield { path: SIDECAR_FILE, contents: formatJson(sidecar) };
}
