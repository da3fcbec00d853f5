import fc from 'fast-check';
import { packRefPack } from '#test/builders/starlancer/archive.js';
import { expandRefPack, expandRefPackStart } from './refpack.js';

const PLACE = { file: 'packed.qfs' };
const stream = (size, ...commands) => Uint8Array.of(0x10, 0xfb, 0, size >> 8, size, ...commands);
const text = (bytes) => Buffer.from(bytes).toString('latin1');
const failureOf = (packed) => {
  try {
    expandRefPack(packed, PLACE);
  } catch (error) {
    return error;
  }
};

/** Runs, often of zeros, and repeats of what came before. */
const runs = fc
  .array(fc.tuple(fc.uint8Array({ minLength: 1, maxLength: 5, max: 2 }), fc.nat(400)), {
    maxLength: 20,
  })
  .map((parts) =>
    Buffer.concat(parts.map(([unit, times]) => Buffer.alloc(unit.length * times, unit))),
  );

test.each([0x10, 0x11, 0x50, 0x51, 0x90, 0x91, 0xd0, 0xd1])(
  'expands what was packed, with flags %d',
  (flags) => {
    const holds = (bytes) => bytes.equals(expandRefPack(packRefPack(bytes, flags), PLACE));
    fc.assert(fc.property(runs, holds), { numRuns: 25, seed: flags });
  },
);

test('a copy that overlaps its own output repeats it', () => {
  expect(text(expandRefPack(stream(9, 0x0f, 2, 97, 98, 99, 0xfc), PLACE))).toBe('abcabcabc');
  expect(text(expandRefPack(stream(103, 0xc3, 0, 2, 95, 97, 98, 99, 0xfc), PLACE))).toBe(
    'abc'.repeat(35).slice(0, 103),
  );
});

test('the last command carries literals too', () => {
  expect(text(expandRefPack(stream(2, 0xfe, 104, 105), PLACE))).toBe('hi');
});

test('the start of a stream gives the start of its expansion', () => {
  const bytes = Uint8Array.from({ length: 5000 }, (_, index) => (index * index) % 251);
  expect(expandRefPackStart(packRefPack(bytes).subarray(0, 300), 100, PLACE)).toEqual(
    bytes.subarray(0, 100),
  );
});

test.each([
  ['ends early', stream(8, 0xe0, 1, 2), /ends before/],
  ['has no last command', stream(4, 0xe0, 1, 2, 3, 4), /ends before/],
  ['copies from before its start', stream(4, 0x01, 5, 97, 0xfc), /6 bytes back/],
  ['is shorter than it declares', stream(9, 0xfd, 97), /1 bytes, not 9/],
  ['is longer than it declares', stream(2, 0xe0, 1, 2, 3, 4, 0xfc), /runs past its limit/],
  ['declares more than it could hold', stream(60_000, 0xfc), /cannot hold/],
])('a stream that %s is a located error', (_, packed, message) => {
  const place = { file: 'packed.qfs', offset: expect.any(Number) };
  expect(failureOf(packed)).toMatchObject({
    code: 'damaged',
    message: expect.stringMatching(message),
    place,
  });
});

test('a bomb is refused before anything is allocated', () => {
  const packed = new Uint8Array(2 ** 22);
  packed.set([0x90, 0xfb, 0x3f, 0, 0, 0]);
  expect(failureOf(packed)).toMatchObject({
    code: 'limit-exceeded',
    message: expect.stringContaining('fileBytes'),
  });
});

test.each([
  [0x30, /Huffman.*30 FB/],
  [0x32, /Huffman.*32 FB/],
  [0x46, /byte-pair.*46 FB/],
])('refuses codec %d by name', (flags, name) => {
  expect(failureOf(Uint8Array.of(flags, 0xfb, 0, 0, 9, 0))).toMatchObject({
    code: 'unsupported-format',
    message: expect.stringMatching(name),
  });
});
