// Runs a shader's stages as the graphics card would, for pictures that no single file holds.
import { createPixels, mix, type Pixels, type Size } from '@levelport/core';
import type { Stage } from './script.js';
import type { Tint, UvTransform } from './still.js';

/** A stage with its image decoded. Without `pixels` it is all of the colour `tint`. */
export interface Layer extends Pick<Stage, 'blend' | 'clamp' | 'alphaFunc'> {
  pixels?: Pixels;
  tint: Tint;
  transform: UvTransform;
}

/**
 * Each blend factor as a sum, so that one loop serves all of them: a constant, and multiples of the
 * new colour, the old colour and the new alpha. The screen's own alpha is always 1.
 */
const FACTORS = new Map<string, readonly [number, number, number, number]>([
  ['zero', [0, 0, 0, 0]],
  ['one_minus_dst_alpha', [0, 0, 0, 0]],
  ['src_color', [0, 1, 0, 0]],
  ['one_minus_src_color', [1, -1, 0, 0]],
  ['dst_color', [0, 0, 1, 0]],
  ['one_minus_dst_color', [1, 0, -1, 0]],
  ['src_alpha', [0, 0, 0, 1]],
  ['one_minus_src_alpha', [1, 0, 0, -1]],
]);
const ONE = [1, 0, 0, 0] as const;

/** The least and the most alpha that each test lets through. */
const ALPHA_TESTS = new Map<string, readonly [number, number]>([
  ['gt0', [1, 255]],
  ['ge128', [128, 255]],
  ['lt128', [0, 127]],
]);

const WHITE: Pixels = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };
const OPAQUE = 0xff000000 | 0;

const { floor, min, max } = Math;

/** For each texel from the one before the first to the one after the last, where it is stored. */
function wrapTable(size: number, stride: number, clamp: boolean): Int32Array {
  const table = new Int32Array(size + 2);
  for (let at = 0; at < size; at++) table[at + 1] = at * stride;
  table[0] = table[clamp ? 1 : size]!;
  table[size + 1] = table[clamp ? size : 1]!;
  return table;
}

/** The layer's texel for each pixel, filtered bilinearly. */
function sampleLayer(
  texels: Int32Array,
  uvs: Float32Array,
  { pixels = WHITE, clamp, transform }: Layer,
): void {
  const { width, height } = pixels;
  const words = new Int32Array(pixels.data.buffer, pixels.data.byteOffset, width * height);
  const [columns, rows] = [wrapTable(width, 1, clamp), wrapTable(height, width, clamp)];
  const m = Float64Array.from(transform);
  const repeats = clamp ? 0 : 1;
  for (let out = 0; out < texels.length; out++) {
    const s = m[0]! * uvs[out * 2]! + m[1]! * uvs[out * 2 + 1]! + m[2]!;
    const t = m[3]! * uvs[out * 2]! + m[4]! * uvs[out * 2 + 1]! + m[5]!;
    // In 256ths of a texel, from the centre of the texel before the first.
    const x = max(0, min(width << 8, ((s - repeats * floor(s)) * (width << 8) + 0.5) | 0)) + 128;
    const y = max(0, min(height << 8, ((t - repeats * floor(t)) * (height << 8) + 0.5) | 0)) + 128;
    const left = columns[x >> 8]!;
    const right = columns[(x >> 8) + 1]!;
    const top = rows[y >> 8]!;
    const bottom = rows[(y >> 8) + 1]!;
    const upper = mix(words[top + left]!, words[top + right]!, x & 255);
    texels[out] = mix(upper, mix(words[bottom + left]!, words[bottom + right]!, x & 255), y & 255);
  }
}

function blendLayer(target: Int32Array, texels: Int32Array, layer: Layer): void {
  const tint = Int32Array.from(layer.tint, (channel) => channel * 256 + 0.5);
  const [s0, s1, s2, s3] = FACTORS.get(layer.blend[0]) ?? ONE;
  const [d0, d1, d2, d3] = FACTORS.get(layer.blend[1]) ?? ONE;
  const [leastAlpha, mostAlpha] = ALPHA_TESTS.get(layer.alphaFunc ?? '') ?? [0, 255];
  for (let at = 0; at < target.length; at++) {
    const texel = texels[at]!;
    const alpha = ((texel >>> 24) * tint[3]!) >> 8;
    if (alpha < leastAlpha || alpha > mostAlpha) continue;
    const under = target[at]!;
    let color = OPAQUE;
    for (let shift = 0; shift < 24; shift += 8) {
      const fresh = (((texel >> shift) & 255) * tint[shift >> 3]!) >> 8;
      const old = (under >> shift) & 255;
      const sum =
        fresh * (s0 * 255 + s1 * fresh + s2 * old + s3 * alpha) +
        old * (d0 * 255 + d1 * fresh + d2 * old + d3 * alpha);
      // Times 257 and shifted by 16 divides by 255.
      color |= min(255, (sum * 257 + 0x8000) >> 16) << shift;
    }
    target[at] = color;
  }
}

/**
 * A picture of the layers, one over the other.
 * @param uvs The texture coordinates of each pixel.
 * @param under What is there before the first layer, at the same size. The default is black.
 */
export function paintLayers(
  { width, height }: Size,
  uvs: Float32Array,
  layers: readonly Layer[],
  under?: Pixels,
): Pixels {
  const pixels = createPixels(width, height);
  const target = new Int32Array(pixels.data.buffer);
  if (under) pixels.data.set(under.data);
  else target.fill(OPAQUE);
  const texels = new Int32Array(target.length);
  for (const layer of layers) {
    sampleLayer(texels, uvs, layer);
    blendLayer(target, texels, layer);
  }
  return pixels;
}

/** Texture coordinates that cover the image once. */
export function wholeImageUvs({ width, height }: Size): Float32Array {
  const uvs = new Float32Array(width * height * 2);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      uvs[at++] = (x + 0.5) / width;
      uvs[at++] = (y + 0.5) / height;
    }
  }
  return uvs;
}
