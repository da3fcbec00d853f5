import { type ByteReader, packRgba } from '@levelport/core';
import { BLACK, WHITE } from './pixel-map.js';

/** The colours that a picture has set so far. `operand` limits or weighs the arithmetic modes. */
export interface Inks {
  foreground: number;
  background: number;
  operand: number;
}

export const defaultInks = (): Inks => ({ foreground: BLACK, background: WHITE, operand: BLACK });

const [BLACK_BIT, YELLOW_BIT, MAGENTA_BIT, CYAN_BIT] = [0x20, 0x40, 0x80, 0x100];

const INK_OPCODES: Record<number, keyof Inks> = {
  14: 'foreground',
  15: 'background',
  26: 'foreground',
  27: 'background',
  31: 'operand',
};

/** @returns Whether the opcode was one that sets a colour. */
export function readInk(reader: ByteReader, opcode: number, inks: Inks): boolean {
  const ink = INK_OPCODES[opcode];
  if (!ink) return false;
  if (opcode > 15) inks[ink] = packRgba(reader.u16() >> 8, reader.u16() >> 8, reader.u16() >> 8);
  else {
    // The first QuickDraw's eight colours have a bit for each printer's ink.
    const code = reader.u32();
    const without = (inkBit: number) => (code & (inkBit | BLACK_BIT) ? 0 : 255);
    inks[ink] = packRgba(without(CYAN_BIT), without(MAGENTA_BIT), without(YELLOW_BIT));
  }
  return true;
}

const [DITHER, TRANSPARENT] = [64, 36];
const [OR, XOR, CLEAR, INVERTED] = [1, 2, 3, 4];

type Channel = (source: number, below: number, operand: number) => number;

/** By mode: blend, add with a limit, add, subtract with a limit, the lighter, subtract, the darker. */
const ARITHMETIC: Record<number, Channel> = {
  32: (source, below, weight) => Math.round((source * weight + below * (255 - weight)) / 255),
  33: (source, below, most) => Math.min(source + below, most),
  34: (source, below) => (source + below) & 255,
  35: (source, below, least) => Math.max(below - source, least),
  37: (source, below) => Math.max(source, below),
  38: (source, below) => (below - source) & 255,
  39: (source, below) => Math.min(source, below),
};

/** Whether a transfer mode leaves the source as it is, as that of nearly every picture does. */
export const isPlainCopy = (stored: number, { foreground, background }: Inks): boolean =>
  (stored & ~DITHER) === 0 && foreground === BLACK && background === WHITE;

/** What a transfer mode makes of a source pixel and the one below it. */
export function transferOf(stored: number, inks: Inks): (source: number, below: number) => number {
  const { foreground, background, operand } = inks;
  const mode = stored & ~DITHER;
  if (mode === TRANSPARENT) return (source, below) => (source === background ? below : source);
  const channel = ARITHMETIC[mode];
  if (channel) {
    return (source, below) => {
      const at = (shift: number) =>
        channel((source >> shift) & 255, (below >> shift) & 255, (operand >> shift) & 255);
      return packRgba(at(0), at(8), at(16));
    };
  }
  // The other modes take a source for black ink on white paper.
  return (source, below) => {
    const ink = (mode & INVERTED ? source : ~source) & 0xffffff;
    if ((mode & 3) === XOR) return below ^ ink;
    if ((mode & 3) === CLEAR) return (ink & background) | (~ink & below);
    return (mode & 3) === OR && ink === 0 ? below : (ink & foreground) | (~ink & background);
  };
}
