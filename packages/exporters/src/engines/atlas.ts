import {
  type BlobKey,
  type Blobs,
  encodePng,
  pastePixels,
  plainPixels,
  type Rect,
  type Size,
} from '@levelport/core';

/** The largest texture that nearly every graphics card takes. */
const LONGEST_SIDE = 8192;

/** Lightmap pages side by side in one image, in a grid of cells the size of the largest. */
export class Atlas {
  readonly size: Size;
  /** What to tell the user, where the pages had to shrink to fit. */
  readonly loss?: string;
  readonly #rects = new Map<BlobKey, Rect>();

  constructor(
    keys: readonly BlobKey[],
    private readonly blobs: Blobs,
  ) {
    const pages = keys.map((key) => blobs.picture(key));
    const largest = (side: keyof Size) =>
      pages.reduce((most, page) => Math.max(most, page[side]), 1);
    const columns = 2 ** Math.ceil(Math.log2(pages.length) / 2);
    const rows = 2 ** Math.ceil(Math.log2(Math.ceil(pages.length / columns)));
    const longest = Math.max(columns * largest('width'), rows * largest('height'));
    const scale = Math.min(1, LONGEST_SIDE / longest);
    if (scale < 1)
      this.loss = `The lightmaps were shrunk to ${Math.round(scale * 100)}% to fit one atlas.`;
    const scaled = (length: number) => Math.max(1, Math.floor(length * scale));
    const cell = { width: scaled(largest('width')), height: scaled(largest('height')) };
    this.size = { width: columns * cell.width, height: rows * cell.height };
    pages.forEach(({ width, height }, index) => {
      const [x, y] = [(index % columns) * cell.width, Math.floor(index / columns) * cell.height];
      this.#rects.set(keys[index]!, { x, y, width: scaled(width), height: scaled(height) });
    });
  }

  /** A page's UVs as the atlas's. They stop at its outermost texels, short of the next page. */
  place(key: BlobKey, uvs: Float32Array): Float32Array {
    const { x, y, width, height } = this.#rects.get(key)!;
    const { min, max } = Math;
    const placed = new Float32Array(uvs.length);
    for (let at = 0; at < uvs.length; at += 2) {
      placed[at] = (x + max(0.5, min(width - 0.5, uvs[at]! * width))) / this.size.width;
      placed[at + 1] = (y + max(0.5, min(height - 0.5, uvs[at + 1]! * height))) / this.size.height;
    }
    return placed;
  }

  async toPng(): Promise<Uint8Array> {
    const atlas = plainPixels(this.size, '#ffffff');
    for (const [key, rect] of this.#rects) {
      pastePixels(await this.blobs.pixels(key, rect), atlas, rect.x, rect.y);
    }
    return encodePng(atlas);
  }
}
