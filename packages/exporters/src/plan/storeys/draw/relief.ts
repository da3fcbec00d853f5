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
  /** The pixels between these have all the neighbours that their shade looks at. */
  private readonly first: number;
  private readonly last: number;

  /**
   * @param changes Room for a byte a pixel.
   * @param pixels The picture's width, that of an edge line, and the length of a shadow.
   */
  constructor(
    private readonly heights: Float32Array,
    private readonly changes: Uint8Array,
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
    this.first = (3 * this.shadowStep + this.down) | 0;
    this.last = (heights.length - this.down) | 0;
    changes
      .fill(0)
      .fill(1, 0, this.first + 1)
      .fill(1, Math.max(0, this.last));
    const bits = new Int32Array(heights.buffer, heights.byteOffset, heights.length);
    for (let at = 1; at < bits.length; at += pixels.width)
      this.markChanges(bits, at, Math.min(bits.length, at + pixels.width));
  }

  /** Writes a run of pixels into `to`, through the curve. Most are lit like the one before. */
  apply(from: Int32Array, to: Int32Array, start: number, end: number, curve: Uint8Array): void {
    const { heights, changes } = this;
    const sameHeight = this.range / 1024;
    let litHeight = Number.NaN;
    let litShade = Number.NaN;
    let redFactor = 0;
    let greenFactor = 0;
    let blueFactor = 0;
    for (let at = start; at < end; ) {
      const z = heights[at]!;
      const shade = this.shadeAt(at);
      if (shade !== litShade || !(Math.abs(z - litHeight) < sameHeight)) {
        const lift = Math.max(-1.1, Math.min(0.55, (z - this.middle) / this.range));
        const brightness = (1 + 0.55 * lift) * Math.abs(shade);
        redFactor = (Math.max(0, brightness + 0.1 * lift) * 4096) | 0;
        greenFactor = (brightness * 4096) | 0;
        blueFactor = ((brightness - 0.16 * lift) * 4096) | 0;
        litHeight = z;
        litShade = shade;
      }
      const isRim = shade < 0 ? 1 : 0;
      const isBelow = z < this.foot ? 1 : 0;
      do {
        const color = from[at]!;
        let red = Math.imul(curve[color & 255]!, redFactor) >> 12;
        let green = Math.imul(curve[(color >> 8) & 255]!, greenFactor) >> 12;
        let blue = Math.imul(curve[(color >> 16) & 255]!, blueFactor) >> 12;
        // What follows is in 256ths.
        if (isRim === 1) {
          red += ((255 - red) * 102) >> 8;
          green += ((255 - green) * 102) >> 8;
          blue += ((255 - blue) * 102) >> 8;
        }
        if (isBelow === 1) {
          const sum = (red + green + blue) | 0;
          red = ((Math.imul(red, 26) + Math.imul(sum, 27)) >> 8) + 10;
          green = ((Math.imul(green, 26) + Math.imul(sum, 30)) >> 8) + 14;
          blue = ((Math.imul(blue, 26) + Math.imul(sum, 35)) >> 8) + 23;
        }
        if ((red | green | blue) > 255) {
          red = Math.min(255, red);
          green = Math.min(255, green);
          blue = Math.min(255, blue);
        }
        to[at++] = red | (green << 8) | (blue << 16) | (color & ~0xffffff);
      } while (at < end && changes[at] === 0);
    }
  }

  /** Marks the pixels whose shade looks at a place where the height changes. */
  private markChanges(heights: Int32Array, start: number, end: number): void {
    const { changes, across, down, shadowStep, last } = this;
    let before = heights[start - 1]!;
    for (let at = start; at < end; at++) {
      if (heights[at] === before) continue;
      before = heights[at]!;
      changes[at] = 1;
      if (at >= down) changes[at - across] = changes[at - down] = 1;
      if (at < last) changes[at + across] = changes[at + down] = 1;
      for (let step = 1, shaded = at + shadowStep; step <= 3 && shaded < last; step++) {
        changes[shaded] = 1;
        shaded += shadowStep;
      }
    }
  }

  /** How much light the ledges around a pixel leave it. On the rim of one, this is negative. */
  private shadeAt(at: number): number {
    const { heights, across, down, shadowStep, ledge } = this;
    if (at < this.first || at >= this.last) return 1;
    const z = heights[at]!;
    const bendAcross = Math.abs(heights[(at - across) | 0]! + heights[(at + across) | 0]! - 2 * z);
    const bendDown = Math.abs(heights[(at - down) | 0]! + heights[(at + down) | 0]! - 2 * z);
    const isCreased = bendAcross > 0.2 * ledge || bendDown > 0.2 * ledge;
    let shade = isCreased ? this.creaseAt(at, bendAcross > ledge || bendDown > ledge) : 1;
    if (heights[(at - shadowStep) | 0]! - z > ledge) shade *= 0.84;
    if (heights[(at - 2 * shadowStep) | 0]! - z > 2 * ledge) shade *= 0.84;
    if (heights[(at - 3 * shadowStep) | 0]! - z > 3 * ledge) shade *= 0.84;
    return shade;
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
