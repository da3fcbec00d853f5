/**
 * Blends two packed pixels, two channels to a multiplication. `share` of `b` is from 0 to 256. The
 * masks are written out, as a bundle makes variables of a module's constants.
 */
export function mix(a: number, b: number, share: number): number {
  const rest = 256 - share;
  const redBlue = Math.imul(a & 0xff00ff, rest) + Math.imul(b & 0xff00ff, share);
  const greenAlpha = Math.imul((a >> 8) & 0xff00ff, rest) + Math.imul((b >> 8) & 0xff00ff, share);
  return (((redBlue + 0x800080) >> 8) & 0xff00ff) | ((greenAlpha + 0x800080) & ~0xff00ff);
}
