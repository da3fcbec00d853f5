const { fround, round } = Math;

const FULL = 65535;

/** The product of two fractions of `FULL`. */
const times = (a: number, b: number) => ((a * b) / FULL + 0.5) | 0;

const toByte = (wide: number) => (wide + 128 - ((wide + 128) >> 8)) >> 8;

function roundToEven(value: number): number {
  const nearest = round(value);
  return nearest - value === 0.5 ? nearest & ~1 : nearest;
}

/**
 * Lays one `0xAABBGGRR` pixel over another. Each rounding is the one that Tiled makes, so that the
 * two agree to the last bit: an image's colours are multiplied by their alpha as bytes, and then
 * mixed in 16 bits.
 * @param opacity From 0 to 255.
 */
export function blend(over: number, under: number, opacity: number): number {
  const alpha = over >>> 24;
  const underAlpha = (under >>> 24) * 257;
  const rest = FULL - times(alpha * 257, opacity * 257);
  const total = FULL - rest + times(underAlpha, rest);
  if (total === 0) return 0;
  let word = toByte(total) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const product = ((over >>> shift) & 255) * alpha;
    const own = ((product + (product >> 8) + 128) >> 8) * 257;
    let below = ((under >>> shift) & 255) * 257;
    if (underAlpha !== FULL) {
      below = (below * underAlpha) >>> 16;
      below += below >> 15;
    }
    const sum = (opacity === 255 ? own : times(own, opacity * 257)) + times(below, rest);
    word |=
      (total === FULL ? toByte(sum) : roundToEven(fround(sum * fround(fround(1 / total) * 255)))) <<
      shift;
  }
  return word;
}
