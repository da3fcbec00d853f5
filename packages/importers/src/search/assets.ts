import type { DiskObserver, Entry, Reporter } from '@levelport/core';
import { openArchive } from '../containers/index.js';
import { type Input, openInput } from './open-path.js';

/** Opens what was given with `--assets`. An archive becomes a folder. */
export async function openAssets(
  assets: readonly Input[],
  report: Reporter,
  observer?: DiskObserver,
): Promise<Entry[]> {
  const opened: Entry[] = [];
  for (const asset of assets) {
    const entry = await openInput(asset, observer);
    opened.push((entry.kind === 'file' && (await openArchive(entry, report))) || entry);
  }
  return opened;
}
