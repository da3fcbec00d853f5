import { mix, packRgba } from '@levelport/core';
import { Triangle } from '../../../render/raster/triangle.js';
import {
  type Frame,
  numberParts,
  type ProjectedPart,
  projectParts,
} from '../../../render/raster/visibility.js';
import type { Building } from '../building.js';
import type { Room } from '../room.js';
import type { Storey } from '../split.js';
import { FLOODED } from './cutaway.js';
import type { PixelCells } from './pixel-cells.js';

/** Each share is out of 256. */
const LIQUID = { bit: 1, color: packRgba(52, 140, 226) | 0, share: 128 };
const HAZARD = { bit: 2, color: packRgba(240, 84, 40) | 0, share: 90 };

/** Washes a colour over what lies in a liquid or a hazard, and lifts it to the surface. */
export class Pools {
  /** By pixel, the height of what shows, or of the surface that it lies under. */
  readonly heights: Float32Array;
  /** By pixel, the bits of what it lies in. */
  private readonly washes: Uint8Array;
  private readonly wetRows: Uint8Array;
  private readonly liquids: ProjectedPart[];
  private readonly hazards: ProjectedPart[];
  private readonly bodyHeight: number;
  private readonly isDry: boolean;

  constructor(
    { liquids, hazards, player }: Building,
    private readonly cells: PixelCells,
    private readonly frame: Frame,
    private readonly colors: Int32Array,
    room: Room,
  ) {
    this.isDry = liquids.length + hazards.length === 0;
    this.heights = this.isDry ? frame.nearness : room.take(Float32Array, colors.length);
    this.washes = room.take(Uint8Array, colors.length);
    this.wetRows = new Uint8Array(frame.view.height);
    this.liquids = projectParts(numberParts(liquids), frame.view);
    this.hazards = projectParts(numberParts(hazards), frame.view);
    this.bodyHeight = player.height;
  }

  /** Finds them anew, for what the frame shows now. */
  find(storey: Storey, zones: Uint8Array): void {
    if (this.isDry) return;
    this.heights.set(this.frame.nearness);
    this.washes.fill(0);
    this.wetRows.fill(0);
    for (const volume of this.liquids) this.fill(volume, LIQUID.bit);
    const flooded = this.cells.runsOf(zones, FLOODED);
    for (let run = 0; run < flooded.length; run += 2)
      this.flood(storey, flooded[run]!, flooded[run + 1]!);
    for (const volume of this.hazards) this.fill(volume, HAZARD.bit);
  }

  isInRowOf(pixel: number): boolean {
    return this.wetRows[(pixel / this.frame.view.width) | 0] === 1;
  }

  wash(colors: Int32Array, start: number, end: number): void {
    const { washes } = this;
    for (let at = start; at < end; at++) {
      if (washes[at] === 0) continue;
      if (washes[at]! & LIQUID.bit) colors[at] = mix(colors[at]!, LIQUID.color, LIQUID.share);
      if (washes[at]! & HAZARD.bit) colors[at] = mix(colors[at]!, HAZARD.color, HAZARD.share);
    }
  }

  private fill({ part: { indices }, projected }: ProjectedPart, bit: number): void {
    const surface = new Triangle(this.frame.view);
    for (let first = 0; first < indices.length; first += 3) {
      if (!surface.set(projected, indices, first, false)) continue;
      for (let y = surface.top; y < surface.bottom; y++) {
        if (surface.scan(y)) this.submerge(surface, y, bit);
      }
    }
  }

  private submerge({ left, right, nearness }: Triangle, y: number, bit: number): void {
    const { heights, washes, colors, frame } = this;
    const cut = frame.front[y]!;
    let level = nearness.at(left, y);
    for (let x = left, at = y * frame.view.width + x; x < right; x++, at++) {
      if (level <= cut[x]! && level + 1e-3 > heights[at]! && colors[at] !== 0) {
        washes[at]! |= bit;
        this.wetRows[y] = 1;
        if (level > heights[at]!) heights[at] = level;
      }
      level += nearness.perX;
    }
  }

  /** Where a liquid has no surface, the swimmer is just under the ceiling. */
  private flood({ spread }: Storey, start: number, end: number): void {
    const { heights, washes, colors, frame } = this;
    const y = (start / frame.view.width) | 0;
    for (let x = start % frame.view.width, at = start; at < end; x++, at++) {
      if (washes[at] !== 0 || colors[at] === 0) continue;
      washes[at] = LIQUID.bit;
      this.wetRows[y] = 1;
      const level = Math.min(spread[0], frame.front[y]![x]! - this.bodyHeight / 2);
      heights[at] = Math.max(heights[at]!, level);
    }
  }
}
