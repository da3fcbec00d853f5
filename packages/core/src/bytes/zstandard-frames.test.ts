import { unpackZstandard } from './compression.js';

const frame = (window, emptyBlocks = 0) => [
  0x28,
  0xb5,
  0x2f,
  0xfd,
  0,
  window,
  ...Array(3 * emptyBlocks).fill(0),
  0x1b,
  0,
  0,
  7,
];
const unpack = (...bytes) => unpackZstandard(Uint8Array.from(bytes.flat()), { file: 'a' });

test('frames follow one another', async () => {
  expect([...(await unpack(frame(0), frame(0x38)))]).toEqual([7, 7, 7, 7, 7, 7]);
});

test.each([
  ['a vast window', [frame(0xa0)]],
  ['a vast window in a later frame', [frame(0), frame(0xa0)]],
  ['a large window that is moved for each of many empty blocks', [frame(0x88, 1000)]],
])('%s is refused', async (_, frames) => {
  await expect(unpack(...frames)).rejects.toMatchObject({ code: 'limit-exceeded' });
});
