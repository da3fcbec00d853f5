// A compiler turns `n / d` into a multiplication by about `2^k / d`, and a shift right by k.

export type Form = 'plain' | 'add' | 'signed';

export interface Division {
  /** Unsigned. */
  constant: bigint;
  bits: number;
  shift: number;
  /** Where these are not known, each that fits gives a reading. */
  form?: Form;
  preShift?: number;
}

export interface Reading {
  divisor: bigint;
  form: Form;
  preShift: number;
  /** The k of `2^k / multiplier`. */
  exponent: number;
  multiplier: bigint;
}

/** Past this, a small constant with a large shift fits by chance. */
const LARGEST_DIVISOR = 1n << 32n;

/** With enough bits shifted away any constant fits, but then for no size that a record has. */
const LARGEST_GUESS = 1n << 16n;

const power = (exponent: number) => 1n << BigInt(exponent);

/** The divisor, if multiplying so gives the right quotient for every number that can come in. */
function read({ constant, bits, shift }: Division, form: Form, preShift: number): Reading[] {
  // In the add form the multiplier has one bit too many for its register, and that bit is implied.
  const multiplier = form === 'add' ? constant + power(bits) : constant;
  // A 64-bit processor takes the high half and shifts it in one step, which shows as a larger shift.
  const exponent = (shift < bits ? bits + shift : shift) + (form === 'add' ? 1 : 0);
  const inputBits = bits - preShift - (form === 'signed' ? 1 : 0);
  if (constant === 0n) return [];
  const nearest = (power(exponent) + multiplier / 2n) / multiplier;
  const excess = multiplier * nearest - power(exponent);
  if (nearest < 2n || nearest > LARGEST_DIVISOR) return [];
  if (excess < 0n || excess > power(exponent - inputBits)) return [];
  return [{ divisor: nearest << BigInt(preShift), form, preShift, exponent, multiplier }];
}

/** Every way in which the constant and shift are an exact division, the likeliest first. */
export function readingsOf(division: Division): Reading[] {
  const { form, preShift } = division;
  const forms: Form[] = form ? [form] : ['plain', 'add', 'signed'];
  const readings = forms.flatMap((candidate) => read(division, candidate, preShift ?? 0));
  if (readings.length > 0 || preShift !== undefined || !forms.includes('plain')) return readings;
  // A constant too coarse for a whole register betrays a shift before it, and how large at least.
  for (let guess = 1; power(guess) < LARGEST_GUESS; guess++) {
    const shifted = read(division, 'plain', guess).filter(
      ({ divisor }) => divisor <= LARGEST_GUESS,
    );
    if (shifted.length > 0) return shifted;
  }
  return [];
}

/**
 * What a written constant may be. It is hexadecimal, unless it has only digits and is no division
 * that way: compilers' own listings are in decimal, and show a high constant as negative.
 */
export function* constantsOf(
  text: string,
  chosenBits?: number,
): Generator<Pick<Division, 'constant' | 'bits'>> {
  const digits = text.replace(/^-?(0x)?|h$/gi, '');
  const values = [BigInt(`0x${digits}`), ...(/^-?\d+$/.test(text) ? [BigInt(digits)] : [])];
  for (const value of values) {
    const bits = chosenBits ?? (value < power(32) ? 32 : 64);
    if (value >= power(bits)) continue;
    yield { constant: BigInt.asUintN(bits, text.startsWith('-') ? -value : value), bits };
  }
}
