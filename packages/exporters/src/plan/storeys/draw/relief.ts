import type { Player } from '@levelport/core';
import type { Storey } from '../split.js';

/** Heights below this are another storey's. */
export const footOf = ({ bottom }: Storey, { stepHeight }: Player): number => bottom - stepHeight;

/**
 * Makes height readable from straight above: higher is brighter, ledges have a rim and cast a
 * shadow, and lower storeys sink into a dim blue.
 */
export class Relief {
  private readonly foot: number;
  private readonly middle: number;
  private readonly range: number;
  private readonly ledge: number;
  /** From a pixel to the one a line's width to the east, the same to the south, and along a shadow. */
  private readonly across: number;
  private readonly down: number;
  private readonly shadowStep: number;

  /** @param pixels The picture's width, that of an edge line, and the length of a shadow. */
  constructor(
    private readonly heights: Float32Array,
    storey: Storey,
    player: Player,
    pixels: { width: number; line: number; shadow: number },
  ) {
    const [low, high] = storey.spread;
    this.foot = footOf(storey, player);
    this.middle = (low + high) / 2;
    this.range = Math.max(high - low, 3 * player.height);
    this.ledge = Math.max(player.stepHeight * 1.2, player.height / 8);
    this.across = Math.max(1, Math.round(pixels.line)) | 0;
    this.down = (this.across * pixels.width) | 0;
    this.shadowStep = (Math.max(1, Math.round(pixels.shadow / 3)) * (pixels.width + 1)) | 0;
  }

  /** Along a run of pixels. Most are like the one before, and take over its factors. */
  apply(colors: Int32Array, start: number, end: number): void {
    const { heights, foot, across, down, shadowStep, ledge } = this;
    const crease = 0.2 * ledge;
    const first = (3 * shadowStep + down) | 0;
    const last = (heights.length - down) | 0;
    const sameHeight = this.range / 1024;
    let litHeight = Number.NaN;
    let litShade = Number.NaN;
    let redFactor = 0;
    let greenFactor = 0;
    let blueFactor = 0;
    for (let at = start; at < end; at++) {
      const z = heights[at]!;
      // How much light the ledges around leave it. On the rim of one, this is negative.
      let shade = 1;
      if (at >= first && at < last) {
        const bendAcross = heights[(at - across) | 0]! + heights[(at + across) | 0]! - 2 * z;
        const bendDown = heights[(at - down) | 0]! + heights[(at + down) | 0]! - 2 * z;
        if (Math.abs(bendAcross) > crease || Math.abs(bendDown) > crease) {
          shade = this.creaseAt(at, Math.abs(bendAcross) > ledge || Math.abs(bendDown) > ledge);
        }
        if (heights[(at - shadowStep) | 0]! - z > ledge) shade *= 0.84;
        if (heights[(at - shadowStep - shadowStep) | 0]! - z > 2 * ledge) shade *= 0.84;
        if (heights[(at - first + down) | 0]! - z > 3 * ledge) shade *= 0.84;
      }
      if (shade !== litShade || !(Math.abs(z - litHeight) < sameHeight)) {
        const lift = Math.max(-1.1, Math.min(0.55, (z - this.middle) / this.range));
        const brightness = (1 + 0.55 * lift) * Math.abs(shade);
        redFactor = (Math.max(0, brightness + 0.1 * lift) * 4096) | 0;
        greenFactor = (brightness * 4096) | 0;
        blueFactor = ((brightness - 0.16 * lift) * 4096) | 0;
        litHeight = z;
        litShade = shade;
      }
      const color = colors[at]!;
      let red = Math.imul(color & 255, redFactor) >> 12;
      let green = Math.imul((color >> 8) & 255, greenFactor) >> 12;
      let blue = Math.imul((color >> 16) & 255, blueFactor) >> 12;
      // What follows is in 256ths.
      if (shade < 0) {
        red += ((255 - red) * 102) >> 8;
        green += ((255 - green) * 102) >> 8;
        blue += ((255 - blue) * 102) >> 8;
      }
      if (z < foot) {
        const sum = red + green + blue;
        red = ((red * 26 + sum * 27) >> 8) + 10;
        green = ((green * 26 + sum * 30) >> 8) + 14;
        blue = ((blue * 26 + sum * 35) >> 8) + 23;
      }
      if ((red | green | blue) > 255) {
        red = Math.min(255, red);
        green = Math.min(255, green);
        blue = Math.min(255, blue);
      }
      colors[at] = red | (green << 8) | (blue << 16) | (color & ~0xffffff);
    }
  }

  /** The shade where the ground bends: dark at the foot of a step, and a rim at the top of a ledge. */
  private creaseAt(at: number, isLedge: boolean): number {
    const { heights, across, down, ledge } = this;
    const highest = Math.max(
      heights[at - across]!,
      heights[at + across]!,
      heights[at - down]!,
      heights[at + down]!,
    );
    if (highest - heights[at]! > 0.2 * ledge) return isLedge ? 0.4 : 0.7;
    return isLedge ? -1 : 1;
  }
}
