import sharp from 'sharp';

/** An image file, decoded by sharp. `at` gives a pixel's four channels. */
export async function decodePicture(bytes) {
  const { data, info } = await sharp(bytes)
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  return {
    width,
    height,
    data,
    at: (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)],
  };
}
