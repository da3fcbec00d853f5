// Painted art packs best as differences from its neighbours, in which only runs repeat. Finding
// those a pixel at a time, and not byte by byte, is several times as fast as zlib. See RFC 1951.
import { type Pixels, signedWordsOf } from '../pixels.js';
import { codesFor, reversed } from './huffman.js';
import type { Checksum } from './zlib-stream.js';

const FILTER_SUB = 1;
const FILTER_AVERAGE = 3;

const END_OF_BLOCK = 256;
const SYMBOL_COUNT = 286;
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** In pixels. At four bytes each, they stay within deflate's longest match. */
const LONGEST_RUN = 64;

/** The codes are chosen by one row in this many. */
const SAMPLE_STEP = 7;
const PIECE_BYTES = 2 ** 16;

/** A match's length is a symbol, and this many of its lowest bits. */
const extraBitsOf = (length: number) => Math.max(0, 29 - Math.clz32(length - 3));

function symbolOf(length: number): number {
  const extra = extraBitsOf(length);
  return END_OF_BLOCK + 1 + 4 * extra + ((length - 3) >> extra);
}

/** Each byte less the mean of those to its left and above it, worked out for all four at once. */
function filterRow(row: Int32Array, above: Int32Array, differences: Int32Array): void {
  const highBits = 0x80808080 | 0;
  for (let x = 0, left = 0; x < row.length; x++) {
    const pixel = row[x]!;
    const upper = above[x]!;
    const mean = ((left & upper) + (((left ^ upper) >> 1) & ~highBits)) | 0;
    const lowBits = ((pixel | highBits) - (mean & ~highBits)) | 0;
    differences[x] = lowBits ^ ((pixel ^ ~mean) & highBits);
    left = pixel;
  }
}

function filterRowAt(words: Int32Array, y: number, differences: Int32Array): void {
  const width = differences.length;
  const row = words.subarray(y * width, (y + 1) * width);
  if (y > 0) return filterRow(row, words.subarray((y - 1) * width, y * width), differences);
  // The row above a band is out of reach. With each left neighbour there, the mean is that neighbour.
  const shifted = new Int32Array(width);
  shifted.set(row.subarray(0, -1), 1);
  filterRow(row, shifted, differences);
}

/** How many pixels from `x` on are like the one before. */
function runAt(row: Int32Array, x: number): number {
  if (x === 0 || row[x] !== row[x - 1]) return 0;
  const before = row[x - 1];
  const end = Math.min(row.length, x + LONGEST_RUN);
  let at = x;
  while (at < end && row[at] === before) at++;
  return at - x;
}

function countSymbols(row: Int32Array, channels: number, counts: Int32Array): void {
  for (let x = 0; x < row.length; ) {
    const run = runAt(row, x);
    if (run > 1) counts[symbolOf(run * channels)]!++;
    else for (let byte = 0; byte < channels; byte++) counts[(row[x]! >> (8 * byte)) & 255]!++;
    x += Math.max(1, run);
  }
}

/** One deflate block of filtered rows, whose only matches reach back by one pixel. */
class BlockWriter {
  private readonly view: DataView;
  /** Whole bytes that are written, and the bits that are left over. */
  length = 0;
  private bits = 0;
  private bitCount = 0;

  constructor(
    private readonly codes: Int32Array,
    private readonly channels: number,
    width: number,
  ) {
    this.view = new DataView(new ArrayBuffer(PIECE_BYTES + 6 * width + 256));
  }

  begin(): void {
    this.put(0b100, 3);
    this.put(SYMBOL_COUNT - 257, 5);
    this.put(this.channels - 1, 5);
    this.put(LENGTH_ORDER.length - 4, 4);
    // Each length is spelt in four bits, with no repeats.
    for (const length of LENGTH_ORDER) this.put(length < 16 ? 4 : 0, 3);
    for (const code of this.codes) this.put(reversed(code & 255, 4), 4);
    for (let distance = 1; distance <= this.channels; distance++)
      this.put(reversed(distance === this.channels ? 1 : 0, 4), 4);
  }

