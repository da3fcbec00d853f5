// Painted art packs best as differences from its neighbours, in which only runs repeat. Finding
// those a pixel at a time, and not byte by byte, is several times as fast as zlib.
import { type Pixels, signedWordsOf } from '../pixels.js';
import { BlockWriter, lengthSymbolOf, SYMBOL_COUNT } from './block.js';
import { codesFor } from './huffman.js';
import type { Checksum } from './zlib-stream.js';

const FILTER_SUB = 1;
const FILTER_AVERAGE = 3;

/** In pixels. At four bytes each, they stay within deflate's longest match. */
const LONGEST_RUN = 64;

/** The codes are chosen by one row in this many. */
const SAMPLE_STEP = 15;
const PIECE_BYTES = 2 ** 16;

/** Each byte less the mean of those to its left and above it, worked out for all four at once. */
function difference(pixel: number, left: number, upper: number): number {
  const mean = ((left & upper) + (((left ^ upper) >> 1) & 0x7f7f7f7f)) | 0;
  const lowBits = ((pixel | ~0x7f7f7f7f) - (mean & 0x7f7f7f7f)) | 0;
  return lowBits ^ ((pixel ^ ~mean) & ~0x7f7f7f7f);
}

/** A row, and the one above it. */
function rowsAt(words: Int32Array, width: number, y: number): [Int32Array, Int32Array] {
  const row = words.subarray(y * width, (y + 1) * width);
  if (y > 0) return [row, words.subarray((y - 1) * width, y * width)];
  // The row above a band is out of reach. With each left neighbour there, the mean is that neighbour.
  const shifted = new Int32Array(width);
  shifted.set(row.subarray(0, -1), 1);
  return [row, shifted];
}

/** How many pixels from `x` on do not differ from their means. */
function runAt(row: Int32Array, above: Int32Array, x: number): number {
  const end = Math.min(row.length, x + LONGEST_RUN);
  let left = row[x - 1]!;
  let at = x;
  while (at < end && row[at] === left && above[at] === left) at++;
  for (; at < end && difference(row[at]!, left, above[at]!) === 0; at++) left = row[at]!;
  return at - x;
}

function countSymbols(row: Int32Array, above: Int32Array, channels: number, counts: Int32Array) {
  for (let x = 1; x < row.length; ) {
    const bytes = difference(row[x]!, row[x - 1]!, above[x]!);
    for (let byte = 0; byte < channels; byte++) counts[(bytes >> (8 * byte)) & 255]!++;
    x++;
    for (let run = bytes === 0 ? runAt(row, above, x) : 0; run > 1; run = runAt(row, above, x)) {
      counts[lengthSymbolOf(run * channels)]!++;
      x += run;
    }
  }
}

/** One deflate block of filtered rows, whose only matches reach back by one pixel. */
class PaintedBlock extends BlockWriter {
  constructor(
    codes: Int32Array,
    private readonly channels: number,
    private readonly sum: Checksum,
    width: number,
  ) {
    // The one distance has a code of one bit.
    super(codes, new Int32Array(channels).fill(1, -1), PIECE_BYTES + 6 * width);
  }

  addRow(filter: number, row: Int32Array, above: Int32Array): void {
    this.putSymbol(filter);
    this.sum.addByte(filter);
    for (let x = 0; x < row.length; ) {
      x = this.addPixels(row, above, x);
      if (x < row.length) x = this.addRuns(row, above, x);
    }
  }

  /** Spells pixels out, up to the end or to where a run may follow. */
  private addPixels(row: Int32Array, above: Int32Array, start: number): number {
    const { codes, channels, view, sum } = this;
    let { length, bits, bitCount } = this;
    let { low, high } = sum;
    let left = start > 0 ? row[start - 1]! : 0;
    let x = start;
    while (x < row.length) {
      const pixel = row[x]!;
      const bytes = difference(pixel, left, above[x++]!);
      const red = codes[bytes & 255]!;
      const green = codes[(bytes >> 8) & 255]!;
      const blue = codes[(bytes >> 16) & 255]!;
      bits |= (red >> 8) << bitCount;
      bitCount = (bitCount + (red & 255)) | 0;
      bits |= (green >> 8) << bitCount;
      bitCount = (bitCount + (green & 255)) | 0;
      view.setInt32(length, bits, true);
      length = (length + (bitCount >> 3)) | 0;
      bits = (bits >> (bitCount & ~7)) | ((blue >> 8) << (bitCount & 7));
      bitCount = ((bitCount & 7) + (blue & 255)) | 0;
      low = (low + (bytes & 255)) | 0;
      high = (high + low) | 0;
      low = (low + ((bytes >> 8) & 255)) | 0;
      high = (high + low) | 0;
      low = (low + ((bytes >> 16) & 255)) | 0;
      high = (high + low) | 0;
      if (channels === 4) {
        const alpha = codes[(bytes >> 24) & 255]!;
        bits |= (alpha >> 8) << bitCount;
        bitCount = (bitCount + (alpha & 255)) | 0;
        low = (low + ((bytes >> 24) & 255)) | 0;
        high = (high + low) | 0;
      }
      view.setInt32(length, bits, true);
      length = (length + (bitCount >> 3)) | 0;
      bits >>= bitCount & ~7;
      bitCount &= 7;
      left = pixel;
      if (bytes === 0) break;
      // No pixel adds enough to pass 31 bits from here.
      if (high > 2 ** 28) {
        low %= 65521;
        high %= 65521;
      }
    }
    this.length = length;
    this.bits = bits;
    this.bitCount = bitCount;
    sum.set(low, high);
    return x;
  }

  /** Repeats the zeros of the pixel before, for as long as they go on. */
  private addRuns(row: Int32Array, above: Int32Array, start: number): number {
    const { channels, sum } = this;
    let x = start;
    for (let run = runAt(row, above, x); run > 1; run = runAt(row, above, x)) {
      const length = run * channels;
      this.putMatch(length, channels);
      sum.set(sum.low, sum.high + length * sum.low);
      x += run;
    }
    return x;
  }
}

/** A band's PNG rows, filtered and packed. */
export function packPainted(band: Pixels, channels: number, sum: Checksum): Uint8Array[] {
  const { width, height } = band;
  const words = signedWordsOf(band);
  const counts = new Int32Array(SYMBOL_COUNT);
  for (let y = height - 1; y >= 0; y -= SAMPLE_STEP)
    countSymbols(...rowsAt(words, width, y), channels, counts);
  const block = new PaintedBlock(codesFor(counts), channels, sum, width);
  const pieces: Uint8Array[] = [];
  for (let y = 0; y < height; y++) {
    block.addRow(y === 0 ? FILTER_SUB : FILTER_AVERAGE, ...rowsAt(words, width, y));
    if (block.length >= PIECE_BYTES) pieces.push(block.take());
  }
  return [...pieces, block.end()];
}
