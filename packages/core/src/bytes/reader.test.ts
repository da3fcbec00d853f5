import { ByteReader } from './reader.js';

const over = (bytes, order) => new ByteReader(Uint8Array.from(bytes), { file: 'a.bin' }, order);

test('reads either byte order', () => {
  expect(over([1, 2, 3]).u24()).toBe(0x030201);
  expect(over([1, 2, 3], 'big').u24()).toBe(0x010203);
  expect(over([0xff, 0xfe], 'big').i16()).toBe(-2);
});

test('an overrun inside a structure names it, with the offset in the file', () => {
  const lump = over(new Array(16).fill(0)).slice(8, 6, 'lump 2');
  lump.u32();
  expect(() => lump.u32()).toThrow(
    expect.objectContaining({
      code: 'cut-off',
      message: 'Expected 4 bytes here, but only 2 are left.',
      place: { file: 'a.bin', structure: 'lump 2', offset: 12 },
    }),
  );
});

test.each([2 ** 31, -1, 1.5, Number.NaN])('refuses a count of %d before reading', (count) => {
  let reads = 0;
  expect(() => over([0, 0, 0, 0]).list(count, 4, () => reads++)).toThrow(/^Expected/);
  expect(reads).toBe(0);
});

test('views floats at an odd offset', () => {
  expect([...over([9, 0, 0, 0x80, 0x3f]).skip(1).f32Array(1)]).toEqual([1]);
});

test('text ends at the first NUL, but the field does not', () => {
  const reader = over([0x68, 0x69, 0, 0x78, 7]);
  expect([reader.text(4), reader.u8()]).toEqual(['hi', 7]);
});
