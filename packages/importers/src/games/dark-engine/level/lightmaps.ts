import {
  type BlobKey,
  type Blobs,
  checkLimit,
  lazyPicture,
  type Pixels,
  plainPixels,
  type Size,
  type Vec3,
} from '@levelport/core';
import type { Lightmap } from '../records/cell.js';
import type { World } from '../records/world.js';

export interface Page extends Size {
  key: BlobKey;
}

/** Where a polygon's lightmap lies in the atlas. */
export interface Slot {
  page: Page;
  x: number;
  y: number;
}

/** The edge texels are repeated this far, so that filtering does not reach a neighbour. */
const BORDER = 1;
const LARGEST_PAGE = 2048;
const DOUBLED_FORMAT = 2;
const FIVE_BITS = Uint8Array.from({ length: 32 }, (_, level) => (level * 255) / 31);

/** Writes one texel's red, green and blue to `out`, with every switchable light on. */
export type TexelReader = (lightmap: Lightmap, x: number, y: number, out: Vec3) => void;

export function texelReader({ texelBytes, extension }: World): TexelReader {
  const gain = extension?.lightmapFormat === DOUBLED_FORMAT ? 2 : 1;
  return ({ texels, rowLength, height }, x, y, out) => {
    let red = 0;
    let green = 0;
    let blue = 0;
    const layerBytes = rowLength * height * texelBytes;
    for (let at = (y * rowLength + x) * texelBytes; at < texels.length; at += layerBytes) {
      if (texelBytes === 2) {
        const word = texels[at]! | (texels[at + 1]! << 8);
        red += FIVE_BITS[word & 31]!;
        green += FIVE_BITS[(word >> 5) & 31]!;
        blue += FIVE_BITS[(word >> 10) & 31]!;
      } else {
        const step = texelBytes === 4 ? 1 : 0;
        red += texels[at + 2 * step]!;
        green += texels[at + step]!;
        blue += texels[at]!;
      }
    }
    out[0] = red * gain;
    out[1] = green * gain;
    out[2] = blue * gain;
  };
}

/** A work file that was never lit has nothing but the ambient light, everywhere. */
export function holdsOnlyAmbient(lightmaps: Lightmap[], read: TexelReader, ambient: Vec3): boolean {
  const texel: Vec3 = [0, 0, 0];
  const isAmbient = (value: number, channel: number) =>
    Math.abs(value - ambient[channel]! * 255) < FIVE_BITS[1]!;
  return lightmaps.every((lightmap) => {
    for (let y = 0; y < lightmap.height; y++) {
      for (let x = 0; x < lightmap.width; x++) {
        read(lightmap, x, y, texel);
        if (!texel.every(isAmbient)) return false;
      }
    }
    return true;
  });
}

type Placed = [lightmap: Lightmap, x: number, y: number];

function drawPage(size: Size, placed: Placed[], read: TexelReader): Pixels {
  const pixels = plainPixels(size, '#000000');
  const data = new Uint8ClampedArray(pixels.data.buffer);
  const { min, max } = Math;
  const texel: Vec3 = [0, 0, 0];
  for (const [lightmap, left, top] of placed) {
    for (let y = -BORDER; y < lightmap.height + BORDER; y++) {
      const row = max(0, min(y, lightmap.height - 1));
      for (let x = -BORDER; x < lightmap.width + BORDER; x++) {
        read(lightmap, max(0, min(x, lightmap.width - 1)), row, texel);
        const at = ((top + y) * size.width + left + x) * 4;
        data[at] = texel[0];
        data[at + 1] = texel[1];
        data[at + 2] = texel[2];
      }
    }
  }
  return pixels;
}

/** Lays lightmaps out in rows, the tallest first, and starts a page when one is full. */
function layOut(lightmaps: Lightmap[], pageWidth: number): { height: number; placed: Placed[] }[] {
  const pages: { height: number; placed: Placed[] }[] = [];
  let [x, y] = [Infinity, 0];
  for (const lightmap of lightmaps.toSorted((a, b) => b.height - a.height)) {
    const [width, height] = [lightmap.width + 2 * BORDER, lightmap.height + 2 * BORDER];
    if (x + width > pageWidth) {
      if ((pages.at(-1)?.height ?? Infinity) + height > LARGEST_PAGE) {
        pages.push({ height: 0, placed: [] });
      }
      [x, y] = [0, pages.at(-1)!.height];
      pages.at(-1)!.height += height;
    }
    pages.at(-1)!.placed.push([lightmap, x + BORDER, y + BORDER]);
    x += width;
  }
  return pages;
}

/** Adds the atlas's pages as images, which are drawn only when an exporter asks for them. */
export function packLightmaps(
  lightmaps: Lightmap[],
  world: World,
  blobs: Blobs,
): Map<Lightmap, Slot> {
  let [area, widest] = [0, 0];
  for (const { width, height } of lightmaps) {
    area += (width + 2 * BORDER) * (height + 2 * BORDER);
    widest = Math.max(widest, width + 2 * BORDER);
  }
  checkLimit('imagePixels', area, world.place);
  const side = Math.max(widest, Math.sqrt(area));
  const width = Math.min(LARGEST_PAGE, 2 ** Math.ceil(Math.log2(side)));
  const slots = new Map<Lightmap, Slot>();
  layOut(lightmaps, width).forEach(({ height, placed }, index) => {
    const size = { width, height };
    const picture = lazyPicture(size, () => drawPage(size, placed, texelReader(world)));
    const page = { ...size, key: blobs.addImage(`lightmaps/${index}`, picture) };
    for (const [lightmap, x, y] of placed) slots.set(lightmap, { page, x, y });
  });
  return slots;
}
