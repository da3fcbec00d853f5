import { type Pixels, signedWordsOf } from '../pixels.js';
import { packPainted } from './painted.js';
import { type Blocks, type Checksum, packBytes } from './zlib-stream.js';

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

/** Each pixel is stored as four bytes; with three channels, the next overwrites the fourth. */
function copyRow(row: Int32Array, rows: DataView, start: number, channels: number): void {
  for (let x = 0; x < row.length; x++) rows.setInt32(start + x * channels, row[x]!, true);
}

function unfilteredRows(band: Pixels, channels: number): Uint8Array {
  const { width, height } = band;
  const words = signedWordsOf(band);
  const stride = width * channels + 1;
  const rows = new Uint8Array(stride * height + 1);
  const view = new DataView(rows.buffer);
  for (let y = 0; y < height; y++) {
    rows[y * stride] = 0;
    copyRow(words.subarray(y * width, (y + 1) * width), view, y * stride + 1, channels);
  }
  return rows.subarray(0, -1);
}

/** A band's PNG rows, packed. Pixel art repeats exactly, and packs best as it is. */
export function packTrueColor(band: Pixels, channels: 3 | 4, sum: Checksum): Blocks {
  return repeatsItself(signedWordsOf(band))
    ? [packBytes(unfilteredRows(band, channels), sum)]
    : packPainted(band, channels, sum);
}
