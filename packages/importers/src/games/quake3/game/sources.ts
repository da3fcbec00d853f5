import {
  counted,
  type Entry,
  type Folder,
  foldName,
  Reporter,
  stackFolders,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import type { Source } from '../../../importer.js';
import { FORMATS } from '../bsp/signatures.js';
import { plainTitle } from '../text/tokens.js';
import { engineOf, QUAKE_3 } from './engines.js';
import { GameFiles } from './game-files.js';
import { isArtOf, isPack } from './layout.js';
import { findMaps, firstFormatIn, formatOf, type ListedMap, listMaps } from './maps.js';
import { baseShelves, shelfOf, shelvesAround, stackShelves } from './packs.js';

/** How many folders may lie between `maps` and a map. */
const MAP_DEPTH = 3;

/** @param what Says what was found, given the format of the first map. */
function sourceOf(
  home: Entry,
  maps: readonly ListedMap[],
  files: GameFiles,
  what: (format: string) => string,
): Source {
  const first = maps[0]!;
  const [game, games] = FORMATS[first.format];
  const author = plainTitle(first.arena?.get('author'));
  return {
    game,
    format: first.format,
    evidence: `${what(first.format)}, as in ${games}`,
    ...(maps.length === 1 && { title: first.title, ...(author && { author }) }),
    home,
    levels: maps.map((map) => ({
      id: map.id,
      title: map.title,
      path: map.path,
      load: async (context) => (await import('../level/load-map.js')).loadMap(map, files, context),
      patch: async (context) => (await import('../patch/index.js')).patchMap(map, files, context),
    })),
  };
}

/** Whatever else lies in the folder, a download say, is still searched. */
function coverage(root: Folder): (entry: Entry) => boolean {
  const maps = root.folder('maps');
  const isInMaps = ({ parent }: Entry): boolean =>
    parent !== undefined && (parent === maps || isInMaps(parent));
  return (entry) =>
    isArtOf(root, entry) ||
    (entry.kind === 'file' &&
      /\.(d3d)?bsp$|\.(map|mapinfo|waypoints)$/i.test(entry.name) &&
      isInMaps(entry));
}

/** Without a map, a folder is searched like any other, which says what is wrong with each file. */
async function mapsIn(root: Folder, found: Reporter, report: Reporter): Promise<ListedMap[]> {
  const maps = await findMaps(root, found);
  if (maps.length === 0) return [];
  for (const diagnostic of found.diagnostics) report.add(diagnostic);
  return listMaps(maps, root, report);
}

/** The maps of a folder whose packs hide one another in load order. */
export async function claimGameFolder(folder: Folder, report: Reporter): Promise<Source[]> {
  const found = new Reporter();
  const shelf = await shelfOf(folder, found);
  // The maps tell the engine, which says whether a loose file hides a packed one.
  const format = await firstFormatIn(stackShelves([shelf], QUAKE_3));
  if (!format) return [];
  const maps = await mapsIn(stackShelves([shelf], engineOf(format)), found, report);
  if (maps.length === 0) return [];
  const files = new GameFiles(async (late) => [shelf, ...(await baseShelves(folder, late))]);
  const what = (format: string) =>
    `a game folder of ${counted(shelf.packs.length, 'pack')} with ${format} maps`;
  const coversLoose = coverage(folder);
  const covers = (entry: Entry) => (entry.parent === folder && isPack(entry)) || coversLoose(entry);
  return [{ ...sourceOf(folder, maps, files, what), covers }];
}

/** A pack's own maps, with the art of any game that it lies in or beside. */
export async function claimPack(pack: Folder, report: Reporter): Promise<Source[]> {
  const maps = await mapsIn(pack.archive ? stackFolders([pack]) : pack, new Reporter(), report);
  if (maps.length === 0) return [];
  const files = new GameFiles((late) => shelvesAround(pack, late));
  const what = (format: string) =>
    `a pack of ${counted(maps.length, 'map')} with the signature ${format}`;
  return [{ ...sourceOf(pack, maps, files, what), covers: coverage(pack) }];
}

/** The folder that holds the map's `maps` folder, or else the map's own. */
function locate(file: TreeFile): { root: Folder; name: string } {
  let name = withoutExtension(file.name);
  let folder: Folder | undefined = file.parent;
  for (let depth = 0; depth < MAP_DEPTH && folder?.parent; depth++, folder = folder.parent) {
    if (foldName(folder.name) === 'maps') return { root: folder.parent, name };
    name = `${folder.name}/${name}`;
  }
  return { root: file.parent, name: withoutExtension(file.name) };
}

/** Loose maps with the same root share its scripts. */
const filesByRoot = new WeakMap<Folder, GameFiles>();

/** A map on its own, with whatever art lies around it. */
export async function claimMap(file: TreeFile, report: Reporter): Promise<Source> {
  const format = await formatOf(file);
  const { root, name } = locate(file);
  const files = filesByRoot.get(root) ?? new GameFiles((late) => shelvesAround(root, late));
  filesByRoot.set(root, files);
  const maps = await listMaps([{ file, name, path: file.name, format }], root, report);
  return sourceOf(file, maps, files, () => `a map with the signature ${format}`);
}
