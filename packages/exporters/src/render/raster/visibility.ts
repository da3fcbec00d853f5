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

/** Settles what hides what. No image is needed for that, so only those that show are decoded. */
export function drawOccluders(occluders: readonly ProjectedPart[], view: View): Frame {
  const size = view.width * view.height;
  const frame = {
    view,
    nearness: new Float32Array(size).fill(-Infinity),
    ids: new Int32Array(size),
  };
  const triangle = new Triangle(view);
  for (const { part, projected, firstId } of occluders) {
    const { positions, indices, material } = part;
    const doubleSided = material.doubleSided === true;
    project(positions, view, projected);
    for (let first = 0, id = firstId; first < indices.length; first += 3, id++) {
      if (triangle.set(projected, indices, first, doubleSided)) occlude(frame, triangle, id);
    }
  }
  return frame;
}

function occlude({ view, nearness, ids }: Frame, triangle: Triangle, id: number): void {
  const { width, cut } = view;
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

/** For each triangle id, the nearest pixel at which it shows, or -1. */
export function nearestPixels({ nearness, ids }: Frame, idCount: number): Int32Array {
  const nearest = new Int32Array(idCount).fill(-1);
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at]!;
    const best = nearest[id]!;
    if (best < 0 || nearness[at]! > nearness[best]!) nearest[id] = at;
  }
  return nearest;
}

/** How much nearer than it is a surface counts, so that it wins over another in its plane. */
export const biased = (near: number): number => near + Math.abs(near) * 2e-4 + 1e-9;

/** The nearest pixel at which a triangle that is no occluder shows, or -1. */
export function nearestUnhidden({ view, nearness }: Frame, triangle: Triangle): number {
  const { width, cut } = view;
  const { perX } = triangle.nearness;
  let nearest = -1;
  let best = -Infinity;
  for (let y = triangle.top; y < triangle.bottom; y++) {
    if (!triangle.scan(y)) continue;
    let near = triangle.nearness.at(triangle.left, y);
    const end = y * width + triangle.right;
    for (let at = y * width + triangle.left; at < end; at++, near += perX) {
      if (near <= best || biased(near) < nearness[at]!) continue;
      if (cut !== undefined && near > cut[at]!) continue;
      best = near;
      nearest = at;
    }
  }
  return nearest;
}
