import type { DiskObserver, Entry, Folder, Reporter } from '@levelport/core';
import { openArchive } from '../containers/index.js';
import { isBystander } from './bystanders.js';
import { type Input, openInput } from './open-path.js';

const MOST_WRAPPERS = 3;

/** The folders that stand alone one inside another, beside nothing but a readme or the like. */
function wrappedIn(folder: Folder, depth = 0): Folder[] {
  const [inner, ...others] = folder.folders().filter(({ name }) => name !== '__MACOSX');
  const isWrapper =
    others.length === 0 &&
    folder.files().every((file) => isBystander(file) || file.name.startsWith('.'));
  return inner && isWrapper && depth < MOST_WRAPPERS ? [inner, ...wrappedIn(inner, depth + 1)] : [];
}

/** Opens what was given with `--assets`. An archive becomes a folder, and what it wraps counts too. */
export async function openAssets(
  assets: readonly Input[],
  report: Reporter,
  observer?: DiskObserver,
): Promise<Entry[]> {
  const opened: Entry[] = [];
  for (const input of assets) {
    const entry = await openInput(input, observer);
    const asset = (entry.kind === 'file' && (await openArchive(entry, report))) || entry;
    opened.push(asset, ...(asset.kind === 'folder' ? wrappedIn(asset) : []));
  }
  return opened;
}
