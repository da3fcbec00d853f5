import { deflateRawSync, constants as zlib } from 'node:zlib';
import { type Pixels, wordsOf } from '../pixels.js';
import type { Part } from './zlib-stream.js';

const FILTER_SUB = 1;
const FILTER_AVERAGE = 3;
const SAMPLE_PIXELS = 8192;

/** Pixel art repeats exactly, and packs best as it is. */
export const PLAIN = { level: 5 };
/** Painted art packs best as differences from its neighbours, in which only runs repeat. */
const FILTERED = { level: 1, strategy: zlib.Z_RLE };

function rowsOf(band: Pixels, channels: number, filtered: boolean, spare?: ArrayBufferLike) {
  const { width, height } = band;
  const words = wordsOf(band);
  const length = (width * channels + 1) * height;
  // Each pixel is stored as four bytes; with three channels, the next overwrites the fourth.
  const rows =
    spare && spare.byteLength > length ? new Uint8Array(spare) : new Uint8Array(length + 1);
  const view = new DataView(rows.buffer);
  for (let y = 0, from = 0, to = 0; y < height; y++) {
    rows[to++] = filtered ? (y === 0 ? FILTER_SUB : FILTER_AVERAGE) : 0;
    const end = from + width;
    if (!filtered && channels === 4) {
      rows.set(band.data.subarray(from * 4, end * 4), to);
      to += width * 4;
      from = end;
    }
    if (!filtered) for (; from < end; to += channels) view.setInt32(to, words[from++]!, true);
    for (let left = 0; from < end; from++, to += channels) {
      // The mean and the difference are worked out for all four bytes at once.
      const word = words[from]! | 0;
      const above = y === 0 ? left : words[from - width]! | 0;
      const mean = ((left & above) + (((left ^ above) >>> 1) & 0x7f7f7f7f)) | 0;
      const difference =
        ((word | 0x80808080) - (mean & 0x7f7f7f7f)) ^ ((word ^ ~mean) & 0x80808080);
      view.setInt32(to, difference, true);
      left = word;
    }
  }
  return rows.subarray(0, length);
}

/** A band's PNG rows, filtered or not, whichever packs a few rows from its middle better. */
export function trueColorPart(band: Pixels, channels: 3 | 4, spare?: ArrayBufferLike): Part {
  const { width } = band;
  const height = Math.min(band.height, Math.max(3, Math.floor(SAMPLE_PIXELS / width)));
  const start = ((band.height - height) >> 1) * width * 4;
  const sample = { width, height, data: band.data.subarray(start, start + height * width * 4) };
  const filtered =
    deflateRawSync(rowsOf(sample, channels, true), FILTERED).length <
    deflateRawSync(rowsOf(sample, channels, false), PLAIN).length;
  return { bytes: rowsOf(band, channels, filtered, spare), options: filtered ? FILTERED : PLAIN };
}