  addRow(filter: number, row: Int32Array, sum: Checksum): void {
    const { codes, channels, view } = this;
    this.putSymbol(filter);
    let { length, bits, bitCount } = this;
    let low = sum.low + filter;
    let high = sum.high + low;
    for (let x = 0; x < row.length; ) {
      const pixel = row[x]!;
      const red = pixel & 255;
      const green = (pixel >> 8) & 255;
      const blue = (pixel >> 16) & 255;
      const alpha = channels === 4 ? pixel >>> 24 : 0;
      const total = (red + green + blue + alpha) | 0;
      const weighed = (Math.imul(channels, total) - green - (blue << 1) - 3 * alpha) | 0;
      const run = runAt(row, x);
      let first = 0;
      let second = 0;
      if (run > 1) {
        const extra = extraBitsOf(run * channels);
        first = codes[symbolOf(run * channels)]!;
        // The one bit more is the distance.
        second = (((run * channels - 3) & ((1 << extra) - 1)) << 8) | (extra + 1);
        high =
          (high + run * (channels * low + weighed) + channels * total * ((run * (run - 1)) >> 1)) |
          0;
        low = (low + run * total) | 0;
        x += run;
      } else {
        bits |= (codes[red]! >> 8) << bitCount;
        bitCount += codes[red]! & 255;
        bits |= (codes[green]! >> 8) << bitCount;
        bitCount += codes[green]! & 255;
        view.setInt32(length, bits, true);
        length = (length + (bitCount >> 3)) | 0;
        bits >>= bitCount & ~7;
        bitCount &= 7;
        first = codes[blue]!;
        second = channels === 4 ? codes[alpha]! : 0;
        high = (high + Math.imul(channels, low) + weighed) | 0;
        low = (low + total) | 0;
        x++;
      }
      bits |= (first >> 8) << bitCount;
      bitCount += first & 255;
      bits |= (second >> 8) << bitCount;
      bitCount += second & 255;
      view.setInt32(length, bits, true);
      length = (length + (bitCount >> 3)) | 0;
      bits >>= bitCount & ~7;
      bitCount &= 7;
      // No step adds enough to pass 31 bits from here.
      if (high > 2 ** 28) {
        low %= 65521;
        high %= 65521;
      }
    }
    this.length = length;
    this.bits = bits;
    this.bitCount = bitCount;
    sum.set(low, high);
  }

  /** An empty stored block follows, which ends on a whole byte. */
  end(): void {
    this.putSymbol(END_OF_BLOCK);
    this.put(0, 3);
    this.put(0, -this.bitCount & 7);
    this.put(0, 16);
    this.put(0xffff, 16);
  }

  /** Hands over the whole bytes, and makes room for more. */
  take(): Uint8Array {
    const bytes = new Uint8Array(this.view.buffer.slice(0, this.length));
    this.length = 0;
    return bytes;
  }

  private putSymbol(symbol: number): void {
    this.put(this.codes[symbol]! >> 8, this.codes[symbol]! & 255);
  }

  private put(value: number, count: number): void {
    const bits = this.bits | (value << this.bitCount);
    const bitCount = this.bitCount + count;
    this.view.setInt32(this.length, bits, true);
    this.length += bitCount >> 3;
    this.bits = bits >> (bitCount & ~7);
    this.bitCount = bitCount & 7;
  }
}

/** A band's PNG rows, filtered and packed. */
export function packPainted(band: Pixels, channels: number, sum: Checksum): Uint8Array[] {
  const { width, height } = band;
  const words = signedWordsOf(band);
  const row = new Int32Array(width);
  const counts = new Int32Array(SYMBOL_COUNT);
  for (let y = height - 1; y >= 0; y -= SAMPLE_STEP) {
    filterRowAt(words, y, row);
    countSymbols(row, channels, counts);
  }
  const block = new BlockWriter(codesFor(counts), channels, width);
  const pieces: Uint8Array[] = [];
  block.begin();
  for (let y = 0; y < height; y++) {
    filterRowAt(words, y, row);
    block.addRow(y === 0 ? FILTER_SUB : FILTER_AVERAGE, row, sum);
    if (block.length >= PIECE_BYTES) pieces.push(block.take());
  }
  block.end();
  return [...pieces, block.take()];
}
