import { FLOOR, FRINGE, MOUND } from './cutaway.js';
import type { PixelCells } from './pixel-cells.js';
import type { Walls } from './walls.js';

const MOUND_PRESENCE = 150;

/** A line at least this strong stops the spread. */
const WALL_COVERAGE = 40;

/**
 * How strongly each pixel shows. It spreads from the floors and fades, so that a stair trails off
 * into the next storey. It stops at walls, as levels often go on beneath them.
 */
export class Presence {
  private queued = 0;

  /**
   * @param strengths Where it is written: by pixel, out of 255.
   * @param queue Borrowed room for a number a pixel: those that the spread has come to, ring by ring.
   */
  constructor(
    private readonly cells: PixelCells,
    private readonly walls: Walls,
    private readonly strengths: Uint8Array,
    private readonly queue: Int32Array,
  ) {}

  /** Finds it anew, for the walls as they were last traced. */
  find(zones: Uint8Array): void {
    const { cells, strengths } = this;
    const { pixelsPerUnit } = cells.window;
    // Most of a floor is far from any wall or edge, and needs no spreading pixel by pixel.
    const inner = innerCells(this.clearCells(zones), cells.lattice.columns);
    strengths.fill(0);
    const floors = cells.runsOf(inner, FLOOR);
    for (let run = 0; run < floors.length; run += 2)
      strengths.fill(255, floors[run], floors[run + 1]);
    this.seed(zones, inner);
    const cellPixels = Math.max(1, cells.lattice.side * pixelsPerUnit);
    for (let start = 0, distance = 1; start < this.queued; distance++) {
      const left = Math.min(1, (FRINGE + 0.5 - distance / cellPixels) / (FRINGE - 1));
      const strength = Math.floor(255 * left * left);
      if (left <= 0 || strength === 0) break;
      start = this.addRing(start, strength);
    }
    const mounds = cells.runsOf(zones, MOUND);
    for (let run = 0; run < mounds.length; run += 2) this.showMound(mounds[run]!, mounds[run + 1]!);
  }

  private showMound(start: number, end: number): void {
    const { strengths } = this;
    for (let at = start; at < end; at++) {
      if (strengths[at]! < MOUND_PRESENCE) strengths[at] = MOUND_PRESENCE;
    }
  }

  /** The zones, without those cells in which a wall is drawn. */
  private clearCells(zones: Uint8Array): Uint8Array {
    const { width } = this.cells.window;
    const clear = zones.slice();
    const { pixels } = this.walls;
    for (let index = 0; index < pixels.length; index++) {
      const y = (pixels[index]! / width) | 0;
      const cell = this.cells.cellAt(pixels[index]! - y * width, y);
      if (cell >= 0) clear[cell] = 0;
    }
    return clear;
  }

  private seed(zones: Uint8Array, inner: Uint8Array): void {
    this.queued = 0;
    for (let cell = 0; cell < zones.length; cell++) {
      if (!(zones[cell]! & ~inner[cell]! & FLOOR)) continue;
      const at = this.cells.middleOf(cell);
      if (at < 0 || this.strengths[at] !== 0) continue;
      this.strengths[at] = 255;
      this.queue[this.queued++] = at;
    }
  }

  /** Spreads by one pixel from the ring that begins at `start`, and tells where the new one begins. */
  private addRing(start: number, strength: number): number {
    const { strengths, queue } = this;
    const { coverage } = this.walls;
    const { width } = this.cells.window;
    const end = this.queued;
    let queued = end;
    for (let next = start; next < end; next++) {
      const from = queue[next]!;
      if (coverage[from]! >= WALL_COVERAGE) continue;
      const last = Math.min(from + width, strengths.length - 2);
      for (let middle = from > width ? from - width : from; middle <= last; middle += width) {
        if (strengths[middle - 1] === 0) {
          strengths[middle - 1] = strength;
          queue[queued++] = middle - 1;
        }
        if (strengths[middle] === 0) {
          strengths[middle] = strength;
          queue[queued++] = middle;
        }
        if (strengths[middle + 1] === 0) {
          strengths[middle + 1] = strength;
          queue[queued++] = middle + 1;
        }
      }
    }
    this.queued = queued;
    return end;
  }
}

/** By cell, the bits that it shares with all eight of its neighbours. */
function innerCells(zones: Uint8Array, columns: number): Uint8Array {
  const inner = new Uint8Array(zones.length);
  for (let cell = columns + 1; cell < zones.length - columns - 1; cell++) {
    let shared = zones[cell]!;
    for (let at = cell - columns; shared !== 0 && at <= cell + columns; at += columns) {
      shared &= zones[at - 1]! & zones[at]! & zones[at + 1]!;
    }
    inner[cell] = shared;
  }
  return inner;
}
