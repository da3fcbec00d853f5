import { sumOf } from '@levelport/core';
import type { Part } from '../../../render/raster/scene.js';
import type { Window } from '../../../render/raster/view.js';
import type { Building } from '../building.js';
import type { Room } from '../room.js';
import { BY_FLOOR, type Cutaway } from './cutaway.js';
import type { PixelCells } from './pixel-cells.js';

/**
 * A steep triangle is kept as this many numbers. Each corner has three: pixels along the wall and
 * out from it, and its height. The last two are the way that it faces on the picture.
 */
const FACE_LENGTH = 11;

/** The floors that walls stand on. */
interface Ground {
  heights: Float32Array;
  cutaway: Cutaway;
  /** The walls of lower floors are faint. */
  foot: number;
}

/** The lines of the walls: whatever stands steeply beside a floor, higher than a player can jump. */
export class Walls {
  /** For each pixel, how much of it a line covers, out of 255. */
  readonly coverage: Uint8Array;
  /** The pixels that have any coverage. */
  pixels: number[] = [];
  private readonly faces: Float64Array;
  private readonly waist: number;

  /** @param thickness The width of the line, in pixels. */
  constructor(
    { parts, player: { jumpHeight, height } }: Building,
    private readonly cells: PixelCells,
    private readonly thickness: number,
    room: Room,
  ) {
    const { window } = cells;
    this.coverage = room.take(Uint8Array, window.width * window.height);
    this.waist = Math.min(height, Math.max(jumpHeight, height / 2)) * 1.01;
    const fixed = parts.filter(
      ({ material, entity }) => material.blend === 'opaque' && entity === undefined,
    );
    const triangles = sumOf(fixed, ({ indices }) => indices.length / 3);
    const faces = room.take(Float64Array, triangles * FACE_LENGTH);
    const end = fixed.reduce((at, part) => addSteepFaces(part, window, faces, at), 0);
    this.faces = faces.subarray(0, end);
  }

  /** Draws the lines anew. */
  trace(ground: Ground): void {
    this.coverage.fill(0);
    this.pixels = [];
    for (let face = 0; face < this.faces.length; face += FACE_LENGTH) this.follow(face, ground);
  }

  /** Steps along a face, and looks closer wherever the floor before it may have it at its waist. */
  private follow(face: number, ground: Ground): void {
    const { faces, waist } = this;
    const { width, height } = this.cells.window;
    const start = Math.max(least(faces, face), -width - height);
    const end = Math.min(greatest(faces, face), width + height);
    const out = greatest(faces, face + 1);
    const isUpright = out - least(faces, face + 1) < 1e-3;
    const lowest = least(faces, face + 2) - waist;
    const highest = greatest(faces, face + 2) - waist;
    const steps = Math.ceil((end - start) / Math.max(1, this.thickness / 3));
    if (!this.mayMeetFloor(face, lowest, ground.cutaway)) return;
    for (let step = 0; step < steps; step++) {
      const along = start + ((step + 0.5) * (end - start)) / steps;
      if (isUpright) {
        const pixel = this.pixelAt(face, along, out + 1.5);
        if (pixel < 0 || ground.heights[pixel]! < lowest || ground.heights[pixel]! > highest)
          continue;
      }
      this.mark(face, along, ground);
    }
  }

  /** Whether any cell at or just before a face is beside a floor, and cut no lower than this. */
  private mayMeetFloor(face: number, lowest: number, { heights, zones }: Cutaway): boolean {
    const { faces, cells } = this;
    const outX = faces[face + 9]!;
    const outY = faces[face + 10]!;
    const halfAlong = (greatest(faces, face) - least(faces, face)) / 2;
    const halfOut = (greatest(faces, face + 1) - least(faces, face + 1)) / 2;
    const along = least(faces, face) + halfAlong;
    const out = least(faces, face + 1) + halfOut + 1.5;
    const x = out * outX - along * outY;
    const y = out * outY + along * outX;
    const reachX = halfOut * Math.abs(outX) + halfAlong * Math.abs(outY);
    const reachY = halfOut * Math.abs(outY) + halfAlong * Math.abs(outX);
    const west = cells.columnNear(x - reachX);
    const east = cells.columnNear(x + reachX);
    for (
      let row = cells.rowNear(y - reachY), last = cells.rowNear(y + reachY);
      row <= last;
      row++
    ) {
      const first = row * cells.lattice.columns;
      for (let cell = first + west; cell <= first + east; cell++) {
        if (zones[cell]! & BY_FLOOR && heights[cell]! >= lowest) return true;
      }
    }
    return false;
  }

