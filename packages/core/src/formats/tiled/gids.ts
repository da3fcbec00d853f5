import type { TileRef } from '../../level/types.js';

/** The top four bits of a global tile id. */
const FLAGS = [
  ['flipX', 0x8000_0000],
  ['flipY', 0x4000_0000],
  ['flipDiagonal', 0x2000_0000],
  ['turn120', 0x1000_0000],
] as const;

export type Flips = Omit<TileRef, 'tileset' | 'tile'>;

export const LARGEST_GID = 0x0fff_ffff;

export function withFlips(gid: number, flips: Flips): number {
  return FLAGS.reduce((sum, [name, bit]) => (flips[name] ? sum + bit : sum), gid);
}

export function flipsOf(gid: number): Flips {
  return Object.fromEntries(FLAGS.filter(([, bit]) => gid & bit).map(([name]) => [name, true]));
}
