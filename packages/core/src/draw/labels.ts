import { overlaps } from '../geometry/rects.js';
import type { Rect, Size, Vec2 } from '../level/types.js';

const BUCKET_PIXELS = 64;

/** Best first: beside the anchor, then above and below it, then at its corners. */
const DIRECTIONS: readonly Vec2[] = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

/** Finds places for labels so that none covers another. Ask for the most important first. */
export class LabelPlacer {
  readonly #taken = new Map<number, Rect[]>();

  /** @param bounds Labels stay inside this. */
  constructor(private readonly bounds: Rect) {}

  /** Keeps labels off a marker, a legend or a title. */
  reserve(rect: Rect): void {
    for (const bucket of this.#bucketsOf(rect)) {
      const rects = this.#taken.get(bucket);
      if (rects) rects.push(rect);
      else this.#taken.set(bucket, [rect]);
    }
  }

  /** Takes a free box at `gap` from the anchor, or gives `undefined` where there is none. */
  place([x, y]: Readonly<Vec2>, { width, height }: Size, gap: number): Rect | undefined {
    for (const [dx, dy] of DIRECTIONS) {
      const reach = dx !== 0 && dy !== 0 ? gap * 0.75 : gap;
      const rect = {
        x: x + dx * reach + ((dx - 1) * width) / 2,
        y: y + dy * reach + ((dy - 1) * height) / 2,
        width,
        height,
      };
      if (!this.isFree(rect)) continue;
      this.reserve(rect);
      return rect;
    }
    return undefined;
  }

  isFree(rect: Rect): boolean {
    const { x, y, width, height } = this.bounds;
    const inside =
      rect.x >= x &&
      rect.y >= y &&
      rect.x + rect.width <= x + width &&
      rect.y + rect.height <= y + height;
    const isTaken = (bucket: number) =>
      this.#taken.get(bucket)?.some((other) => overlaps(rect, other));
    return inside && !this.#bucketsOf(rect).some(isTaken);
  }

  #bucketsOf(rect: Rect): number[] {
    const { x, y, width, height } = this.bounds;
    const bucketAt = (offset: number, most: number) =>
      Math.floor(Math.min(Math.max(offset, 0), most) / BUCKET_PIXELS);
    const [left, right] = [bucketAt(rect.x - x, width), bucketAt(rect.x + rect.width - x, width)];
    const bottom = bucketAt(rect.y + rect.height - y, height);
    const buckets: number[] = [];
    for (let row = bucketAt(rect.y - y, height); row <= bottom; row++) {
      for (let column = left; column <= right; column++) buckets.push(row * 2 ** 20 + column);
    }
    return buckets;
  }
}
