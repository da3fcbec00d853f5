import { ByteWriter } from '../byte-writer.js';

/** A plain TGA. `colorAt(x, y)` counts rows from the top, and gives three or four channels. */
export function buildTga(side, colorAt) {
  const channels = colorAt(0, 0).length;
  const file = new ByteWriter()
    .u8(0, 0, 2)
    .zeros(9)
    .u16(side, side)
    .u8(channels * 8, 0);
  for (let y = side - 1; y >= 0; y--) {
    for (let x = 0; x < side; x++) {
      const [red, green, blue, ...alpha] = colorAt(x, y);
      file.bytes(Uint8ClampedArray.of(blue, green, red, ...alpha));
    }
  }
  return file.finish();
}

export const plainTga = (...color) => buildTga(4, () => color);
