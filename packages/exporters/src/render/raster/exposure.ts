/** Counts of pixels by brightness. What is not fully opaque, or not as near as `least`, is left out. */
export function countBrightness(
  colors: Int32Array,
  nearness?: Float32Array,
  least = -Infinity,
): Uint32Array {
  const counts = new Uint32Array(256);
  // Every seventh pixel tells as much as all of them.
  for (let at = 0; at < colors.length; at += 7) {
    const color = colors[at]!;
    if (color >> 24 !== -1 || (nearness && nearness[at]! < least)) continue;
    counts[((color & 255) * 5 + ((color >> 8) & 255) * 9 + ((color >> 16) & 255) * 2) >> 4]!++;
  }
  return counts;
}

/** Multiplies dark values by `gain`, and bright ones by ever less, so that white stays white. */
const lifted = (value: number, gain: number) => (gain * value) / (1 + ((gain - 1) * value) / 255);

/** The new value of each channel value, such that the mean brightness nears `target`. */
export function exposureCurve(
  counts: Uint32Array,
  target: number,
  [least, most]: readonly [leastGain: number, mostGain: number],
): Uint8Array {
  for (let step = 0; step < 12; step++) {
    const gain = Math.sqrt(least * most);
    let excess = 0;
    for (let value = 0; value < 256; value++)
      excess += counts[value]! * (lifted(value, gain) - target);
    if (excess < 0) least = gain;
    else most = gain;
  }
  const curve = new Uint8Array(256);
  for (let value = 0; value < 256; value++) curve[value] = Math.round(lifted(value, least));
  return curve;
}

/** Writes the colours from `start` up to `end` into the same places of `to`, through the curve. */
export function applyCurve(
  from: Int32Array,
  to: Int32Array,
  start: number,
  end: number,
  curve: Uint8Array,
): void {
  for (let at = start; at < end; at++) {
    const color = from[at]!;
    const red = curve[color & 255]!;
    const green = curve[(color >> 8) & 255]!;
    const blue = curve[(color >> 16) & 255]!;
    to[at] = red | (green << 8) | (blue << 16) | (color & ~0xffffff);
  }
}
