// A map's .aas holds the bots' routes, and the game takes it only for a map of the same checksum.
import { hasSignature, type Reporter, type TreeFile } from '@levelport/core';
import { md4 } from './md4.js';

const CHECKSUM_AT = 8;
/** By version. The later one scrambles its header. */
const MASKS = new Map([
  [4, 0],
  [5, 0x65ee7700],
]);

export const checksumOf = (map: Uint8Array) => md4(map).reduce((sum, word) => sum ^ word);

/** A copy of the first of the files that fits the map, made to fit the patched one. */
export async function mendBotFile(
  candidates: readonly TreeFile[],
  map: Uint8Array,
  patched: Uint8Array,
  report: Reporter,
): Promise<Uint8Array | undefined> {
  if (candidates.length === 0) return undefined;
  const checksum = checksumOf(map);
  for (const file of candidates) {
    const bytes = Uint8Array.from(
      (await report.salvageAsync('It is passed over.', () => file.read())) ?? [],
    );
    if (bytes.length < CHECKSUM_AT + 4 || !hasSignature(bytes, 'EAAS')) continue;
    const view = new DataView(bytes.buffer);
    const mask = MASKS.get(view.getInt32(4, true));
    if (mask === undefined || (view.getInt32(CHECKSUM_AT, true) ^ mask) !== checksum) continue;
    view.setInt32(CHECKSUM_AT, checksumOf(patched) ^ mask, true);
    return bytes;
  }
  const message =
    "This file of bots' routes does not fit the original map either, so it is left as it is.";
  report.warn(
    'file-skipped',
    message,
    { file: candidates[0]!.location, offset: CHECKSUM_AT },
    'Make a new one with bspc.',
  );
  return undefined;
}
