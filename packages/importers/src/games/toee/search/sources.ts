import {
  compareText,
  counted,
  type Entry,
  type Folder,
  foldName,
  stackFolders,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import type { SearchContext, Source, SourceLevel } from '../../../importer.js';
import { hasExtension } from '../../../shared/files.js';
import { sectorInName } from '../coordinates.js';
import type { MapAddress } from '../load-map.js';
import { MapList } from '../tables/map-list.js';
import { TextTables } from '../tables/text-tables.js';
import {
  assetLayers,
  isDat,
  isNamed,
  LayerOpener,
  loadOrder,
  moduleName,
  partsOfModule,
} from './load-order.js';
import { isMapFolder, mapsOf } from './signs.js';

const GAME = 'toee';
const GAME_FOLDER = /^(art|dlg|mes|movies|oemes|rules|scr|slide|sound|townmap)$/i;
const MAP_FILE = /\.(mob|svb|hsd|prp|lit|pnd|cgf|cif|col|gmf|gmi)$|^clearance\.bin$/i;

/** Each module of an install's `modules` folder that has maps, laid over the rest of the install. */
export async function claimModules(modules: Folder, search: SearchContext): Promise<Source[]> {
  const candidates = modules.entries().filter((entry) => entry.kind === 'folder' || isDat(entry));
  const names = new Set(candidates.map((entry) => foldName(moduleName(entry))));
  const opener = new LayerOpener(search.report);
  const sources: Source[] = [];
  for (const name of names) {
    if (name.endsWith('_core') && names.has(name.slice(0, -'_core'.length))) continue;
    const [module] = partsOfModule(modules, name);
    if (module) sources.push(...(await claimModule(module, search, opener)));
  }
  return sources;
}

/** A folder or an archive with `maps/` in it: the retail module, or a mod. */
export async function claimModule(
  module: Entry,
  search: SearchContext,
  opener = new LayerOpener(search.report),
): Promise<Source[]> {
  const order = loadOrder(module);
  const own = order.filter((entry) => foldName(moduleName(entry)) === foldName(moduleName(module)));
  if (!(await opener.open(own)).some((layer) => mapsOf(layer).length > 0)) return [];

  const layers = await opener.open(order);
  const maps = mapsOf(stackFolders(layers)).sort((a, b) =>
    compareText(foldName(a.name), foldName(b.name)),
  );
  const shared = { layers };
  const levels: SourceLevel[] = [];
  let list: MapList | undefined;
  for (const folder of maps) {
    // Which module of an install among the assets counts depends on the map.
    if (!list || search.assets.length > 0) list = await mapListOf(folder, layers, search, opener);
    levels.push(levelOf({ module: shared, folder }, list, `maps/${folder.name}`, search));
  }
  return [
    {
      game: GAME,
      format: module.kind === 'file' ? 'troika-dat' : 'module',
      evidence: `${counted(maps.length, 'map folder')} with .sec or map.prp files under maps/`,
      home: module,
      covers: (entry) => order.includes(entry) || isGameFolder(entry, module),
      levels,
    },
  ];
}

/** Anything else in a module is searched on, since `maps/` may be a folder of mixed downloads. */
function isGameFolder(entry: Entry, module: Entry): boolean {
  if (entry.kind === 'file') return false;
  if (entry.parent === module) return GAME_FOLDER.test(entry.name);
  return isNamed(entry.parent, 'maps') && entry.parent?.parent === module && isMapFolder(entry);
}

/** One map folder. Whatever else lies in it is searched on, since it may be a folder of downloads. */
export async function claimMap(folder: Folder, search: SearchContext): Promise<Source> {
  const { layers, list } = await surroundingsOf(folder, search);
  const merged = stackFolders(layers).folder('maps')?.folder(folder.name) ?? folder;
  const isWhole = folder.file('map.prp') !== undefined;
  const isSector = (name: string) =>
    isWhole ? hasExtension(name, '.sec') : sectorInName(name, 'sector') !== undefined;
  const stem = withoutExtension(folder.name);
  const ofArchive = folder.parent ? {} : { id: stem, title: stem };
  const sectors = merged.files().filter(({ name }) => sectorInName(name, 'sector'));
  return {
    game: GAME,
    format: 'map-folder',
    evidence: `a folder with ${counted(sectors.length, '.sec file')}${isWhole ? ' and map.prp' : ''}`,
    home: folder,
    covers: (entry) =>
      entry.kind === 'file' &&
      entry.parent === folder &&
      (MAP_FILE.test(entry.name) || isSector(entry.name)),
    levels: [
      {
        ...levelOf({ module: { layers }, folder: merged }, list, folder.name, search),
        ...ofArchive,
      },
    ],
  };
}

export async function claimSector(file: TreeFile, search: SearchContext): Promise<Source> {
  const folder = file.parent;
  const { layers, list } = await surroundingsOf(folder, search);
  const id = withoutExtension(file.name);
  const isListed = list.inFolder(folder.name).length > 0;
  return {
    game: GAME,
    format: 'sector',
    evidence: 'a sector file: lights, 64 x 64 tiles, a version and objects',
    home: file,
    levels: [
      {
        ...levelOf({ module: { layers }, folder, onlySector: file }, list, file.name, search),
        id,
        title: isListed ? `${list.titleOf(folder.name)}, sector ${id}` : `Sector ${id}`,
      },
    ],
  };
}

/** The art and tables of a map lie two folders up, if it is still in its module. */
async function surroundingsOf(map: Folder, search: SearchContext) {
  const module = isNamed(map.parent, 'maps') ? map.parent?.parent : undefined;
  const opener = new LayerOpener(search.report);
  const layers = module ? await opener.open(loadOrder(module)) : [];
  return { layers, list: await mapListOf(map, layers, search, opener) };
}

/** The table of titles may come only with the assets. */
async function mapListOf(
  map: Folder,
  layers: readonly Folder[],
  { assets, report }: SearchContext,
  opener: LayerOpener,
): Promise<MapList> {
  const beneath = await assetLayers(assets, map.name, opener);
  return MapList.read(new TextTables(stackFolders([...layers, ...beneath]), report));
}

function levelOf(
  address: MapAddress,
  list: MapList,
  path: string,
  { assets }: SearchContext,
): SourceLevel {
  const { name } = address.folder;
  const mapIds = list.inFolder(name).map(({ id }) => id);
  return {
    id: name,
    title: list.titleOf(name),
    path,
    ...(mapIds.length > 0 && { details: { mapIds } }),
    load: async (context) => (await import('../load-map.js')).loadMap(address, context),
    patch: async (context) =>
      (await import('../patch/index.js')).patchMap(address, assets, context),
  };
}
