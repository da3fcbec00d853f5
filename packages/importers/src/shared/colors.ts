import { type Color, formatColor } from '@levelport/core';

/** From red, green, blue and perhaps alpha, each from 0 to 1. */
export function colorOfFractions(channels: readonly number[]): Color {
  const [red = 0, green = 0, blue = 0, alpha = 1] = channels;
  return formatColor(red * 255, green * 255, blue * 255, Math.round(alpha * 255));
}

/** A light's hue, with its strongest channel at the full. White for a light with none. */
export function fullBrightColor(channels: readonly number[]): Color {
  const strongest = Math.max(...channels);
  return colorOfFractions(channels.map((value) => (strongest > 0 ? value / strongest : 1)));
}
