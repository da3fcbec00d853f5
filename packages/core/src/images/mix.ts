const { imul } = Math;
const LANES = 0x00ff00ff;
const HALVES = 0x00800080;

/** Blends two packed pixels, two channels to a multiplication. `share` of `b` is from 0 to 256. */
export function mix(a: number, b: number, share: number): number {
  const rest = 256 - share;
  const redBlue = (imul(a & LANES, rest) + imul(b & LANES, share)) | 0;
  const greenAlpha = (imul((a >> 8) & LANES, rest) + imul((b >> 8) & LANES, share)) | 0;
  return (((redBlue + HALVES) >> 8) & LANES) | ((greenAlpha + HALVES) & ~LANES);
}
