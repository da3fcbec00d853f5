import { packRgba } from '../pixels.js';
import type { DecodeOptions } from './codec.js';

/** The byte orders of a palette's entries. BMP's fourth byte is padding, not alpha. */
export type PaletteLayout = 'rgb' | 'bgr' | 'bgrx';

/** 256 packed colours. Those that the file does not give are black. */
export function readPalette(
  entries: Uint8Array,
  layout: PaletteLayout,
  { transparentIndexZero }: DecodeOptions,
): Uint32Array {
  const palette = new Uint32Array(256).fill(packRgba(0, 0, 0));
  const [red, blue] = layout === 'rgb' ? [0, 2] : [2, 0];
  for (let index = 0, at = 0; index < 256 && at + 2 < entries.length; at += layout.length) {
    palette[index++] = packRgba(entries[at + red]!, entries[at + 1]!, entries[at + blue]!);
  }
  if (transparentIndexZero) makeTransparent(palette, 0);
  return palette;
}

export function makeTransparent(palette: Uint32Array, index: number): void {
  palette[index]! &= 0xffffff;
}

/** Pixel `x` of a row with 1, 2, 4 or 8 bits to a pixel, the leftmost in the highest bits. */
export function indexAt(bytes: Uint8Array, rowStart: number, x: number, bits: number): number {
  const bit = x * bits;
  return (bytes[rowStart + (bit >> 3)]! >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
}
