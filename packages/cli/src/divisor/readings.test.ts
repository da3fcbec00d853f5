import { constantsOf, readingsOf } from './readings.js';

const power = (exponent) => 1n << BigInt(exponent);

/** Granlund and Montgomery's choice: the smallest multiplier that is exact for `precision` bits. */
function chooseMultiplier(divisor, bits, precision) {
  let shift = (divisor - 1n).toString(2).length;
  let low = power(bits + shift) / divisor;
  let high = (power(bits + shift) + power(bits + shift - precision)) / divisor;
  for (; shift > 0 && low / 2n < high / 2n; shift--) [low, high] = [low / 2n, high / 2n];
  return { multiplier: high, shift };
}

/** What an optimising compiler emits for a division. */
function compile(divisor, bits, signed) {
  const { multiplier, shift } = chooseMultiplier(divisor, bits, signed ? bits - 1 : bits);
  if (signed) return { form: 'signed', constant: multiplier, shift, preShift: 0 };
  if (multiplier < power(bits)) return { form: 'plain', constant: multiplier, shift, preShift: 0 };
  if (divisor % 2n)
    return { form: 'add', constant: multiplier - power(bits), shift: shift - 1, preShift: 0 };
  const preShift = divisor.toString(2).match(/0+$/)[0].length;
  const odd = chooseMultiplier(divisor >> BigInt(preShift), bits, bits - preShift);
  return { form: 'plain', constant: odd.multiplier, shift: odd.shift, preShift };
}

const SIZES = Array.from({ length: 4094 }, (_, index) => index + 3).filter(
  (size) => size & (size - 1),
);

describe.each([
  [32, false],
  [32, true],
  [64, false],
  [64, true],
])('%i bits, signed: %s', (bits, signed) => {
  const divisions = SIZES.map((size) => ({
    size: BigInt(size),
    bits,
    ...compile(BigInt(size), bits, signed),
  }));

  test('every size up to 4,096 comes back when the form is given', () => {
    expect(divisions.filter((one) => readingsOf(one)[0]?.divisor !== one.size)).toEqual([]);
  });

  test('and is the first reading when only the shifts are', () => {
    const first = ({ form: _, preShift, ...rest }) =>
      readingsOf({ ...rest, preShift: preShift || undefined })[0];
    expect(divisions.filter((one) => first(one)?.divisor !== one.size)).toEqual([]);
  });
});

test.each([
  ['47AE147AE147AE15', 4, 25n, 'add'],
  ['2492492492492493', 2, 7n, 'add'],
  ['2492492492492493', 0, 56n, 'plain'],
  ['0x97B425ED097B425F', 6, 108n, 'plain'],
  ['0F83E0F83E0F83E1h', 3, 132n, 'plain'],
  ['1AF286BD', 1, 76n, 'plain'],
  ['6BCA1AF3', 5, 76n, 'signed'],
  ['-2004318071', 4, 30n, 'plain'],
  ['1374389535', 37, 100n, 'plain'],
  ['1321528399', 5, 104n, 'plain'],
])('%s with shift %i, as gcc writes it', (text, shift, divisor, form) => {
  const [reading] = [...constantsOf(text)].flatMap((constant) =>
    readingsOf({ ...constant, shift }),
  );
  expect(reading).toMatchObject({ divisor, form });
});

test.each([0n, 0x12345n, 0xdeadbeefn])('%s divides by nothing', (constant) => {
  expect(readingsOf({ constant, bits: 32, shift: 3 })).toEqual([]);
});
