import type { Pixels, Rgba } from '../images/pixels.js';
import type { Vec2 } from '../level/types.js';

const { abs, ceil, floor, max, min } = Math;

export type Ring = readonly Readonly<Vec2>[];

interface Edge {
  top: number;
  bottom: number;
  xAtTop: number;
  slope: number;
  winding: 1 | -1;
}

/** Lays a colour over the pixel whose first byte is `at`. `alpha` runs from 0 to 1. */
function blendPixel(data: Uint8Array, at: number, color: Rgba, alpha: number): void {
  const under = (data[at + 3]! / 255) * (1 - alpha);
  const total = alpha + under;
  data[at] = (color[0] * alpha + data[at]! * under) / total + 0.5;
  data[at + 1] = (color[1] * alpha + data[at + 1]! * under) / total + 0.5;
  data[at + 2] = (color[2] * alpha + data[at + 2]! * under) / total + 0.5;
  data[at + 3] = total * 255 + 0.5;
}

function edgesOf(rings: readonly Ring[], [left, top]: Readonly<Vec2>, height: number): Edge[] {
  const edges: Edge[] = [];
  for (const ring of rings) {
    for (let index = 0; index < ring.length; index++) {
      const from = ring[index]!;
      const to = ring[(index + 1) % ring.length]!;
      const winding = from[1] < to[1] ? 1 : -1;
      const upper = winding === 1 ? from : to;
      const lower = winding === 1 ? to : from;
      const slope = (lower[0] - upper[0]) / (lower[1] - upper[1]);
      if (!Number.isFinite(slope) || lower[1] <= top || upper[1] >= top + height) continue;
      const xAtTop = upper[0] - left;
      edges.push({ top: upper[1] - top, bottom: lower[1] - top, xAtTop, slope, winding });
    }
  }
  return edges.sort(lowestFirst);
}

const lowestFirst = (a: Edge, b: Edge) => b.top - a.top;

/** Adds the area right of one row's part of an edge, as differences from pixel to pixel. */
function addCoverage(steps: Float32Array, left: number, right: number, height: number): void {
  const last = steps.length - 2;
  if (right - left < 1e-6) {
    const x = min(max(left, 0), last);
    const column = floor(x);
    steps[column]! += height * (column + 1 - x);
    steps[column + 1]! += height * (x - column);
    return;
  }
  const heightPerPixel = height / (right - left);
  if (left < 0) steps[0]! += (min(right, 0) - left) * heightPerPixel;
  for (let x = max(left, 0), end = min(right, last); x < end; ) {
    const column = floor(x);
    const next = min(column + 1, end);
    const part = (next - x) * heightPerPixel;
    const leftShare = (x + next) / 2 - column;
    steps[column]! += part * (1 - leftShare);
    steps[column + 1]! += part * leftShare;
    x = next;
  }
}

let sharedSteps = new Float32Array();

/**
 * Fills rings with exact coverage at their edges. Rings that turn the same way join, and one that
 * turns the other way cuts a hole.
 * @param origin Where the pixels' top left lies in the rings' coordinates.
 */
export function fillRings(
  { width, height, data }: Pixels,
  origin: Readonly<Vec2>,
  rings: readonly Ring[],
  color: Rgba,
): void {
  const waiting = edgesOf(rings, origin, height);
  if (sharedSteps.length !== width + 2) sharedSteps = new Float32Array(width + 2);
  const steps = sharedSteps;
  const opacity = color[3] / 255;
  const active: Edge[] = [];
  for (let y = max(0, floor(waiting.at(-1)?.top ?? height)); y < height; y++) {
    while ((waiting.at(-1)?.top ?? Infinity) < y + 1) active.push(waiting.pop()!);
    let first = width;
    let last = 0;
    let kept = 0;
    for (const edge of active) {
      const { top, bottom, xAtTop, slope, winding } = edge;
      if (bottom > y + 1) active[kept++] = edge;
      const from = max(top, y);
      const to = min(bottom, y + 1);
      const a = xAtTop + (from - top) * slope;
      const b = xAtTop + (to - top) * slope;
      addCoverage(steps, min(a, b), max(a, b), (to - from) * winding);
      first = min(first, max(0, floor(min(a, b))));
      last = max(last, min(width, ceil(max(a, b))));
    }
    for (let x = first, coverage = 0, end = min(last + 1, width); x < end; x++) {
      coverage += steps[x]!;
      const alpha = min(1, abs(coverage)) * opacity;
      if (alpha > 0.002) blendPixel(data, (y * width + x) * 4, color, alpha);
    }
    steps.fill(0, first, last + 2);
    active.length = kept;
    if (active.length + waiting.length === 0) return;
  }
}
