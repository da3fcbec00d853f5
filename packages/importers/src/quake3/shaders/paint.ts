// Runs a shader's stages as the graphics card would, for pictures that no single file holds.
import { createPixels, type Pixels, type Size } from '@levelport/core';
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
const ALPHA_TESTS = new Map([
  ['gt0', [0.5, 256]],
  ['ge128', [127.5, 256]],
  ['lt128', [-1, 127.5]],
]);

const WHITE: Pixels = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };

const { floor, min, max } = Math;

function paintLayer(target: Uint8ClampedArray, uvs: Float32Array, layer: Layer): void {
  const { width, height, data } = layer.pixels ?? WHITE;
  const { tint, clamp } = layer;
  const [a, b, c, d, e, f] = layer.transform;
  const [s0, s1, s2, s3] = FACTORS.get(layer.blend[0]) ?? ONE;
  const [d0, d1, d2, d3] = FACTORS.get(layer.blend[1]) ?? ONE;
  const [leastAlpha = -1, mostAlpha = 256] = ALPHA_TESTS.get(layer.alphaFunc ?? '') ?? [];
  const wrap = (at: number, size: number) =>
    (clamp ? max(0, min(size - 1, at)) : at - floor(at / size) * size) | 0;

  for (let at = 0, out = 0; at < uvs.length; at += 2, out += 4) {
    const x = (a * uvs[at]! + b * uvs[at + 1]! + c) * width - 0.5;
    const y = (d * uvs[at]! + e * uvs[at + 1]! + f) * height - 0.5;
    const column = floor(x);
    const row = floor(y);
    const left = wrap(column, width) * 4;
    const right = wrap(column + 1, width) * 4;
    const top = wrap(row, height) * width * 4;
    const bottom = wrap(row + 1, height) * width * 4;
    const across = x - column;
    const down = y - row;
    let alpha = 0;
    for (let channel = 3; channel >= 0; channel--) {
      const upper =
        data[top + left + channel]! * (1 - across) + data[top + right + channel]! * across;
      const lower =
        data[bottom + left + channel]! * (1 - across) + data[bottom + right + channel]! * across;
      const fresh = (upper + (lower - upper) * down) * tint[channel]!;
      if (channel === 3) {
        alpha = fresh;
        if (alpha < leastAlpha || alpha > mostAlpha) break;
        continue;
      }
      const old = target[out + channel]!;
      target[out + channel] =
        fresh * (s0 + (s1 * fresh + s2 * old + s3 * alpha) / 255) +
        old * (d0 + (d1 * fresh + d2 * old + d3 * alpha) / 255);
    }
  }
}

/**
 * An opaque picture of the layers, one over the other.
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
  const target = new Uint8ClampedArray(pixels.data.buffer);
  if (under) target.set(under.data);
  for (let at = 3; at < target.length; at += 4) target[at] = 255;
  for (const layer of layers) paintLayer(target, uvs, layer);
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
