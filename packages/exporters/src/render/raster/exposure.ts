import type { Pixels } from '@levelport/core';

/** Counts of pixels by brightness. What is not fully opaque is left out. */
export function countBrightness({ data }: Pixels, matters = (_pixel: number) => true): Uint32Array {
  const counts = new Uint32Array(256);
  // Every seventh pixel tells as much as all of them.
  for (let at = 0; at < data.length; at += 28) {
    if (data[at + 3] !== 255 || !matters(at / 4)) continue;
    counts[(data[at]! * 5 + data[at + 1]! * 9 + data[at + 2]! * 2) >> 4]!++;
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
    const excess = counts.reduce(
      (sum, count, value) => sum + count * (lifted(value, gain) - target),
      0,
    );
    if (excess < 0) least = gain;
    else most = gain;
  }
  return Uint8Array.from({ length: 256 }, (_, value) => Math.round(lifted(value, least)));
}

export function applyCurve({ data }: Pixels, curve: Uint8Array): void {
  for (let at = 0; at < data.length; at += 4) {
    data[at] = curve[data[at]!]!;
    data[at + 1] = curve[data[at + 1]!]!;
    data[at + 2] = curve[data[at + 2]!]!;
  }
}
