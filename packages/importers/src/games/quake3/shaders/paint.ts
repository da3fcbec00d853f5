// Runs a shader's stages as the graphics card would, for pictures that no single file holds.
import { createPixels, type Pixels, type Size, signedWordsOf } from '@levelport/core';
import { replaces } from './reduce.js';
import { Sampler, type Texture, type UvGrid } from './sampler.js';
import type { Stage } from './script.js';
import type { Tint } from './still.js';

/** A stage with its image decoded. Without `pixels` it is all of the colour `tint`. */
export interface Layer extends Texture, Pick<Stage, 'blend' | 'alphaFunc'> {
  tint: Tint;
}

/**
 * Each blend factor as a sum, so that one loop serves all of them: a constant, and multiples of the
 * new colour, the old colour and the new alpha. The screen's own alpha is always 1.
 */
const FACTORS = new Map<string, readonly [number, number, number, number]>([
  ['zero', [0, 0, 0, 0]],
  ['one_minus_dst_alpha', [0, 0, 0, 0]],
  ['src_color', [0, 1, 0, 0]],
  ['one_minus_src_color', [255, -1, 0, 0]],
  ['dst_color', [0, 0, 1, 0]],
  ['one_minus_dst_color', [255, 0, -1, 0]],
  ['src_alpha', [0, 0, 0, 1]],
  ['one_minus_src_alpha', [255, 0, 0, -1]],
]);
const ONE = [255, 0, 0, 0] as const;

/** The least and the most alpha that each test lets through. */
const ALPHA_TESTS = new Map<string, readonly [number, number]>([
  ['gt0', [1, 255]],
  ['ge128', [128, 255]],
  ['lt128', [0, 127]],
]);

const OPAQUE = 0xff000000 | 0;

/** Whole numbers only: the tint is in 256ths. */
function blendingOf({ tint, blend, alphaFunc = '' }: Layer) {
  const [leastAlpha, mostAlpha] = ALPHA_TESTS.get(alphaFunc) ?? [0, 255];
  return {
    tint: Int32Array.from(tint, (channel) => channel * 256 + 0.5),
    factors: Int32Array.from(blend.flatMap((name) => FACTORS.get(name) ?? ONE)),
    leastAlpha,
    mostAlpha,
  };
}

function blendRow(row: Int32Array, texels: Int32Array, blending: ReturnType<typeof blendingOf>) {
  const { tint, factors: f, leastAlpha, mostAlpha } = blending;
  const [fresh0 = 0, freshByFresh = 0, freshByOld = 0, freshByAlpha = 0] = f;
  const [old0 = 0, oldByFresh = 0, oldByOld = 0, oldByAlpha = 0] = f.subarray(4);
  for (let at = 0; at < row.length; at++) {
    const texel = texels[at]!;
    const alpha = Math.imul(texel >>> 24, tint[3]!) >> 8;
    if (alpha < leastAlpha || alpha > mostAlpha) continue;
    const under = row[at]!;
    const freshShare = (fresh0 + Math.imul(freshByAlpha, alpha)) | 0;
    const oldShare = (old0 + Math.imul(oldByAlpha, alpha)) | 0;
    let color = 0xff << 24;
    for (let shift = 0; shift < 24; shift += 8) {
      const fresh = Math.imul((texel >> shift) & 255, tint[shift >> 3]!) >> 8;
      const old = (under >> shift) & 255;
      const sum =
        Math.imul(fresh, freshShare + Math.imul(freshByFresh, fresh) + Math.imul(freshByOld, old)) +
        Math.imul(old, oldShare + Math.imul(oldByFresh, fresh) + Math.imul(oldByOld, old));
      // Times 257 and shifted by 16 divides by 255.
      color |= Math.min(255, (Math.imul(sum, 257) + 0x8000) >> 16) << shift;
    }
    row[at] = color;
  }
}

function copyRow(row: Int32Array, texels: Int32Array): void {
  for (let at = 0; at < row.length; at++) row[at] = texels[at]! | OPAQUE;
}

/** As the first stage of nearly every shader does. */
const showsAsItIs = (layer: Layer) =>
  replaces(layer) && layer.tint.slice(0, 3).every((channel) => channel === 1);

/**
 * A picture of the layers, one over the other.
 * @param under What is there before the first layer, at the same size. The default is black.
 */
export function paintLayers(
  size: Size,
  grid: UvGrid,
  layers: readonly Layer[],
  under?: Pixels,
): Pixels {
  const pixels = createPixels(size.width, size.height);
  const { width, height } = pixels;
  const target = signedWordsOf(pixels);
  if (under) pixels.data.set(under.data);
  else target.fill(OPAQUE);
  const texels = new Int32Array(width);
  for (const layer of layers) {
    const [sampler, blending] = [new Sampler(layer, grid), blendingOf(layer)];
    const drawRow = showsAsItIs(layer) ? copyRow : blendRow;
    for (let y = 0; y < height; y++) {
      sampler.sampleRow(texels, (y + 0.5) / height);
      drawRow(target.subarray(y * width, (y + 1) * width), texels, blending);
    }
  }
  return pixels;
}
