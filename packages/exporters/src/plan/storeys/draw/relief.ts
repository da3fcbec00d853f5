import type { Player } from '@levelport/core';
import type { Rendering } from '../../../render/raster/render.js';
import type { Storey } from '../split.js';

const { abs, max, min, round } = Math;

interface Relief {
  storey: Storey;
  player: Player;
  /** The width of an edge line, and the length of a shadow, in pixels. */
  line: number;
  shadow: number;
}

/** Heights below this are another storey's. */
export const footOf = ({ bottom }: Storey, { stepHeight }: Player): number => bottom - stepHeight;

/**
 * Makes height readable from straight above: higher is brighter, ledges have a rim and cast a
 * shadow, and lower storeys sink into a dim blue.
 */
export function addRelief({ pixels, nearness: heights }: Rendering, relief: Relief): void {
  const { width, height, data } = pixels;
  const { storey, player } = relief;
  const foot = footOf(storey, player);
  const [low, high] = storey.spread;
  const middle = (low + high) / 2;
  const range = max(high - low, 3 * player.height);
  const ledge = max(player.stepHeight * 1.2, player.height / 8);
  const line = max(1, round(relief.line));
  const lineDown = line * width;
  const shadowStep = max(1, round(relief.shadow / 3)) * (width + 1);
  for (let at = 0; at < width * height; at++) {
    const byte = at * 4;
    if (data[byte + 3] === 0) continue;
    const z = heights[at]!;
    const lift = max(-1.1, min(0.55, (z - middle) / range));
    let brightness = 1 + 0.55 * lift;
    let rim = 0;
    if (at >= 3 * shadowStep + lineDown && at < heights.length - lineDown) {
      const west = heights[at - line]!;
      const east = heights[at + line]!;
      const north = heights[at - lineDown]!;
      const south = heights[at + lineDown]!;
      const bend = max(abs(west + east - 2 * z), abs(north + south - 2 * z));
      if (bend > ledge / 5) {
        if (max(west, east, north, south) - z > ledge / 5) brightness *= bend > ledge ? 0.4 : 0.7;
        else if (bend > ledge) rim = 0.4;
      }
      for (let step = 1; step <= 3; step++) {
        if (heights[at - step * shadowStep]! - z > step * ledge) brightness *= 0.84;
      }
    }
    let red = data[byte]! * (brightness + 0.1 * lift);
    let green = data[byte + 1]! * brightness;
    let blue = data[byte + 2]! * (brightness - 0.16 * lift);
    red += (255 - red) * rim;
    green += (255 - green) * rim;
    blue += (255 - blue) * rim;
    if (z < foot) {
      const grey = (red + green + blue) * 0.115;
      red = red * 0.1 + grey * 0.9 + 10;
      green = green * 0.1 + grey + 14;
      blue = blue * 0.1 + grey * 1.2 + 23;
    }
    data[byte] = min(255, red);
    data[byte + 1] = min(255, green);
    data[byte + 2] = min(255, blue);
  }
}
