import type { Material } from '@levelport/core';
import { mix } from '@levelport/core';
import type { Run } from './sampling.js';

const OPAQUE = 0xff << 24;

/** For each channel and each amount of light, what the channel is multiplied by, in 65536ths. */
export function lightTable(tint: readonly number[], ambient: number): Int32Array {
  const table = new Int32Array(4 * 256);
  for (let channel = 0; channel < 4; channel++) {
    const least = channel < 3 ? ambient : 0;
    const full = (tint[channel]! / 255) * 65536;
    for (let light = 0; light < 256; light++) {
      table[channel * 256 + light] = ((least + (light / 255) * (1 - least)) * full) | 0;
    }
  }
  return table;
}

/**
 * Multiplies colours by their light, into the row of `to` that begins at `start`.
 * @param givenAlpha In the top byte. With 0, alpha is multiplied too.
 */
export function applyLight(
  row: Int32Array,
  light: Int32Array,
  { left, right }: Run,
  table: Int32Array,
  to: Int32Array,
  start: number,
  givenAlpha: number,
): void {
  const { imul } = Math;
  for (let x = left; x < right; x++) {
    const color = row[x]!;
    const lit = light[x]!;
    const red = (imul(color & 255, table[lit & 255]!) + 0x8000) >> 16;
    const green = (imul((color >> 8) & 255, table[256 + ((lit >> 8) & 255)]!) + 0x8000) >> 16;
    const blue = (imul((color >> 16) & 255, table[512 + ((lit >> 16) & 255)]!) + 0x8000) >> 16;
    const alpha =
      givenAlpha || ((imul(color >>> 24, table[768 + (lit >>> 24)]!) + 0x8000) >> 16) << 24;
    to[(start + x) | 0] = red | (green << 8) | (blue << 16) | alpha;
  }
}

/** Keeps the alpha of `under`: what is added has no body of its own. */
export function added(under: number, over: number): number {
  const red = Math.min(0xff, (under & 0xff) + (over & 0xff));
  const green = Math.min(0xff00, (under & 0xff00) + (over & 0xff00));
  const blue = Math.min(0xff0000, (under & 0xff0000) + (over & 0xff0000));
  return red | green | blue | (under & OPAQUE);
}

function multiplied(under: number, over: number): number {
  let result = under & OPAQUE;
  for (let shift = 0; shift < 24; shift += 8) {
    result |= ((((under >> shift) & 255) * ((over >> shift) & 255) + 127) / 255) << shift;
  }
  return result;
}

/** A surface's colour over the one that is already there. */
export function blended(blend: Material['blend'], under: number, over: number): number {
  if (blend === 'add') return added(under, over);
  if (blend === 'multiply') return multiplied(under, over);
  const alpha = (over >> 24) & 255;
  return blend === 'blend' ? mix(under, over | OPAQUE, alpha + (alpha >> 7)) : over | OPAQUE;
}
