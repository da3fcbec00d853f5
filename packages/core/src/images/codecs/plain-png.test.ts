import sharp from 'sharp';
import { decodeWithSharp } from '../sharp.js';
import { decodePlainPng } from './plain-png.js';

const [width, height] = [37, 23];
const noise = Buffer.from(
  Array.from({ length: width * height * 4 }, (_, at) => ((at * at) >> 7) + (at & 3) * 60),
);
const image = () => sharp(noise, { raw: { width, height, channels: 4 } });
const filtered = { adaptiveFiltering: true };

test.each([
  ['RGBA', () => image().png(filtered)],
  ['RGB', () => image().removeAlpha().png(filtered)],
  ['grey', () => image().removeAlpha().toColourspace('b-w').png(filtered)],
  ['grey with alpha', () => image().toColourspace('b-w').png(filtered)],
  ...[2, 4, 16, 256].map((colours) => [
    `${colours} colours`,
    () => image().png({ colours, effort: 1 }),
  ]),
])('decodes %s as sharp does', async (_, make) => {
  const bytes = await make().toBuffer();
  const expected = await decodeWithSharp(bytes, {});
  expect(Buffer.from(decodePlainPng(bytes).data)).toEqual(Buffer.from(expected.data));
});

test('leaves interlaced and cut-off files to sharp', async () => {
  expect(decodePlainPng(await image().png({ progressive: true }).toBuffer())).toBeUndefined();
  expect(decodePlainPng((await image().png().toBuffer()).subarray(0, 200))).toBeUndefined();
});
