// No game takes pictures or sounds back, so one that was edited is an error.
import { type BlobKey, type Blobs, type Folder, isSameBytes, type TreeFile } from '@levelport/core';
import { SIDECAR_FOLDER } from '@levelport/core/formats/tiled';
import { digestOf, digestsWritten } from './ledger.js';
import { UNDO_HINT } from './leftovers.js';
import type { PatchContext } from './patcher.js';

export async function isSameBlob(key: BlobKey, isImage: boolean, before: Blobs, after: Blobs) {
  const isFile = !isImage || before.picture(key).file;
  if (isFile && isSameBytes(await before.bytes(key), await after.bytes(key))) return true;
  if (!isImage) return false;
  const [was, is] = [await before.pixels(key), await after.pixels(key)];
  // An editor may drop the colour of what is transparent.
  const isSameByte = (byte: number, at: number) =>
    byte === is.data[at] || (at % 4 < 3 && was.data[at | 3] === 0);
  if (was.width !== is.width || was.height !== is.height) return false;
  return isSameBytes(was.data, is.data) || was.data.every(isSameByte);
}

/** @param isLikeOriginal Whether a file that no ledger vouches for can be held against the original. */
export async function reportEditedArt(
  { original, edited, report }: PatchContext,
  folder: Folder,
  isLikeOriginal: boolean,
): Promise<void> {
  const digests = await digestsWritten(folder);
  const isSuspect = async (path: string, file: TreeFile) =>
    digests.has(path) ? digests.get(path) !== (await digestOf(file)) : isLikeOriginal;
  const { images, attachments } = edited.level;
  for (const key of [...Object.keys(images), ...attachments.map(({ file }) => file)]) {
    const path = folder.file(key) ? key : `${SIDECAR_FOLDER}/${key}`;
    const file = folder.file(path);
    if (!file || !original.blobs.has(key) || !(await isSuspect(path, file))) continue;
    if (await isSameBlob(key, key in images, original.blobs, edited.blobs)) continue;
    const message = 'This differs from the original, and art and sounds cannot be patched.';
    const place = { file: file.location };
    report.add({ severity: 'error', code: 'cannot-patch', message, hint: UNDO_HINT, place });
  }
}
