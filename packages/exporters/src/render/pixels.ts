import {
  type Color,
  copyPixels,
  createPixels,
  type Pixels,
  type Place,
  packRgba,
  parseColor,
  type Size,
  wordsOf,
} from '@levelport/core';

/** Pixels of one colour. `place` is named if the size is beyond the limit. */
export function plainPixels({ width, height }: Size, color: Color, place?: Place): Pixels {
  const pixels = createPixels(width, height, place);
  wordsOf(pixels).fill(packRgba(...parseColor(color)));
  return pixels;
}

/** Copies a whole image to (x, y), without blending. */
export function pastePixels(from: Pixels, to: Pixels, x: number, y: number): void {
  copyPixels(from, { x: 0, y: 0, width: from.width, height: from.height }, to, x, y);
}
