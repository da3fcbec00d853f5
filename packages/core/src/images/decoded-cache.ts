import type { Size } from '../level/types.js';
import type { Picture } from './picture.js';
import type { Pixels } from './pixels.js';
import { resizePixels } from './resize.js';

const BUDGET_BYTES = 64 * 2 ** 20;

interface Decoded extends Size {
  /** Absent once it has made room for others. */
  pixels?: Promise<Pixels>;
}

/**
 * Keyed by the picture itself, so a source that hands the same picture to each of its levels has it
 * decoded once. The key is weak, because a picture can keep its whole source alive.
 */
const byPicture = new WeakMap<Picture, Decoded>();
const oldestFirst = new Set<Decoded>();
let heldBytes = 0;

function forget(held: Decoded | undefined): void {
  if (!held || !oldestFirst.delete(held)) return;
  heldBytes -= held.width * held.height * 4;
  held.pixels = undefined;
}

/** For when a source is done with, and its pictures will not be asked for again. */
export function forgetDecodedPictures(): void {
  oldestFirst.forEach(forget);
}

/** The picture's pixels at exactly `size`. They are shared: do not write to them. */
export function decodeShared(picture: Picture, { width, height }: Size): Promise<Pixels> {
  const held = byPicture.get(picture);
  const pixels =
    (held?.width === width && held.height === height && held.pixels) ||
    picture.decode({ width, height }).then((decoded) => resizePixels(decoded, width, height));
  forget(held);
  const newest = { width, height, pixels };
  byPicture.set(picture, newest);
  oldestFirst.add(newest);
  heldBytes += width * height * 4;
  for (const oldest of oldestFirst) {
    if (heldBytes <= BUDGET_BYTES || oldest === newest) break;
    forget(oldest);
  }
  return pixels;
}
