import { type Entry, extensionOf, type Folder, type TreeFile } from '@levelport/core';
import { isInArchive } from '../../shared/files.js';

const RESOURCE_FOLDERS = new Set(
  `fam obj mesh snd snd2 strings intrface iface books bitmap motions movies cutscenes subtitles
   dbmods scripts sq_scripts env fonts pal editor res saves`.split(/\s+/),
);
const MISSION_FILE = /\.(mis|cow|gam|sav|vbr|crf|osm)$/i;
const ARCHIVES = new Set(['.zip', '.7z', '.rar', '.pk4']);

export const hasArchiveName = ({ name }: TreeFile) => ARCHIVES.has(extensionOf(name));

/**
 * Whether an entry belongs to the mission in `root`. In an archive all but further archives does.
 * On disk the folder may be a game's, or full of downloads, so only what a mission has is taken.
 */
export function belongsToMission(root: Folder, entry: Entry): boolean {
  if (entry.parent !== root) return false;
  if (isInArchive(root)) return entry.kind === 'folder' || !hasArchiveName(entry);
  if (entry.kind === 'folder') return RESOURCE_FOLDERS.has(entry.name.toLowerCase());
  return MISSION_FILE.test(entry.name);
}

/** The archive that holds a mission in wrapper folders, and the way from there to its root. */
export function findWrapper(root: Folder): { home: Folder; wrapper: string } {
  let [home, wrapper] = [root, ''];
  while (isInArchive(home) && home.parent) {
    if (home.parent.folders().some((other) => other !== home && other.name !== '__MACOSX')) break;
    [home, wrapper] = [home.parent, `${home.name}/${wrapper}`];
  }
  return home.parent ? { home: root, wrapper: '' } : { home, wrapper };
}
