import {
  inflate,
  inflateAside,
  LevelportError,
  type Place,
  unpackZstandard,
} from '@levelport/core';
import type { ZipEntry } from './directory.js';

export const STORED = 0;
export const DEFLATE = 8;
const ZSTANDARD = 93;
/** Shrink, implode, Deflate64, bzip2, LZMA, xz and PPMd. */
const LEFT_TO_7_ZIP = new Set([1, 6, 9, 12, 14, 95, 98]);

const WORTH_A_THREAD_BYTES = 2 ** 20;

export const isEncrypted = ({ flags }: ZipEntry) => (flags & 1) !== 0;

/** The result's size and checksum are for the caller to check. */
export async function unpack(packed: Uint8Array, entry: ZipEntry, place: Place) {
  const { method, size } = entry;
  if (method === STORED || size === 0) return packed.subarray(0, size);
  if (method === DEFLATE && size >= WORTH_A_THREAD_BYTES) return inflateAside(packed, size, place);
  if (method === DEFLATE) return inflate(packed, 'deflate', size, place);
  if (method === ZSTANDARD) return unpackZstandard(packed, place, size);
  if (LEFT_TO_7_ZIP.has(method)) {
    return (await import('./rare-methods.js')).unpackWith7Zip(packed, entry, place);
  }
  throw new LevelportError(
    'unsupported-format',
    `This member is packed with zip method ${method}${method <= 5 ? ' (reduce)' : ''}, which levelport does not read.`,
    place,
    'Unpack the archive with another program, and point levelport at the folder.',
  );
}
