import {
  type Entry,
  entryKey,
  extensionOf,
  foldName,
  type Reporter,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import { SIDECAR_FILE, SIDECAR_FOLDER, SIDECAR_FORMAT } from '@levelport/core/formats/tiled';
import type { Source } from '../../importer.js';
import { readJson } from './read/document.js';
import { readWorld } from './read/world.js';
import { readSidecarOutline } from './restore/read-sidecar.js';

export async function worldSource(file: TreeFile): Promise<Source> {
  const members = await readWorld(file);
  const addresses = new Set(members.map((member) => member.file && entryKey(member.file)));
  const id = withoutExtension(file.name);
  return {
    game: 'tiled',
    format: 'world',
    evidence: 'a Tiled world',
    home: file,
    covers: (entry) => addresses.has(entryKey(entry)),
    levels: [
      {
        id,
        title: id,
        load: async (context) => (await import('./load.js')).loadWorld(file, members, context),
      },
    ],
  };
}

const isOwn = ({ name }: Entry) =>
  [SIDECAR_FILE, SIDECAR_FOLDER, 'attachments'].includes(foldName(name)) ||
  ['.tmx', '.tmj', '.world'].includes(extensionOf(name));

/**
 * A folder that levelport exported, as the level that it was.
 * @param named A file of it that the user pointed at. One map among several stands for itself alone.
 */
export async function exportedSource(
  file: TreeFile,
  report: Reporter,
  named?: TreeFile,
): Promise<Source | undefined> {
  const outline = await report.salvageAsync('The maps are read as ordinary Tiled maps.', async () =>
    readSidecarOutline(await readJson(file)),
  );
  if (!outline) return undefined;
  const { id, title, author, game, wholeFiles, fields } = outline;
  const isWhole = ({ name }: TreeFile) =>
    extensionOf(name) === '.tiled-project' ||
    [file.name, ...wholeFiles].some((whole) => foldName(whole) === foldName(name));
  if (named && !isWhole(named)) return undefined;
  return {
    game,
    format: SIDECAR_FORMAT,
    evidence: `Tiled maps with the ${file.name} of their export`,
    title,
    author,
    home: file.parent,
    covers: (entry) => isOwn(entry) && file.parent.named(entry.name).includes(entry),
    levels: [
      {
        id,
        title,
        load: async (context) =>
          (await import('./restore/level.js')).restoreLevel(file.parent, fields, context),
      },
    ],
  };
}
