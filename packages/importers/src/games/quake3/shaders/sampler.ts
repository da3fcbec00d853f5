import { mix, type Pixels, signedWordsOf } from '@levelport/core';
import type { UvTransform } from './still.js';

/** Texture coordinates at the corners of equal cells, row by row. A cell is whole pixels wide. */
export type UvGrid = readonly (readonly (readonly [s: number, t: number])[])[];

/** Covers the image once. */
export const WHOLE_IMAGE: UvGrid = [0, 1].map((t) => [0, 1].map((s) => [s, t] as const));

export interface Texture {
  /** Of fewer than 2,048 texels a side. The default is white. */
  pixels?: Pixels;
  clamp?: boolean;
  transform: UvTransform;
}

const WHITE: Pixels = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };

/** One whole image, in the fixed point that coordinates are stepped in. */
const UNIT = 1 << 20;

/** For each texel from the one before the first to the one after the last, where it is stored. */
function wrapTable(size: number, stride: number, clamp: boolean): Int32Array {
  const table = new Int32Array(size + 2);
  for (let at = 0; at < size; at++) table[at + 1] = at * stride;
  table[0] = table[clamp ? 1 : size]!;
  table[size + 1] = table[clamp ? size : 1]!;
  return table;
}

/** Reads an image, filtered bilinearly, along the rows of a picture. */
export class Sampler {
  readonly #words: Int32Array;
  readonly #columns: Int32Array;
  readonly #rows: Int32Array;
  /** Takes the whole images off a coordinate that repeats. */
  readonly #mask: number;
  /** For each row of the grid, s and t of each corner in turn. */
  readonly #corners: Float64Array[];
  /** The same along the row of pixels in hand. */
  readonly #line: Int32Array;

  constructor({ pixels = WHITE, clamp = false, transform }: Texture, grid: UvGrid) {
    const [a, b, c, d, e, f] = transform;
    this.#words = signedWordsOf(pixels);
    this.#columns = wrapTable(pixels.width, 1, clamp);
    this.#rows = wrapTable(pixels.height, pixels.width, clamp);
    this.#mask = clamp ? -1 : UNIT - 1;
    this.#corners = grid.map((row) =>
      Float64Array.from(
        row.flatMap(([s, t]) => [(a * s + b * t + c) * UNIT, (d * s + e * t + f) * UNIT]),
      ),
    );
    this.#line = new Int32Array(this.#corners[0]!.length);
  }

  /** @param depth Of the row's middle, from 0 at the picture's top to 1. */
  sampleRow(texels: Int32Array, depth: number): void {
    const place = depth * (this.#corners.length - 1);
    const above = this.#corners[place | 0]!;
    const below = this.#corners[(place | 0) + 1]!;
    const line = this.#line;
    for (let at = 0; at < line.length; at++) {
      line[at] = above[at]! + (below[at]! - above[at]!) * (place - (place | 0));
    }
    const span = (texels.length / (line.length / 2 - 1)) | 0;
    for (let at = 0; at < line.length - 2; at += 2) this.#sampleCell(texels, at, span);
  }

  #sampleCell(texels: Int32Array, corner: number, span: number): void {
    const words = this.#words;
    const columns = this.#columns;
    const rows = this.#rows;
    const line = this.#line;
    const mask = this.#mask;
    const unit = UNIT | 0;
    const width = columns.length - 2;
    const height = rows.length - 2;
    const stepS = (((line[corner + 2]! - line[corner]!) | 0) / span) | 0;
    const stepT = (((line[corner + 3]! - line[corner + 1]!) | 0) / span) | 0;
    let s = (line[corner]! + (stepS >> 1)) | 0;
    let t = (line[corner + 1]! + (stepT >> 1)) | 0;
    for (let at = (corner >> 1) * span, end = at + span; at < end; at++) {
      // In 256ths of a texel, from the centre of the texel before the first.
      const x = ((Math.imul(Math.max(0, Math.min(unit, s & mask)), width) + 2048) >> 12) + 128;
      const y = ((Math.imul(Math.max(0, Math.min(unit, t & mask)), height) + 2048) >> 12) + 128;
      const left = columns[x >> 8]!;
      const right = columns[(x >> 8) + 1]!;
      const top = rows[y >> 8]!;
      const bottom = rows[(y >> 8) + 1]!;
      const upper = mix(words[top + left]!, words[top + right]!, x & 255);
      texels[at] = mix(upper, mix(words[bottom + left]!, words[bottom + right]!, x & 255), y & 255);
      s = (s + stepS) | 0;
      t = (t + stepT) | 0;
    }
  }
}
