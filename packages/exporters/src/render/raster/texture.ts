import type { BlobKey, Blobs, Pixels } from '@levelport/core';

/** Texels are `0xAABBGGRR`, signed so that they stay small integers. */
export interface Mip {
  width: number;
  height: number;
  texels: Int32Array;
}

/** An image, and then ever smaller copies of it. */
export type Texture = readonly Mip[];

export function mipOf({ width, height, data }: Pixels): Mip {
  const texels = new Int32Array(data.buffer, data.byteOffset, width * height);
  return { width: width | 0, height: height | 0, texels };
}

/** Half the size. Alpha does not weigh the colours, as an opaque surface shows all of them. */
export function halve(mip: Mip): Mip {
  const [width, height] = [Math.max(1, mip.width >> 1), Math.max(1, mip.height >> 1)];
  const half = { width, height, texels: new Int32Array(width * height) };
  for (let y = 0; y < height; y++) halveRow(mip, half, y);
  return half;
}

function halveRow({ width, height, texels }: Mip, half: Mip, y: number): void {
  const lanes = 0x00ff00ff;
  const across = width > 1 ? 1 : 0;
  const down = height > 1 ? width : 0;
  for (let to = y * half.width, end = to + half.width, from = 2 * y * width; to < end; from += 2) {
    const a = texels[from]!;
    const b = texels[from + across]!;
    const c = texels[from + down]!;
    const d = texels[from + down + across]!;
    const redBlue = (a & lanes) + (b & lanes) + (c & lanes) + (d & lanes);
    const greenAlpha =
      ((a >> 8) & lanes) + ((b >> 8) & lanes) + ((c >> 8) & lanes) + ((d >> 8) & lanes);
    half.texels[to++] =
      (((redBlue + 0x00020002) >> 2) & lanes) | (((greenAlpha + 0x00020002) << 6) & ~lanes);
  }
}

/** Mips up to this size are kept whether or not they are needed yet. */
const SMALL_TEXELS = 128 * 128;

/** Those before the one numbered `finest` may be left empty. */
function mipsOf(pixels: Pixels, finest: number): Texture {
  const mips = [mipOf(pixels)];
  for (let last = mips[0]!; last.texels.length > 1; mips.push(last)) last = halve(last);
  return mips.map(({ width, height, texels }, level) => {
    const isKept = level >= finest || texels.length <= SMALL_TEXELS;
    return { width, height, texels: isKept ? texels : new Int32Array() };
  });
}

/**
 * Levels that share an image share its mips. From above only small ones show, of which many fit the cache.
 * @param finest How many times the image can be halved with no loss to the view.
 */
export async function loadTexture(blobs: Blobs, key: BlobKey, finest: number): Promise<Texture> {
  const picture = blobs.picture(key);
  const known = blobs.cache.madeOf<Texture>(picture, 'mips');
  if (known && known[finest]?.texels.length !== 0) return known;
  const pixels = await blobs.cache.decodeOnce(picture).catch(() => undefined);
  // Each level is to hear of a damaged image, so what stands in for one is not kept.
  if (!pixels) return mipsOf(await blobs.pixels(key), finest);
  const mips = mipsOf(pixels, finest);
  blobs.cache.keep(
    picture,
    'mips',
    mips,
    mips.reduce((sum, { texels }) => sum + texels.byteLength, 0),
  );
  return mips;
}
