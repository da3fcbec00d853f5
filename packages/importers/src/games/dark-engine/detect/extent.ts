import type { Entry, Folder } from '@levelport/core';
import { hasExtension } from '../../../shared/files.js';
import { isLevelFile } from './missions.js';

const RESOURCE_FOLDERS = new Set(
  `fam obj mesh snd snd2 strings intrface iface books bitmap motions movies cutscenes subtitles
   dbmods scripts sq_scripts env fonts pal editor res saves material`.split(/\s+/),
);
const MISSION_FILE = /\.(mis|cow|gam|sav|vbr|crf|osm)$|^fminfo\.xml$/i;

/** Names that a folder of downloads would hardly have. */
const TELLING_NAMES =
  'fm.ini fminfo.xml mod.ini fam strings intrface books snd2 dbmods sq_scripts'.split(' ');

/** Whether the folder of some levels was made for them, and so all in it is about them. */
export const isMissionsOwn = (root: Folder) =>
  root.archive !== undefined || TELLING_NAMES.some((name) => root.named(name).length > 0);

/** The folder or archive may be a game's, or full of downloads, so only what a mission has is taken. */
export function belongsToMission(root: Folder, entry: Entry): boolean {
  if (entry.parent !== root) return false;
  if (entry.kind === 'folder') return RESOURCE_FOLDERS.has(entry.name.toLowerCase());
  return MISSION_FILE.test(entry.name);
}

/** A folder with levels of its own, or with other folders, is more than a wrapper. */
const wraps = (outer: Folder, inner: Folder) =>
  outer.folders().every((other) => other === inner || other.name === '__MACOSX') &&
  !outer.files().some(isLevelFile);

/** The archive that holds a mission in wrapper folders, and the way from there to its root. */
export function findWrapper(root: Folder): { home: Folder; wrapper: string } {
  let [home, wrapper] = [root, ''];
  while (home.archive && home.parent && wraps(home.parent, home)) {
    [home, wrapper] = [home.parent, `${home.name}/${wrapper}`];
  }
  return home.parent ? { home: root, wrapper: '' } : { home, wrapper };
}

function holdsOtherLevels(folder: Folder, root: Folder): boolean {
  if (folder === root) return false;
  return (
    folder.files().some(isLevelFile) ||
    folder.folders().some((inner) => holdsOtherLevels(inner, root))
  );
}

const isPaper = ({ name }: Entry) =>
  hasExtension(name, ...'.txt .rtf .htm .html .pdf .doc .ini .xml .jpg .png'.split(' '));

/** The mission's folder, then those around it that came with it and may hold its readme. */
export function foldersOfDownload(root: Folder): Folder[] {
  const folders = [root];
  if (!root.archive) {
    // On disk nothing shows where a download ends, so the folder above must hold nothing else.
    const outer = root.parent;
    return outer?.files().every(isPaper) && wraps(outer, root) ? [root, outer] : folders;
  }
  for (let outer = root.parent; outer && !holdsOtherLevels(outer, root); outer = outer.parent) {
    folders.push(outer);
  }
  return folders;
}
