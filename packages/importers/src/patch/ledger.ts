// What `convert` has noted of the files that it wrote.
import {
  attemptAsync,
  decodeAs,
  type Folder,
  host,
  LEDGER_FOLDER,
  parseRecord,
  type TreeFile,
} from '@levelport/core';
import { filesWithExtension } from '../shared/files.js';

/** An export lies this far below its output folder at most, unless its source lay deep itself. */
const MOST_LEVELS_UP = 8;

/** By their paths from the export's folder, the digests of its files as levelport wrote them. */
export async function digestsWritten(start: Folder): Promise<Map<string, string>> {
  const digests = new Map<string, string>();
  let [folder, below]: [Folder | undefined, string] = [start, ''];
  for (let up = 0; folder && up < MOST_LEVELS_UP && digests.size === 0; up++) {
    const records = await attemptAsync(async () => folder!.folder(LEDGER_FOLDER)?.files());
    for (const file of records ?? []) {
      for (const { path, digest } of parseRecord(decodeAs(await file.read(), 'utf-8'))?.files ?? [])
        if (path.startsWith(below)) digests.set(path.slice(below.length), digest);
    }
    [folder, below] = [folder.parent, `${folder.name}/${below}`];
  }
  return digests;
}

export const digestOf = async (file: TreeFile) => host.digest('sha1', await file.read());

/** Whether an export is still as it was written, with no map added. Without a ledger, none is. */
export async function isUntouched(folder: Folder): Promise<boolean> {
  const digests = await digestsWritten(folder);
  const maps = filesWithExtension(folder, '.tmx', '.tmj', '.world', '.json');
  if (digests.size === 0 || maps.some(({ name }) => !digests.has(name))) return false;
  for (const [path, digest] of digests) {
    const file = folder.file(path);
    if (!file || (await digestOf(file)) !== digest) return false;
  }
  return true;
}
