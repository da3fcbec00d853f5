import { mix } from '@levelport/core';
import type { Mapping } from './mapping.js';
import type { Mip, Texture } from './texture.js';

const { floor, max, min } = Math;

/** Perspective and the mip level are worked out once for this many pixels. */
const STRETCH = 8;

/** Texel coordinates are whole numbers of 4096ths. */
const FRACTION = 12;
const ONE = 1 << FRACTION;

/** Some neighbouring pixels of one row. `right` is exclusive. */
export interface Run {
  y: number;
  left: number;
  right: number;
}

/** The stretch at hand: u and v at its first pixel, then their steps from pixel to pixel. */
const stretch = new Float64Array(4);

/** Writes an image's colours along a run into `row`, blended between texels and between mips. */
export function sampleRun(
  row: Int32Array,
  { y, left, right }: Run,
  texture: Texture,
  mapping: Mapping,
  clamp: boolean,
): void {
  const { u, v, overW } = mapping;
  const coarsest = texture.length - 1;
  for (let from = left; from < right; from += STRETCH) {
    const to = min(right, from + STRETCH);
    const last = to - 1;
    const firstW = 1 / overW.at(from, y);
    const lastW = 1 / overW.at(last, y);
    stretch[0] = u.at(from, y) * firstW;
    stretch[1] = v.at(from, y) * firstW;
    stretch[2] = (u.at(last, y) * lastW - stretch[0]) / max(1, last - from);
    stretch[3] = (v.at(last, y) * lastW - stretch[1]) / max(1, last - from);
    const detail = coarsest === 0 ? 0 : mapping.detailAt((from + last) >> 1, y, texture[0]!);
    const steps = (max(0, min(coarsest, detail)) * 256) | 0;
    const level = steps >> 8;
    const share = steps & 255;
    // A mip that would hardly count is not read.
    if (share < 232) sampleStretch(row, from, to, texture[level]!, clamp, 256);
    if (share >= 24)
      sampleStretch(row, from, to, texture[level + 1]!, clamp, share < 232 ? share : 256);
  }
}

/** @param share Out of 256: how much of the new colour is mixed into what the row holds. */
function sampleStretch(
  row: Int32Array,
  from: number,
  to: number,
  { width, height, texels }: Mip,
  clamp: boolean,
  share: number,
): void {
  const across = width << FRACTION;
  const down = height << FRACTION;
  // Counted from the centre of the first texel. Whole repeats are taken off, to keep them small.
  let x = ((stretch[0]! - (clamp ? 0 : floor(stretch[0]!))) * across - ONE / 2) | 0;
  let y = ((stretch[1]! - (clamp ? 0 : floor(stretch[1]!))) * down - ONE / 2) | 0;
  const stepX = ((stretch[2]! * across) | 0) % across;
  const stepY = ((stretch[3]! * down) | 0) % down;
  for (let at = from; at < to; at++, x = (x + stepX) | 0, y = (y + stepY) | 0) {
    if (!clamp) {
      x += x < 0 ? across : x >= across ? -across : 0;
      y += y < 0 ? down : y >= down ? -down : 0;
    }
    const inX = clamp ? max(0, min(across - ONE, x)) : x;
    const inY = clamp ? max(0, min(down - ONE, y)) : y;
    const west = inX >> FRACTION;
    const east = west + 1 === width ? 0 : west + 1;
    const north = (inY >> FRACTION) * width;
    const south = north + width === texels.length ? 0 : north + width;
    const shareX = (inX >> (FRACTION - 8)) & 255;
    const texel = mix(
      mix(texels[north + west]!, texels[north + east]!, shareX),
      mix(texels[south + west]!, texels[south + east]!, shareX),
      (inY >> (FRACTION - 8)) & 255,
    );
    row[at] = share === 256 ? texel : mix(row[at]!, texel, share);
  }
}
