import type { Place } from '../diagnostics.js';
import type { Color, Rect, Size } from '../level/types.js';
import { checkLimit } from '../limits.js';

/** Red, green, blue and straight alpha, a byte each, top row first. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** Starts at a multiple of four bytes in its buffer, so that `wordsOf` can view it. */
  readonly data: Uint8Array;
}

/** Channels from 0 to 255. */
export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

/** Transparent pixels. `place` is named if the size is beyond the limit. */
export function createPixels(width: number, height: number, place: Place = {}): Pixels {
  checkLimit('imagePixels', width * height, place);
  // A side that came of `Math.sqrt` or the like is boxed, and would slow every loop over pixels.
  return { width: width | 0, height: height | 0, data: new Uint8Array(width * height * 4) };
}

/** Pixels of one colour. */
export function plainPixels({ width, height }: Size, color: Color, place?: Place): Pixels {
  const pixels = createPixels(width, height, place);
  wordsOf(pixels).fill(packRgba(...parseColor(color)));
  return pixels;
}

/** A view with one number for each pixel, `0xAABBGGRR`. */
export function wordsOf({ data }: Pixels): Uint32Array {
  return new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
}

/** The same bits. Node boxes numbers from 2 ** 31 up until a loop is optimised, and never these. */
export function signedWordsOf({ data }: Pixels): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4);
}

export function packRgba(red: number, green: number, blue: number, alpha = 255): number {
  return (red | (green << 8) | (blue << 16) | (alpha << 24)) >>> 0;
}

export function parseColor(color: Color): Rgba {
  const channel = (index: number) =>
    Number.parseInt(color.slice(1 + 2 * index, 3 + 2 * index) || 'ff', 16);
  return [channel(0), channel(1), channel(2), channel(3)];
}

export function formatColor(red: number, green: number, blue: number, alpha = 255): Color {
  const channels = alpha === 255 ? [red, green, blue] : [red, green, blue, alpha];
  const digits = (value: number) =>
    Math.round(Math.min(255, Math.max(0, value || 0)))
      .toString(16)
      .padStart(2, '0');
  return `#${channels.map(digits).join('')}`;
}

/** A copy with each colour changed, as `signedWordsOf` has it. `change` runs once for a run of one colour. */
export function mapPixels(from: Pixels, change: (word: number) => number): Pixels {
  const pixels = createPixels(from.width, from.height);
  const [source, target] = [signedWordsOf(from), signedWordsOf(pixels)];
  for (let at = 0; at < source.length; at++) {
    target[at] = at > 0 && source[at] === source[at - 1] ? target[at - 1]! : change(source[at]!);
  }
  return pixels;
}

export function isOpaque(pixels: Pixels): boolean {
  const words = signedWordsOf(pixels);
  for (let start = 0; start < words.length; start += 1024) {
    if (sharedBits(words, start, Math.min(words.length, start + 1024)) >> 24 !== -1) return false;
  }
  return true;
}

function sharedBits(words: Int32Array, start: number, end: number): number {
  let [bits, at] = [-1, start];
  for (; at + 3 < end; at += 4)
    bits &= words[at]! & words[at + 1]! & words[at + 2]! & words[at + 3]!;
  while (at < end) bits &= words[at++]!;
  return bits;
}

/** Copies a rectangle to (x, y) without blending. What lies outside either image is skipped. */
export function copyPixels(from: Pixels, rect: Rect, to: Pixels, x: number, y: number): void {
  const left = Math.max(0, -rect.x, -x);
  const right = Math.min(rect.width, from.width - rect.x, to.width - x);
  const bottom = Math.min(rect.height, from.height - rect.y, to.height - y);
  if (right <= left) return;
  for (let row = Math.max(0, -rect.y, -y); row < bottom; row++) {
    const start = ((rect.y + row) * from.width + rect.x + left) * 4;
    const line = from.data.subarray(start, start + (right - left) * 4);
    to.data.set(line, ((y + row) * to.width + x + left) * 4);
  }
}

/** Copies a whole image to (x, y), without blending. */
export function pastePixels(from: Pixels, to: Pixels, x: number, y: number): void {
  copyPixels(from, { x: 0, y: 0, width: from.width, height: from.height }, to, x, y);
}

export function cropPixels(from: Pixels, rect: Rect): Pixels {
  const cropped = createPixels(rect.width, rect.height);
  copyPixels(from, rect, cropped, 0, 0);
  return cropped;
}
