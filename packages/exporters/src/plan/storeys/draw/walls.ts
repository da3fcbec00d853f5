import type { Player } from '@levelport/core';
import type { Part } from '../../../render/raster/scene.js';
import type { Window } from '../../../render/raster/view.js';
import { BY_FLOOR } from './cutaway.js';

const { abs, ceil, floor, max, min, sqrt } = Math;

/** A picture's floors, for walls to stand on. */
export interface Ground {
  window: Window;
  heights: Float32Array;
  zones: Uint8Array;
  /** The walls of lower floors are faint. */
  foot: number;
}

/** Traces the walls: whatever stands steeply beside a floor, higher than a player can jump. */
export class WallTracer {
  /** For each pixel, how much of it a wall's line covers, out of 255. */
  readonly coverage: Uint8Array;
  /** For each corner of the triangle at hand: pixels along the wall and out from it, and height. */
  private readonly corners = new Float64Array(9);
  /** The way the triangle at hand faces, on the picture. */
  private outX = 0.5;
  private outY = 0.5;
  private readonly waist: number;

  /** @param thickness The width of the line, in pixels. */
  constructor(
    private readonly ground: Ground,
    { jumpHeight, height }: Player,
    private readonly thickness: number,
  ) {
    this.coverage = new Uint8Array(ground.heights.length);
    this.waist = min(height, max(jumpHeight, height / 2)) * 1.01;
  }

  trace({ positions, indices }: Part): void {
    const { left, top, pixelsPerUnit } = this.ground.window;
    const { corners } = this;
    for (let first = 0; first < indices.length; first += 3) {
      const a = indices[first]! * 3;
      const b = indices[first + 1]! * 3;
      const c = indices[first + 2]! * 3;
      const bx = positions[b]! - positions[a]!;
      const by = positions[b + 1]! - positions[a + 1]!;
      const bz = positions[b + 2]! - positions[a + 2]!;
      const cx = positions[c]! - positions[a]!;
      const cy = positions[c + 1]! - positions[a + 1]!;
      const cz = positions[c + 2]! - positions[a + 2]!;
      const east = by * cz - bz * cy;
      const south = bx * cz - bz * cx;
      const level = sqrt(east * east + south * south);
      if (!(level > abs(bx * cy - by * cx))) continue;
      const outX = east / level;
      const outY = south / level;
      for (let corner = 0; corner < 3; corner++) {
        const at = indices[first + corner]! * 3;
        const x = (positions[at]! - left) * pixelsPerUnit;
        const y = (top - positions[at + 1]!) * pixelsPerUnit;
        corners[corner * 3] = y * outX - x * outY;
        corners[corner * 3 + 1] = x * outX + y * outY;
        corners[corner * 3 + 2] = positions[at + 2]!;
      }
      this.outX = outX;
      this.outY = outY;
      this.follow();
    }
  }

  /** Steps along the wall. At each step the triangle is a line from a foot to a head. */
  private follow(): void {
    const { corners, thickness, waist, outX, outY } = this;
    const { window, heights, zones, foot } = this.ground;
    const { width, height } = window;
    const steepRise = 2 / window.pixelsPerUnit;
    const start = max(min(corners[0]!, corners[3]!, corners[6]!), -width - height);
    const end = min(max(corners[0]!, corners[3]!, corners[6]!), width + height);
    const steps = ceil((end - start) / max(1, thickness / 3));
    for (let step = 0; step < steps; step++) {
      const along = start + ((step + 0.5) * (end - start)) / steps;
      let low = Infinity;
      let high = -Infinity;
      let lowOut = 0;
      let highOut = 0;
      for (let from = 0, to = 6; from < 9; to = from, from += 3) {
        const share = (along - corners[from]!) / (corners[to]! - corners[from]!);
        if (!(share >= 0 && share <= 1)) continue;
        const z = corners[from + 2]! + share * (corners[to + 2]! - corners[from + 2]!);
        const out = corners[from + 1]! + share * (corners[to + 1]! - corners[from + 1]!);
        if (z < low) lowOut = out;
        if (z > high) highOut = out;
        low = min(low, z);
        high = max(high, z);
      }
      const before = max(lowOut, highOut) + 1.5;
      const pixel = this.pixelAt(along, before);
      if (pixel < 0 || !(zones[pixel]! & BY_FLOOR)) continue;
      const ground = heights[pixel]!;
      const share = (ground + waist - low) / (high - low);
      if (!(share >= 0 && share <= 1)) continue;
      // On a hillside, each facet would otherwise be a wall to the one below it.
      const isSlanted = abs(highOut - lowOut) > 1;
      if (isSlanted && abs(heights[this.pixelAt(along, before + 2)]! - ground) > steepRise)
        continue;
      const out = lowOut + share * (highOut - lowOut) - thickness * 0.3;
      this.dot(out * outX - along * outY, out * outY + along * outX, ground < foot ? 56 : 255);
    }
  }

  /** The pixel at a place along the wall and out from it, or -1. */
  private pixelAt(along: number, out: number): number {
    const { width, height } = this.ground.window;
    const x = floor(out * this.outX - along * this.outY);
    const y = floor(out * this.outY + along * this.outX);
    return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1;
  }

  private dot(centreX: number, centreY: number, strength: number): void {
    const { coverage } = this;
    const { width, height } = this.ground.window;
    const reach = this.thickness / 2 + 0.5;
    for (let y = max(0, floor(centreY - reach)); y < min(height, centreY + reach); y++) {
      for (let x = max(0, floor(centreX - reach)); x < min(width, centreX + reach); x++) {
        const share = min(1, reach - sqrt((x + 0.5 - centreX) ** 2 + (y + 0.5 - centreY) ** 2));
        if (share * strength > coverage[y * width + x]!) coverage[y * width + x] = share * strength;
      }
    }
  }
}
