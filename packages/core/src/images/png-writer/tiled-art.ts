// Tiles and pixel art repeat exactly, and pack best unfiltered. Their repeats are of whole pixels,
// and looking for them pixel by pixel is several times as fast as a browser's zlib in JavaScript.
import { type Pixels, signedWordsOf } from '../pixels.js';
import { BlockWriter, distanceSymbolOf, lengthSymbolOf, SYMBOL_COUNT } from './block.js';
import { codesFor } from './huffman.js';
import type { Checksum } from './zlib-stream.js';

const FILTER_NONE = 0;
const DISTANCE_COUNT = 30;
const FARTHEST_BYTES = 2 ** 15 - 1;
const LONGEST_BYTES = 258;

/** The search ends after this many places, or with a match of this many pixels. */
const MOST_TRIES = 8;
const LONG_ENOUGH = 64;
const LONGEST_REMEMBERED = 8;
/** In pixels: of RGBA, twice the longest match. */
const LONGEST_FAR = 129;
const NOWHERE = -FARTHEST_BYTES;

function hashOf(pixel: number): number {
  return Math.imul(pixel, 0x9e3779b1 | 0) >>> 18;
}

function hashOfThree(words: Int32Array, at: number): number {
  const two = Math.imul(words[at]!, 0x297a2d39) ^ words[at + 1]!;
  return hashOf(Math.imul(two, 0x297a2d39) ^ words[at + 2]!);
}

/** Finds, row by row, what has come before. */
class Matcher {
  /** A byte as it is, or a match: its distance times 512, plus its length. */
  tokens = new Int32Array(2 ** 16);
  count = 0;
  /** By hash, where a colour was last, and where a series of three was. */
  private readonly lastAlike = new Int32Array(2 ** 14).fill(NOWHERE);
  private readonly lastSeries = new Int32Array(2 ** 14).fill(NOWHERE);
  /** For each recent pixel, where its series was before. */
  private readonly earlier = new Int32Array(2 ** 14);
  /** In pixels, with room for the byte that starts each row. */
  private readonly reach: number;
  /** Where the match that was last found starts. */
  private from = 0;

  constructor(
    private readonly words: Int32Array,
    private readonly width: number,
    private readonly channels: number,
  ) {
    this.reach = ((FARTHEST_BYTES * width) / (width * channels + 1) - 1) | 0;
  }

  addRow(start: number): void {
    const { words, width, channels } = this;
    if (this.count + channels * width >= this.tokens.length) {
      const more = new Int32Array(2 * this.tokens.length + channels * width);
      more.set(this.tokens);
      this.tokens = more;
    }
    this.tokens[this.count++] = FILTER_NONE;
    for (let at = start, end = start + width; at < end; ) {
      const length = this.findMatch(at, end);
      if (length === 0) {
        for (let byte = 0; byte < channels; byte++)
          this.tokens[this.count++] = (words[at]! >> (8 * byte)) & 255;
      } else {
        const rowsUp = ((start + width - 1 - this.from) / width) | 0;
        this.addMatch(length * channels, (at - this.from) * channels + rowsUp);
      }
      const next = at + Math.max(1, length);
      // The middle of a long match is known from where it came, and a run of one colour finds itself.
      const isLong = length > LONGEST_REMEMBERED;
      if (isLong && this.from !== at - 1) this.remember(at, at + 2, end);
      this.remember(isLong ? next - 3 : at, next, end);
      at = next;
    }
  }

  /** The length of the longest match within one row, or 0. */
  private findMatch(at: number, end: number): number {
    const { words, earlier, reach } = this;
    const most = end - at;
    let length = this.extend(this.lastAlike[hashOf(words[at]!)]!, at, most, 0);
    let other = most > 2 ? this.lastSeries[hashOfThree(words, at)]! : NOWHERE;
    const enough = Math.min(most, LONG_ENOUGH);
    for (let tries = 0; tries < MOST_TRIES && length < enough && at - other <= reach; tries++) {
      length = this.extend(other, at, most, length);
      other = earlier[other & (earlier.length - 1)]!;
    }
    return length;
  }

  /** Takes the match at `from` if it is longer than the best so far. */
  private extend(from: number, at: number, most: number, best: number): number {
    const { words, width } = this;
    if (at - from > this.reach || words[from + best] !== words[at + best]) return best;
    const left = width - (from % width);
    // A far match costs more bits than a run, so it stops now and then to let one start.
    const end = from === at - 1 && left > 1 ? most : Math.min(most, left, LONGEST_FAR);
    let length = 0;
    while (length < end && words[from + length] === words[at + length]) length++;
    if (length <= best) return best;
    this.from = from;
    return length;
  }

  private addMatch(bytes: number, distance: number): void {
    while (bytes > 0) {
      // No part may be shorter than three bytes.
      const part = bytes > LONGEST_BYTES ? Math.min(LONGEST_BYTES, bytes - 3) : bytes;
      this.tokens[this.count++] = (distance << 9) | part;
      bytes -= part;
    }
  }

  /** The colours within a match are not noted: its series lead there. */
  private remember(first: number, next: number, rowEnd: number): void {
    const { words, lastAlike, lastSeries, earlier } = this;
    lastAlike[hashOf(words[first]!)] = first;
    lastAlike[hashOf(words[next - 1]!)] = next - 1;
    for (let at = first, end = Math.min(next, rowEnd - 2); at < end; at++) {
      const hash = hashOfThree(words, at);
      earlier[at & (earlier.length - 1)] = lastSeries[hash]!;
      lastSeries[hash] = at;
    }
  }
}

function writeTokens(tokens: Int32Array): Uint8Array {
  const symbols = new Int32Array(SYMBOL_COUNT);
  const distances = new Int32Array(DISTANCE_COUNT);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    symbols[token < 256 ? token : lengthSymbolOf(token & 511)]!++;
    if (token >= 256) distances[distanceSymbolOf(token >> 9)]!++;
  }
  const block = new BlockWriter(codesFor(symbols), codesFor(distances), 6 * tokens.length);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    if (token < 256) block.putSymbol(token);
    else block.putMatch(token & 511, token >> 9);
  }
  return block.end();
}

/** A band's PNG rows, unfiltered and packed. */
export function packTiledArt(band: Pixels, channels: number, sum: Checksum): Uint8Array {
  const words = signedWordsOf(band);
  const matcher = new Matcher(words, band.width, channels);
  for (let start = 0; start < words.length; start += band.width) {
    matcher.addRow(start);
    sum.addByte(FILTER_NONE);
    sum.addPixels(words.subarray(start, start + band.width), channels);
  }
  return writeTokens(matcher.tokens.subarray(0, matcher.count));
}
