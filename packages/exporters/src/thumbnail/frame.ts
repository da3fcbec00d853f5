import {
  type Color,
  copyPixels,
  createPixels,
  type Pixels,
  packRgba,
  parseColor,
  type Size,
  wordsOf,
} from '@levelport/core';

export function scaleToFit({ width, height }: Size, fit: Size): number {
  return Math.min(fit.width / Math.max(width, 1), fit.height / Math.max(height, 1));
}

/** The picture in the middle of `size`, on a ground that is transparent unless given. */
export function padTo(pixels: Pixels, { width, height }: Size, ground?: Color): Pixels {
  if (pixels.width === width && pixels.height === height) return pixels;
  const padded = createPixels(width, height);
  if (ground) wordsOf(padded).fill(packRgba(...parseColor(ground)));
  const whole = { x: 0, y: 0, width: pixels.width, height: pixels.height };
  copyPixels(pixels, whole, padded, (width - pixels.width) >> 1, (height - pixels.height) >> 1);
  return padded;
}
