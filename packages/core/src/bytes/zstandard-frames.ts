import type { Place } from '../diagnostics.js';
import { checkLimit } from '../limits.js';
import { ByteReader } from './reader.js';

const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const RUN_BLOCK = 1;

/** The most that Zstandard's own program takes without being told. */
const LARGEST_WINDOW = 2 ** 27;
/** The decoder moves its whole window for each block. This much takes it a few seconds. */
const MOST_BYTES_MOVED = 2 ** 35;

/** The bytes of history that a frame asks the decoder to keep. */
function readWindowSize(reader: ByteReader, descriptor: number): number {
  const window = descriptor & 0x20 ? undefined : reader.u8();
  reader.skip([0, 1, 2, 4][descriptor & 3]!);
  const sizeBytes = reader.bytes([window === undefined ? 1 : 0, 2, 4, 8][descriptor >> 6]!);
  if (window === undefined) return 256 + sizeBytes.reduceRight((sum, byte) => sum * 256 + byte, 0);
  return 2 ** (10 + (window >> 3)) * (1 + (window & 7) / 8);
}

/** Refuses a stream whose headers alone would cost the decoder vast memory or time. */
export function checkZstandardFrames(packed: Uint8Array, place: Place): void {
  const reader = new ByteReader(packed, { structure: 'Zstandard frame', ...place });
  let moved = 0;
  while (reader.remaining > 0) {
    const magic = reader.u32();
    if (magic >>> 4 === SKIPPABLE_MAGIC) {
      reader.skip(reader.u32());
      continue;
    }
    if (magic !== FRAME_MAGIC) reader.fail('a Zstandard frame', 'other bytes', reader.offset - 4);
    const descriptor = reader.u8();
    const window = readWindowSize(reader, descriptor);
    checkLimit('fileBytes', window, place, LARGEST_WINDOW);
    for (let header = 0; (header & 1) === 0; moved += window) {
      header = reader.u24();
      reader.skip(((header >> 1) & 3) === RUN_BLOCK ? 1 : header >> 3);
    }
    if (descriptor & 4) reader.skip(4);
  }
  checkLimit('fileBytes', moved, place, MOST_BYTES_MOVED);
}
