import type { Size } from '../level/types.js';
import type { Picture } from './picture.js';
import type { Pixels } from './pixels.js';
import { resizePixels } from './resize.js';

const BUDGET_BYTES = 64 * 2 ** 20;

interface Decoded {
  width: number;
  height: number;
  pixels: Promise<Pixels>;
}

/**
 * Keyed by the picture itself, least recently used first. A source that hands the same picture to
 * each of its levels thus has it decoded once.
 */
const cache = new Map<Picture, Decoded>();
let heldBytes = 0;

function forget(picture: Picture): void {
  const held = cache.get(picture);
  if (held) heldBytes -= held.width * held.height * 4;
  cache.delete(picture);
}

/** The picture's pixels at exactly `size`. They are shared: do not write to them. */
export function decodeShared(picture: Picture, { width, height }: Size): Promise<Pixels> {
  const held = cache.get(picture);
  const pixels =
    held?.width === width && held.height === height
      ? held.pixels
      : picture.decode({ width, height }).then((decoded) => resizePixels(decoded, width, height));
  forget(picture);
  cache.set(picture, { width, height, pixels });
  heldBytes += width * height * 4;
  for (const oldest of cache.keys()) {
    if (heldBytes <= BUDGET_BYTES || oldest === picture) break;
    forget(oldest);
  }
  return pixels;
}
