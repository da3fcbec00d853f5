import type { Part } from './scene.js';
import { Triangle } from './triangle.js';
import { project, type View } from './view.js';

/** A part as one view sees it. Its triangles are numbered from `firstId`. */
export interface ProjectedPart {
  part: Part;
  projected: Float64Array;
  firstId: number;
}

/** What is in front at each pixel. */
export interface Frame {
  view: View;
  cut: Float32Array | undefined;
  /** Minus infinity where there is nothing. */
  nearness: Float32Array;
  /** The occluder's triangle, or 0. */
  ids: Int32Array;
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
  view: View,
  skipped?: Uint8Array,
): Frame {
  const size = view.width * view.height;
  const frame = {
    view,
    cut: view.cut,
    nearness: new Float32Array(size).fill(-Infinity),
    ids: new Int32Array(size),
  };
  const triangle = new Triangle(view);
  for (const { part, projected, firstId } of occluders) {
    const { positions, indices, material } = part;
    const doubleSided = material.doubleSided === true;
    project(positions, view, projected);
    for (let first = 0, id = firstId; first < indices.length; first += 3, id++) {
      if (skipped?.[id]) continue;
      if (triangle.set(projected, indices, first, doubleSided)) occlude(frame, triangle, id);
    }
  }
  return frame;
}

function occlude({ view, cut, nearness, ids }: Frame, triangle: Triangle, id: number): void {
  const { width } = view;
  const { perX } = triangle.nearness;
  for (let y = triangle.top; y < triangle.bottom; y++) {
    if (!triangle.scan(y)) continue;
    let near = triangle.nearness.at(triangle.left, y);
    const end = y * width + triangle.right;
    for (let at = y * width + triangle.left; at < end; at++, near += perX) {
      if (near <= nearness[at]! || (cut !== undefined && near > cut[at]!)) continue;
      nearness[at] = near;
      ids[at] = id;
    }
  }
}

/** Gives the pixels that show nothing, or one of `windows`, to what `behind` has there. */
export function showBehind(
  { ids }: Frame,
  windows: readonly ProjectedPart[],
  behind: Frame,
  idCount: number,
): void {
  const isClear = new Uint8Array(idCount).fill(1, 0, 1);
  for (const { part, firstId } of windows)
    isClear.fill(1, firstId, firstId + part.indices.length / 3);
  for (let at = 0; at < ids.length; at++) if (isClear[ids[at]!]) ids[at] = behind.ids[at]!;
}

/** How much nearer than it is a surface counts, so that it wins over another in its plane. */
export const biased = (near: number): number => near + Math.abs(near) * 2e-4 + 1e-9;
