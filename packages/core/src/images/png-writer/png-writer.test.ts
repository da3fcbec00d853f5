import { deflateSync, inflateSync } from 'node:zlib';
import sharp from 'sharp';
import { createPixels, packRgba, plainPixels, wordsOf } from '../pixels.js';
import { encodePng } from './index.js';

const noise = (x, y) => ((x * 7919 + y * 104729) ^ (x * y)) >>> 3;

/** A series that comes again, between runs of every length. Both go on past the end of a row. */
const tiled = (width, alpha) => (x, y) => {
  const at = y * width + x;
  const isRun = at % 1000 < at / 100;
  return isRun ? alpha : (Math.imul(1 + ((at % 1000) % 293), 2654435761) | alpha) >>> 0;
};

const PICTURES = {
  'one pixel': [1, 1, 3, () => packRgba(1, 2, 3)],
  'few colours with alpha': [37, 21, 3, (x, y) => packRgba(x % 5, y % 7, 9, x % 2 ? 255 : 40)],
  'exactly 256 colours': [256, 3, 3, (x) => packRgba(x, 0, 0)],
  '257 colours': [257, 3, 2, (x) => packRgba(x & 255, x >> 8, 0)],
  'a gradient over several bands': [1500, 1500, 2, (x, y) => packRgba(x & 255, y & 255, 200)],
  'a small gradient': [64, 64, 2, (x, y) => packRgba(x * 4, y * 4, x ^ y)],
  'one row of many colours': [999, 1, 6, (x) => packRgba(x & 255, x >> 2, 0, x & 255)],
  'noise with alpha': [300, 200, 6, (x, y) => (noise(x, y) * 2654435761) >>> 0],
  'bands that pack in different ways': [
    1024,
    4000,
    2,
    (x, y) =>
      y & 1024
        ? packRgba(x >> 2, (y >> 2) & 255, noise(x, y) & 3)
        : 0xff000000 + (noise(x & 63, 9) & 0xffffff),
  ],
  'runs of every length between noise': [
    3000,
    9,
    6,
    (x, y) => (noise(Math.floor(Math.sqrt(3 * x)), y < 5 ? 1 : y) * 2654435761) >>> 0,
  ],
  ...Object.fromEntries(
    [1, 2, 33, 8191, 8192, 10922].flatMap((width) => [
      [`tiles, ${width} wide`, [width, Math.ceil(40_000 / width), 2, tiled(width, 0xff000000)]],
      [`clear tiles, ${width} wide`, [width, Math.ceil(40_000 / width), 6, tiled(width, 0)]],
    ]),
  ),
  'many colours in the last band only': [1100, 1100, 2, (x, y) => 0xff000000 + (y > 1090 ? x : 0)],
};

function streamOf(png) {
  const file = Buffer.from(png);
  const bodies = [];
  for (let at = 8; at < file.length; at += file.readUInt32BE(at) + 12) {
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
      bodies.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  return Buffer.concat(bodies);
}

test.each(Object.entries(PICTURES))('libpng reads back %s', async (_, recipe) => {
  const [width, height, colorType, colorAt] = recipe;
  const pixels = createPixels(width, height);
  const words = wordsOf(pixels);
  for (let at = 0; at < words.length; at++) words[at] = colorAt(at % width, (at / width) | 0);
  const png = await encodePng(pixels);
  expect(png[25]).toBe(colorType);
  const decoded = await sharp(png, { failOn: 'warning' }).ensureAlpha().raw().toBuffer();
  expect(decoded.equals(pixels.data)).toBe(true);
  // libpng may stop short of the checksum.
  expect(inflateSync(streamOf(png)).length % height).toBe(0);
});

test('few opaque colours are still written as RGBA on request', async () => {
  const png = await encodePng(plainPixels({ width: 3, height: 2 }, '#010203'), { rgba: true });
  expect(png[25]).toBe(6);
  expect([...(await sharp(png).raw().toBuffer()).subarray(-4)]).toEqual([1, 2, 3, 255]);
});

test('tiles pack about as well as by zlib', async () => {
  const pixels = createPixels(2000, 500);
  const words = wordsOf(pixels);
  for (let at = 0; at < words.length; at++) {
    const [x, y] = [at % 2000, (at / 2000) | 0];
    const tile = noise(x >> 5, y >> 5) % 9;
    words[at] = tile < 3 ? 0 : Math.imul(noise(x & 31, (y & 31) + 32 * tile), 2654435761);
  }
  const stream = streamOf(await encodePng(pixels));
  expect(stream.length).toBeLessThan(1.1 * deflateSync(inflateSync(stream)).length);
  expect(stream.length).toBeLessThan(pixels.data.length / 5);
});
