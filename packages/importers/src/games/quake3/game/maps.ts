import {
  attemptAsync,
  compareText,
  type Folder,
  foldName,
  LevelportError,
  mapLimited,
  type Reporter,
  type TreeFile,
  UniqueNames,
  withoutExtension,
} from '@levelport/core';
import { hasExtension } from '../../../shared/files.js';
import { openEntityLump, readMapBytes } from '../bsp/open-map.js';
import { type FormatName, identify, refuse, SIGNATURE_BYTES } from '../bsp/signatures.js';
import { decodeEntityLump, isWorldspawn } from '../text/blocks.js';
import { plainTitle } from '../text/tokens.js';
import { type Arena, Arenas } from './arenas.js';

/** A packed map must be unpacked for its title, which other threads can do side by side. */
const MAPS_OPENED_AT_ONCE = 4;

export interface FoundMap {
  file: TreeFile;
  /** Below `maps/` and without the extension, as the game calls it: `mp/ctf_illimiran`. */
  name: string;
  /** Within its source. */
  path: string;
  format: FormatName;
}

export interface ListedMap extends FoundMap {
  id: string;
  title: string;
  arena?: Arena;
}

/** Refuses a file that is no importable map. */
export async function formatOf(file: TreeFile): Promise<FormatName> {
  let signature = identify(await file.readRange(0, SIGNATURE_BYTES), file.name);
  if (signature?.kind === 'zstandard') signature = identify(await readMapBytes(file), file.name);
  if (signature?.kind === 'known') return signature.format;
  throw refuse(signature, file.location);
}

const mapFilesIn = (root: Folder) =>
  [...(root.folder('maps')?.walk() ?? [])].filter(([, { name }]) =>
    hasExtension(name, '.bsp', '.d3dbsp'),
  );

export async function firstFormatIn(root: Folder): Promise<FormatName | undefined> {
  for (const [, file] of mapFilesIn(root)) {
    const format = await attemptAsync(() => formatOf(file));
    if (format) return format;
  }
  return undefined;
}

/** The importable maps below `maps/`, by name. The others are named in `report`. */
export async function findMaps(root: Folder, report: Reporter): Promise<FoundMap[]> {
  const maps: FoundMap[] = [];
  for (const [path, file] of mapFilesIn(root)) {
    try {
      const format = await formatOf(file);
      maps.push({ file, name: withoutExtension(path), path: `maps/${path}`, format });
    } catch (error) {
      if (!(error instanceof LevelportError)) throw error;
      report.add(error.toDiagnostic(error.code === 'unsupported-format' ? 'warning' : 'error'));
    }
  }
  return maps.sort((a, b) => compareText(foldName(a.name), foldName(b.name)));
}

/** Damage is passed over here, since loading the map tells of it. Another game's map is refused. */
async function ownTitle(file: TreeFile): Promise<string | undefined> {
  try {
    const blocks = await decodeEntityLump(await openEntityLump(file), file.encoding);
    return plainTitle(blocks.find(isWorldspawn)?.values.get('message'));
  } catch (error) {
    if (error instanceof LevelportError && error.code !== 'unsupported-format') return undefined;
    throw error;
  }
}

/** @param root Where the arena files are. */
export async function listMaps(
  maps: readonly FoundMap[],
  root: Folder,
  report: Reporter,
): Promise<ListedMap[]> {
  const arenas = await Arenas.read(root, report);
  const ids = new UniqueNames();
  const listed: ListedMap[] = [];
  const untitled: ListedMap[] = [];
  for (const map of maps) {
    const id = ids.take(withoutExtension(map.file.name));
    const arena = await arenas.find(map.file, map.name);
    const title = plainTitle(arena?.get('longname') ?? arena?.get('title'));
    listed.push({ ...map, id, title: title ?? id, arena });
    if (!title) untitled.push(listed.at(-1)!);
  }
  await mapLimited(untitled, MAPS_OPENED_AT_ONCE, async (map) => {
    map.title = (await ownTitle(map.file)) ?? map.id;
    // Most of a game's maps will be loaded much later, or never.
    if (maps.length > 1) map.file.cache.delete(map.file.contents);
  });
  return listed;
}
