import {
  boundsOf,
  cornersOf,
  DEGREE,
  intersectionOf,
  type Pixels,
  type Rect,
  type Vec2,
  wordsOf,
} from '@levelport/core';
import type { Bitmap, Stamp } from './stamp.js';

const { ceil, floor, max, min } = Math;

/** From this width on, copying a row at once beats copying its pixels. */
const WIDE_ROW = 48;

/**
 * Lays one `0xAABBGGRR` pixel over another. Tiled keeps an image's colours multiplied by their alpha
 * and rounded to bytes, and the same is done here so that the two agree to the last bit.
 */
function blend(over: number, under: number, opacity: number): number {
  const alpha = over >>> 24;
  const rest = ((under >>> 24) / 255) * (1 - (alpha * opacity) / 255);
  const total = (alpha * opacity) / 255 + rest;
  let word = (total * 255 + 0.5) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const product = ((over >>> shift) & 255) * alpha;
    const own = (product + (product >> 8) + 128) >> 8;
    word |= ((own * opacity + ((under >>> shift) & 255) * rest) / total + 0.5) << shift;
  }
  return word;
}

/** One band of a picture, drawn on in the whole picture's coordinates and only within `clip`. */
export class Surface {
  readonly clip: Rect;
  /** Of what is drawn next, from 0 to 1. */
  opacity = 1;
  readonly #words: Uint32Array;

  /** @param top The band's first row in the picture. */
  constructor(
    private readonly band: Pixels,
    private readonly top: number,
    clip: Rect,
  ) {
    this.clip = intersectionOf(clip, { x: 0, y: top, width: band.width, height: band.height });
    this.#words = wordsOf(band);
  }

  fill(word: number): void {
    const { x, y, width, height } = this.clip;
    for (let row = y; row < y + height; row++) {
      const start = (row - this.top) * this.band.width + x;
      this.#words.fill(word, start, start + width);
    }
  }

  /** Fills `box`, whose edges are whole pixels, with the stamp. */
  draw(stamp: Stamp, box: Rect): void {
    const { clip, opacity } = this;
    const left = max(box.x, clip.x);
    const top = max(box.y, clip.y);
    const width = min(box.x + box.width, clip.x + clip.width) - left;
    const bottom = min(box.y + box.height, clip.y + clip.height);
    if (!(width > 0 && bottom > top)) return;
    if (box.width > stamp.pixels.width || box.height > stamp.pixels.height) {
      this.drawTurned(stamp, box, [box.x, box.y], 0);
      return;
    }
    const { words: source, opaque } = stamp.bitmap(box.width, box.height);
    const target = this.#words;
    for (let y = top; y < bottom; y++) {
      let from = (y - box.y) * box.width + left - box.x;
      let to = (y - this.top) * this.band.width + left;
      if (opaque && opacity === 1 && width >= WIDE_ROW) {
        target.set(source.subarray(from, from + width), to);
        continue;
      }
      for (const end = to + width; to < end; to++) {
        const word = source[from++]!;
        const alpha = word >>> 24;
        if (alpha === 255 && opacity === 1) target[to] = word;
        else if (alpha > 0) target[to] = blend(word, target[to]!, opacity);
      }
    }
  }

  /** Fills `box`, turned clockwise about `pivot`, taking the nearest of the stamp's pixels. */
  drawTurned(stamp: Stamp, box: Rect, [pivotX, pivotY]: Vec2, degrees: number): void {
    const [cos, sin] = [Math.cos(degrees * DEGREE), Math.sin(degrees * DEGREE)];
    const corners = cornersOf(box).map(([x, y]): Vec2 => {
      const [dx, dy] = [x - pivotX, y - pivotY];
      return [pivotX + dx * cos - dy * sin, pivotY + dx * sin + dy * cos];
    });
    const area = intersectionOf(boundsOf(corners), this.clip);
    if (!(area.width > 0 && area.height > 0)) return;
    const { words: source, width, height } = bitmapFor(stamp, box);
    const target = this.#words;
    for (let y = floor(area.y); y < area.y + area.height; y++) {
      for (let x = floor(area.x); x < area.x + area.width; x++) {
        const dx = x + 0.5 - pivotX;
        const dy = y + 0.5 - pivotY;
        const u = ((pivotX + dx * cos + dy * sin - box.x) * width) / box.width;
        const v = ((pivotY - dx * sin + dy * cos - box.y) * height) / box.height;
        if (!(u >= 0 && u < width && v >= 0 && v < height)) continue;
        const word = source[floor(v) * width + floor(u)]!;
        const to = (y - this.top) * this.band.width + x;
        if (word >>> 24 === 255 && this.opacity === 1) target[to] = word;
        else if (word >>> 24 > 0) target[to] = blend(word, target[to]!, this.opacity);
      }
    }
  }
}

function bitmapFor(stamp: Stamp, box: Rect): Bitmap {
  const { width, height } = stamp.pixels;
  return stamp.bitmap(min(width, ceil(box.width)), min(height, ceil(box.height)));
}
