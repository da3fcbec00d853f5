import type { BlobKey, Blobs, Pixels } from '@levelport/core';

const { floor, imul, max, min } = Math;

/** Texels are `0xAABBGGRR`, signed so that they stay small integers. */
export interface Mip {
  width: number;
  height: number;
  texels: Int32Array;
}

/** An image, and then ever smaller copies of it. */
export type Texture = readonly Mip[];

const LANES = 0x00ff00ff;

export function mipOf({ width, height, data }: Pixels): Mip {
  return { width, height, texels: new Int32Array(data.buffer, data.byteOffset, width * height) };
}

/** All four channels at once, two to a multiplication. `share` of `b` is from 0 to 256. */
export function mix(a: number, b: number, share: number): number {
  const rest = 256 - share;
  const redBlue = imul(a & LANES, rest) + imul(b & LANES, share) + 0x00800080;
  const greenAlpha = imul((a >> 8) & LANES, rest) + imul((b >> 8) & LANES, share) + 0x00800080;
  return ((redBlue >> 8) & LANES) | (greenAlpha & ~LANES);
}

/** Half the size. Alpha does not weigh the colours, as an opaque surface shows all of them. */
export function halve({ width, height, texels }: Mip): Mip {
  const half = { width: max(1, width >> 1), height: max(1, height >> 1) };
  const halved = new Int32Array(half.width * half.height);
  const across = width > 1 ? 1 : 0;
  const down = height > 1 ? width : 0;
  for (let y = 0, to = 0; y < half.height; y++) {
    for (let x = 0, from = 2 * y * width; x < half.width; x++, from += 2) {
      const a = texels[from]!;
      const b = texels[from + across]!;
      const c = texels[from + down]!;
      const d = texels[from + down + across]!;
      const redBlue = (a & LANES) + (b & LANES) + (c & LANES) + (d & LANES);
      const greenAlpha =
        ((a >> 8) & LANES) + ((b >> 8) & LANES) + ((c >> 8) & LANES) + ((d >> 8) & LANES);
      halved[to++] =
        (((redBlue + 0x00020002) >> 2) & LANES) | (((greenAlpha + 0x00020002) << 6) & ~LANES);
    }
  }
  return { width: half.width, height: half.height, texels: halved };
}

/** Levels that share decoded pixels share their smaller copies too. */
const textures = new WeakMap<Pixels, Texture>();

/** @param across The most pixels across which it is drawn. More texels would not show. */
export async function loadTexture(blobs: Blobs, key: BlobKey, across: number): Promise<Texture> {
  const { width, height, file } = blobs.picture(key);
  const halvings = Math.log2(min(width, height) / across);
  // Only a JPEG is quicker to decode small, and only down to an eighth.
  const shift = file?.extension === '.jpg' ? max(0, min(3, floor(halvings))) : 0;
  const size = { width: max(1, width >> shift), height: max(1, height >> shift) };
  const pixels = await blobs.pixels(key, size);
  const known = textures.get(pixels);
  if (known) return known;
  const mips = [mipOf(pixels)];
  for (let last = mips[0]!; last.texels.length > 1; mips.push(last)) last = halve(last);
  textures.set(pixels, mips);
  return mips;
}

/** The four texels around (u, v), blended. The image repeats unless `clamp` is set. */
export function sampleMip(mip: Mip, u: number, v: number, clamp: boolean): number {
  const { width, height, texels } = mip;
  // In 256ths of a texel, counted from the centre of the texel before the first.
  const x = ((clamp ? min(1, max(0, u)) : u - floor(u)) * width * 256 + 128) | 0;
  const y = ((clamp ? min(1, max(0, v)) : v - floor(v)) * height * 256 + 128) | 0;
  let right = x >> 8;
  let below = y >> 8;
  const left = right > 0 ? right - 1 : clamp ? 0 : width - 1;
  const above = below > 0 ? below - 1 : clamp ? 0 : height - 1;
  if (right >= width) right = clamp ? left : 0;
  if (below >= height) below = clamp ? above : 0;
  return mix(
    mix(texels[above * width + left]!, texels[above * width + right]!, x & 255),
    mix(texels[below * width + left]!, texels[below * width + right]!, x & 255),
    y & 255,
  );
}

/** @param detail How many times the image is halved before a texel fills a pixel. */
export function sample(
  texture: Texture,
  u: number,
  v: number,
  detail: number,
  clamp: boolean,
): number {
  const steps = (max(0, min(texture.length - 1, detail)) * 256) | 0;
  const finer = sampleMip(texture[steps >> 8]!, u, v, clamp);
  const share = steps & 255;
  return share < 16 ? finer : mix(finer, sampleMip(texture[(steps >> 8) + 1]!, u, v, clamp), share);
}