  /** At one place along the wall, a face is a line from a foot to a head. */
  private mark(face: number, along: number, { heights, cutaway: { zones }, foot }: Ground): void {
    const { faces, cells } = this;
    const { width, pixelsPerUnit } = cells.window;
    let low = Infinity;
    let high = -Infinity;
    let lowOut = 0;
    let highOut = 0;
    for (let from = face, to = face + 6; from < face + 9; to = from, from += 3) {
      const share = (along - faces[from]!) / (faces[to]! - faces[from]!);
      if (!(share >= 0 && share <= 1)) continue;
      const z = faces[from + 2]! + share * (faces[to + 2]! - faces[from + 2]!);
      const out = faces[from + 1]! + share * (faces[to + 1]! - faces[from + 1]!);
      if (z < low) {
        low = z;
        lowOut = out;
      }
      if (z > high) {
        high = z;
        highOut = out;
      }
    }
    const before = Math.max(lowOut, highOut) + 1.5;
    const pixel = this.pixelAt(face, along, before);
    if (pixel < 0) return;
    const ground = heights[pixel]!;
    const share = (ground + this.waist - low) / (high - low);
    if (!(share >= 0 && share <= 1)) return;
    const cell = cells.cellAt(pixel % width, (pixel / width) | 0);
    if (cell < 0 || !(zones[cell]! & BY_FLOOR)) return;
    if (Math.abs(highOut - lowOut) > 1) {
      // On a hillside, each facet would otherwise be a wall to the one below it.
      const farther = this.pixelAt(face, along, before + 2);
      if (farther >= 0 && Math.abs(heights[farther]! - ground) > 2 / pixelsPerUnit) return;
    }
    const out = lowOut + share * (highOut - lowOut) - this.thickness * 0.3;
    const outX = faces[face + 9]!;
    const outY = faces[face + 10]!;
    this.dot(out * outX - along * outY, out * outY + along * outX, ground < foot ? 56 : 255);
  }

  /** The pixel at a place along a face and out from it, or -1. */
  private pixelAt(face: number, along: number, out: number): number {
    const { width, height } = this.cells.window;
    const outX = this.faces[face + 9]!;
    const outY = this.faces[face + 10]!;
    const x = out * outX - along * outY;
    const y = out * outY + along * outX;
    return x >= 0 && x < width && y >= 0 && y < height ? (y | 0) * width + (x | 0) : -1;
  }

  private dot(centreX: number, centreY: number, strength: number): void {
    const { coverage } = this;
    const { width, height } = this.cells.window;
    const reach = this.thickness / 2 + 0.5;
    const left = Math.max(0, Math.round(centreX - reach) | 0);
    const right = Math.min(width, Math.round(centreX + reach) | 0);
    const bottom = Math.min(height, Math.round(centreY + reach) | 0);
    for (let y = Math.max(0, Math.round(centreY - reach) | 0); y < bottom; y++) {
      const down = y + 0.5 - centreY;
      for (let x = left, at = y * width + x; x < right; x++, at++) {
        if (coverage[at]! >= strength) continue;
        const across = x + 0.5 - centreX;
        const share = reach - Math.sqrt(across * across + down * down);
        const value = share < 1 ? (share * strength) | 0 : strength;
        if (value <= coverage[at]!) continue;
        if (coverage[at] === 0) this.pixels.push(at);
        coverage[at] = value;
      }
    }
  }
}

/** Of one of the numbers that each corner of a face has. */
const least = (faces: Float64Array, at: number) =>
  Math.min(faces[at]!, faces[at + 3]!, faces[at + 6]!);

const greatest = (faces: Float64Array, at: number) =>
  Math.max(faces[at]!, faces[at + 3]!, faces[at + 6]!);

/** Writes a part's steep triangles into `faces` from `face` on, and tells where they end. */
function addSteepFaces(part: Part, window: Window, faces: Float64Array, face: number): number {
  const { positions, indices } = part;
  const { left, top, pixelsPerUnit } = window;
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
    const level = Math.sqrt(east * east + south * south);
    if (!(level > Math.abs(bx * cy - by * cx))) continue;
    const outX = east / level;
    const outY = south / level;
    for (let corner = 0; corner < 3; corner++) {
      const at = indices[first + corner]! * 3;
      const x = (positions[at]! - left) * pixelsPerUnit;
      const y = (top - positions[at + 1]!) * pixelsPerUnit;
      faces[face++] = y * outX - x * outY;
      faces[face++] = x * outX + y * outY;
      faces[face++] = positions[at + 2]!;
    }
    faces[face++] = outX;
    faces[face++] = outY;
  }
  return face;
}
