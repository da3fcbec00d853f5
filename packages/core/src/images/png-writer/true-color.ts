import { type Pixels, signedWordsOf } from '../pixels.js';
import { packPainted } from './painted.js';
import { packTiledArt } from './tiled-art.js';
import type { Blocks, Checksum } from './zlib-stream.js';

const SAMPLE_COUNT = 4;
/** About as far as deflate looks back. */
const SAMPLE_PIXELS = 8192;
const SLOT_BITS = 12;

/** Looking for repeats is slow, and pays only where this share of the detail has come before. */
const LEAST_REPEATED = 0.5;

/** Whether most series of a few colours come again, as in pixel art or tiles. */
function repeatsItself(words: Int32Array): boolean {
  const seen = new Int32Array(1 << SLOT_BITS);
  const stride = Math.max(SAMPLE_PIXELS, Math.ceil(words.length / SAMPLE_COUNT));
  let series = 0;
  let count = 0;
  let repeated = 0;
  for (let start = 1; start < words.length; start += stride) {
    const first = start + ((stride - SAMPLE_PIXELS) >> 1);
    for (let at = first, end = Math.min(words.length, first + SAMPLE_PIXELS); at < end; at++) {
      if (words[at] === words[at - 1]) continue;
      // Each colour is shifted out of this after six more.
      series = (series << 5) ^ Math.imul(words[at]!, 0x297a2d39);
      count++;
      if (seen[series >>> (32 - SLOT_BITS)] === series) repeated++;
      seen[series >>> (32 - SLOT_BITS)] = series;
    }
  }
  return repeated > LEAST_REPEATED * count;
}

/** A band's PNG rows, packed. */
export function packTrueColor(band: Pixels, channels: 3 | 4, sum: Checksum): Blocks {
  return repeatsItself(signedWordsOf(band))
    ? [packTiledArt(band, channels, sum)]
    : packPainted(band, channels, sum);
}
