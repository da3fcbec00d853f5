import { packRgba } from '../pixels.js';

/** The bits of a pixel that hold red, green, blue and alpha. 0 for a channel that is absent. */
export type BitMasks = readonly [red: number, green: number, blue: number, alpha: number];

function channelReader(mask: number, absent: number): (pixel: number) => number {
  if (mask === 0) return () => absent;
  const shift = 31 - Math.clz32(mask & -mask);
  const factor = 255 / (mask >>> shift);
  return (pixel) => (((pixel & mask) >>> shift) * factor + 0.5) | 0;
}

/** Gives the way to turn a row of little-endian pixels, of 1 to 4 bytes, into packed colours. */
export function maskedRowReader(masks: BitMasks, pixelBytes: number) {
  const [red, green, blue] = [0, 1, 2].map((channel) => channelReader(masks[channel]!, 0));
  const alpha = channelReader(masks[3], 255);
  return (bytes: Uint8Array, row: Uint32Array): void => {
    for (let x = 0, at = 0; x < row.length; x++) {
      let pixel = 0;
      for (let byte = 0; byte < pixelBytes; byte++) pixel |= bytes[at++]! << (8 * byte);
      row[x] = packRgba(red!(pixel), green!(pixel), blue!(pixel), alpha(pixel));
    }
  };
}
