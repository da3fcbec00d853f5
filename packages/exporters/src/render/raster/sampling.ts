import { mix } from '@levelport/core';
import type { Mapping } from './mapping.js';
import type { Mip, Texture } from './texture.js';

/** Perspective and the mip level are worked out once for this many pixels. */
const STRETCH = 8;
const FLAT_STRETCH = 64;

/** Some neighbouring pixels of one row. `right` is exclusive. */
export interface Run {
  y: number;
  left: number;
  right: number;
}

/** The stretch at hand: u and v at its first pixel, then their steps from pixel to pixel. */
const stretch = new Float64Array(4);

/** Writes an image's colours along a run into `row`, blended between texels, and in perspective between mips. */
export function sampleRun(
  row: Int32Array,
  { y, left, right }: Run,
  texture: Texture,
  mapping: Mapping,
  clamp: boolean,
): void {
  const { u, v, overW } = mapping;
  const coarsest = texture.length - 1;
  const length = mapping.isFlat ? FLAT_STRETCH : STRETCH;
  for (let from = left; from < right; from += length) {
    const to = Math.min(right, from + length);
    const last = to - 1;
    const firstW = 1 / overW.at(from, y);
    const lastW = 1 / overW.at(last, y);
    stretch[0] = u.at(from, y) * firstW;
    stretch[1] = v.at(from, y) * firstW;
    stretch[2] = (u.at(last, y) * lastW - stretch[0]) / Math.max(1, last - from);
    stretch[3] = (v.at(last, y) * lastW - stretch[1]) / Math.max(1, last - from);
    if (mapping.isFlat) {
      const level = coarsest === 0 ? 0 : Math.min(coarsest, mapping.flatLevel(texture[0]!));
      sampleStretch(row, from, to, texture[level]!, clamp, 256);
      continue;
    }
    const detail = coarsest === 0 ? 0 : mapping.detailAt((from + last) >> 1, y, texture[0]!);
    const steps = (Math.max(0, Math.min(coarsest, detail)) * 256) | 0;
    const level = steps >> 8;
    const share = steps & 255;
    // A mip that would hardly count is not read.
    if (share < 232) sampleStretch(row, from, to, texture[level]!, clamp, 256);
    if (share >= 24)
      sampleStretch(row, from, to, texture[level + 1]!, clamp, share < 232 ? share : 256);
  }
}

/**
 * Texel coordinates are in 4096ths here. The numbers are written out because a bundle makes variables
 * of a module's constants, which slows this loop by a third.
 * @param share Out of 256: how much of the new colour is mixed into what the row holds.
 */
function sampleStretch(
  row: Int32Array,
  from: number,
  to: number,
  { width, height, texels }: Mip,
  clamp: boolean,
  share: number,
): void {
  const across = width << 12;
  const down = height << 12;
  // Counted from the centre of the first texel. Whole repeats are taken off, to keep them small.
  let x = ((stretch[0]! - (clamp ? 0 : Math.floor(stretch[0]!))) * across - 2048) | 0;
  let y = ((stretch[1]! - (clamp ? 0 : Math.floor(stretch[1]!))) * down - 2048) | 0;
  const stepX = (((stretch[2]! * across) | 0) % across) | 0;
  const stepY = (((stretch[3]! * down) | 0) % down) | 0;
  const lastX = clamp ? across - 4096 : across - 1;
  const lastY = clamp ? down - 4096 : down - 1;
  for (let at = from; at < to; at++, x = (x + stepX) | 0, y = (y + stepY) | 0) {
    let inX = x;
    let inY = y;
    if (x < 0 || x > lastX || y < 0 || y > lastY) {
      if (!clamp) {
        x += x < 0 ? across : x > lastX ? -across : 0;
        y += y < 0 ? down : y > lastY ? -down : 0;
      }
      inX = Math.max(0, Math.min(lastX, x));
      inY = Math.max(0, Math.min(lastY, y));
    }
    const west = inX >> 12;
    const east = west + 1 === width ? 0 : west + 1;
    const north = Math.imul(inY >> 12, width);
    const south = north + width === texels.length ? 0 : north + width;
    const texel = between(
      texels[north + west]!,
      texels[north + east]!,
      texels[south + west]!,
      texels[south + east]!,
      (inX >> 4) & 255,
      (inY >> 4) & 255,
    );
    row[at] = share === 256 ? texel : mix(row[at]!, texel, share);
  }
}

/** The colour at a point among four texels, two channels to a multiplication. Shares are out of 256. */
function between(a: number, b: number, c: number, d: number, across: number, down: number): number {
  const lanes = 0x00ff00ff;
  const ofD = (across * down + 128) >> 8;
  const ofB = across - ofD;
  const ofC = down - ofD;
  const ofA = 256 - across - ofC;
  const { imul } = Math;
  const redBlue =
    imul(a & lanes, ofA) + imul(b & lanes, ofB) + imul(c & lanes, ofC) + imul(d & lanes, ofD);
  const greenAlpha =
    imul((a >> 8) & lanes, ofA) +
    imul((b >> 8) & lanes, ofB) +
    imul((c >> 8) & lanes, ofC) +
    imul((d >> 8) & lanes, ofD);
  return (((redBlue + 0x00800080) >> 8) & lanes) | ((greenAlpha + 0x00800080) & ~lanes);
}
