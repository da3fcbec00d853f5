import { dataViewOf } from '../../bytes/reader.js';
import { type Pixels, packRgba, wordsOf } from '../pixels.js';

/** The three kinds of block: colour alone, with plain alpha, and with interpolated alpha. */
export type DxtKind = 'DXT1' | 'DXT3' | 'DXT5';

export const blockBytesOf = (kind: DxtKind) => (kind === 'DXT1' ? 8 : 16);

const colors = new Uint32Array(4);
const alphas = new Uint8Array(8);
const block = new Uint32Array(16);

const widen = (value: number, bits: number) => (value << (8 - bits)) | (value >> (2 * bits - 8));

/** Mixes two 5:6:5 colours, with `weight` parts in `parts` of the second. */
function mix(first: number, second: number, weight: number, parts: number): number {
  const channel = (shift: number, bits: number) => {
    const mask = (1 << bits) - 1;
    const [a, b] = [widen((first >> shift) & mask, bits), widen((second >> shift) & mask, bits)];
    return (a * (parts - weight) + b * weight) / parts;
  };
  return packRgba(channel(11, 5), channel(5, 6), channel(0, 5));
}

function decodeColors(data: DataView, at: number, mayBeCutOut: boolean): void {
  const [first, second] = [data.getUint16(at, true), data.getUint16(at + 2, true)];
  const isCutOut = mayBeCutOut && first <= second;
  colors[0] = mix(first, second, 0, 1);
  colors[1] = mix(first, second, 1, 1);
  colors[2] = mix(first, second, 1, isCutOut ? 2 : 3);
  colors[3] = isCutOut ? 0 : mix(first, second, 2, 3);
  const choices = data.getUint32(at + 4, true);
  for (let texel = 0; texel < 16; texel++) block[texel] = colors[(choices >>> (2 * texel)) & 3]!;
}

function setAlpha(texel: number, alpha: number): void {
  block[texel] = (block[texel]! & 0xffffff) | (alpha << 24);
}

function decodePlainAlpha(data: DataView, at: number): void {
  for (let texel = 0; texel < 16; texel++) {
    setAlpha(texel, 17 * ((data.getUint8(at + (texel >> 1)) >> (4 * (texel & 1))) & 15));
  }
}

function decodeInterpolatedAlpha(data: DataView, at: number): void {
  const [first, second] = [data.getUint8(at), data.getUint8(at + 1)];
  const steps = first > second ? 7 : 5;
  [alphas[0], alphas[1], alphas[6], alphas[7]] = [first, second, 0, 255];
  for (let step = 1; step < steps; step++) {
    alphas[step + 1] = (first * (steps - step) + second * step) / steps;
  }
  for (let texel = 0, bit = 16; texel < 16; texel++, bit += 3) {
    setAlpha(texel, alphas[(data.getUint16(at + (bit >> 3), true) >> (bit & 7)) & 7]!);
  }
}

/** @param bytes A block for every 4 x 4 pixels, counting those that the edges cut. */
export function decodeDxt(bytes: Uint8Array, kind: DxtKind, pixels: Pixels): void {
  const { width, height } = pixels;
  const words = wordsOf(pixels);
  const data = dataViewOf(bytes);
  const blockBytes = blockBytesOf(kind);
  for (let top = 0, at = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4, at += blockBytes) {
      decodeColors(data, at + blockBytes - 8, kind === 'DXT1');
      if (kind === 'DXT3') decodePlainAlpha(data, at);
      if (kind === 'DXT5') decodeInterpolatedAlpha(data, at);
      for (let texel = 0; texel < 16; texel++) {
        const x = left + (texel & 3);
        const y = top + (texel >> 2);
        if (x < width && y < height) words[y * width + x] = block[texel]!;
      }
    }
  }
}
