import type { DiskObserver, Entry, Reporter } from '@levelport/core';
import { openArchive } from '../containers/index.js';
import { openPath } from './open-path.js';

/** Opens what was given with `--assets`. An archive becomes a folder. */
export async function openAssets(
  assets: readonly (string | Entry)[],
  report: Reporter,
  observer?: DiskObserver,
): Promise<Entry[]> {
  const opened: Entry[] = [];
  for (const asset of assets) {
    const entry = typeof asset === 'string' ? await openPath(asset, observer) : asset;
    opened.push((entry.kind === 'file' && (await openArchive(entry, report))) || entry);
  }
  return opened;
}
