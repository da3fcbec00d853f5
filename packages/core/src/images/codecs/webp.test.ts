import { createRequire } from 'node:module';
import { pictureFromBytes } from '../open-picture.js';

const sharp = createRequire(import.meta.url)('sharp');

test.each([
  ['lossy', 3, {}],
  ['lossless', 3, { lossless: true }],
  ['lossy with alpha', 4, {}],
])('a %s WebP has its size and its colour', async (_, channels, options) => {
  const background = { r: 200, g: 0, b: 0, alpha: channels === 4 ? 0.5 : 1 };
  const image = sharp({ create: { width: 300, height: 7, channels, background } });
  const picture = pictureFromBytes(await image.webp(options).toBuffer(), {});
  expect(picture).toMatchObject({ width: 300, height: 7 });
  expect((await picture.decode()).data[0]).toBeCloseTo(200, -1);
});
