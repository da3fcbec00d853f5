import type { Size } from '@levelport/core';
import type { Part } from './scene.js';
import { Triangle } from './triangle.js';
import { project, type View } from './view.js';

/** A part as one view sees it. Its triangles are numbered from `firstId`. */
export interface ProjectedPart {
  part: Part;
  projected: Float64Array;
  firstId: number;
}

/** A nearness for each pixel, row by row. Rows that are alike may be one array. */
export type Cut = readonly Float32Array[];

/** What is in front at each pixel. */
export interface Frame {
  view: View;
  /** Only what is nearer than `back`, and no nearer than `front`, is drawn. */
  back: Cut;
  front: Cut;
  /** Minus infinity where there is nothing. */
  nearness: Float32Array;
  /** The occluder's triangle, or 0. */
  ids: Int32Array;
}

export function levelCut({ width, height }: Size, nearness: number): Cut {
  return new Array(height).fill(new Float32Array(width).fill(nearness));
}

export function emptyFrame(
  view: View,
  nearness: Float32Array = new Float32Array(view.width * view.height),
  ids: Int32Array = new Int32Array(nearness.length),
): Frame {
  return {
    view,
    back: levelCut(view, -Infinity),
    front: levelCut(view, Infinity),
    nearness: nearness.fill(-Infinity),
    ids,
  };
}

/** Room for the parts' projected vertices, which any number of views can use in turn. */
export function numberParts(parts: readonly Part[]): ProjectedPart[] {
  let nextId = 1;
  return parts.map((part) => {
    const firstId = nextId;
    nextId += part.indices.length / 3;
    return { part, firstId, projected: new Float64Array((part.positions.length / 3) * 4) };
  });
}

export function projectParts(parts: ProjectedPart[], view: View): ProjectedPart[] {
  for (const { part, projected } of parts) project(part.positions, view, projected);
  return parts;
}

export function countIds(parts: readonly ProjectedPart[]): number {
  const last = parts.at(-1);
  return last ? last.firstId + last.part.indices.length / 3 : 1;
}

/**
 * Settles what hides what. No image is needed for that, so only those that show are decoded.
 * @param skipped By id, the triangles that are known not to show.
 */
export function drawOccluders(
  occluders: readonly ProjectedPart[],
  frame: Frame,
  skipped?: Uint8Array,
): Frame {
  const triangle = new Triangle(frame.view);
  for (const occluder of occluders) occludeWithPart(frame, occluder, triangle, skipped);
  return frame;
}

function occludeWithPart(
  frame: Frame,
  { part: { indices, material }, projected, firstId }: ProjectedPart,
  triangle: Triangle,
  skipped?: Uint8Array,
): void {
  const doubleSided = material.doubleSided === true;
  for (let first = 0, id = firstId; first < indices.length; first += 3, id++) {
    if (skipped?.[id]) continue;
    if (triangle.set(projected, indices, first, doubleSided)) occlude(frame, triangle, id);
  }
}

function occlude(
  { view, back, front, nearness, ids }: Frame,
  triangle: Triangle,
  id: number,
): void {
  const { perX } = triangle.nearness;
  for (let y = triangle.top; y < triangle.bottom; y++) {
    if (!triangle.scan(y)) continue;
    const { left, right } = triangle;
    const least = back[y]!;
    const most = front[y]!;
    let near = triangle.nearness.at(left, y);
    for (let x = left, at = y * view.width + left; x < right; x++, at++, near += perX) {
      if (near > most[x]! || near <= least[x]! || near <= nearness[at]!) continue;
      nearness[at] = near;
      ids[at] = id;
    }
  }
}

/** How much nearer than it is a surface counts, so that it wins over another in its plane. */
export const biased = (near: number): number => near + Math.abs(near) * 2e-4 + 1e-9;

/** Whether a surface that is no occluder shows at a pixel. */
export function isUnhidden(frame: Frame, near: number, x: number, y: number): boolean {
  return (
    near <= frame.front[y]![x]! &&
    near > frame.back[y]![x]! &&
    biased(near) >= frame.nearness[y * frame.view.width + x]!
  );
}
