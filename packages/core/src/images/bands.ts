import type { Size } from '../level/types.js';
import { createPixels, isOpaque, type Pixels } from './pixels.js';

const BAND_PIXELS = 2 ** 20;

/** A picture that is made a few rows at a time, and so may be larger than memory. */
export interface BandedPicture extends Size {
  /** True promises that no pixel is transparent. */
  opaque: boolean;
  /** Top first. A band's pixels may be reused for the next. Can be asked for more than once. */
  bands(): AsyncIterable<Pixels>;
}

/** The first row and the height of each band. */
export function* bandRows({ width, height }: Size): Generator<[top: number, rows: number]> {
  const step = Math.max(1, Math.floor(BAND_PIXELS / width));
  for (let top = 0; top < height; top += step) yield [top, Math.min(step, height - top)];
}

export function bandedPixels(pixels: Pixels): BandedPicture {
  const { width, height, data } = pixels;
  return {
    width,
    height,
    opaque: isOpaque(pixels),
    async *bands() {
      for (const [top, rows] of bandRows(pixels)) {
        yield {
          width,
          height: rows,
          data: data.subarray(top * width * 4, (top + rows) * width * 4),
        };
      }
    },
  };
}

export async function joinBands(picture: BandedPicture): Promise<Pixels> {
  const pixels = createPixels(picture.width, picture.height);
  let length = 0;
  for await (const { data } of picture.bands()) {
    pixels.data.set(data, length);
    length += data.length;
  }
  return pixels;
}
