import {
  type Box,
  boxOfPoints,
  type Collider,
  middleOf,
  placeCorners,
  readCollider,
  subtract,
  type Transform,
  type Vec3,
} from '@levelport/core';
import { yUpPositions } from '../../../engines/y-up.js';
import { touchPart } from '../entities.js';
import { fileName } from '../level-folder.js';
import type { SceneNode } from '../text/documents.js';
import { type Fields, numbers, Resource, vector } from '../text/values.js';
import { binaryResource } from './binary-resource.js';
import { hullsOf } from './convex.js';
import { rounded } from './space.js';
import type { Workshop } from './workshop.js';

/** The physics layers of areas, as bits. Bodies are on the first. */
export const LAYERS = { none: 0, usable: 0b10, liquid: 0b100 };

/** In triangles. A larger solid is one concave shape. */
const MOST_CONVEX = 400;

export const isSolid = ({ kind }: Collider) => kind === 'solid' || kind === 'clip';

const shapeNode = (fields: Fields): SceneNode => ({
  name: 'Shape',
  type: 'CollisionShape3D',
  fields,
});

/** @param box In Godot's terms. */
export function boxNode({ min, max }: Box, leastSize = 0.01): SceneNode {
  const size = subtract(max, min).map((side) => Math.max(Math.abs(side), leastSize));
  const middle = rounded(middleOf({ min, max }));
  return shapeNode({
    position: middle.some(Boolean) ? vector(middle) : undefined,
    shape: new Resource('BoxShape3D', { size: vector(rounded(size)) }),
  });
}

function hullNode(points: Vec3[]): SceneNode {
  const box = boxOfPoints(Float32Array.from(points.flat()));
  const isCorner = (point: Vec3) =>
    point.every((at, axis) => Math.min(at - box.min[axis]!, box.max[axis]! - at) < 0.001);
  if (points.length === 8 && points.every(isCorner)) return boxNode(box);
  const packed = numbers('PackedVector3Array', rounded(points.flat()));
  return shapeNode({ shape: new Resource('ConvexPolygonShape3D', { points: packed }) });
}

/** Godot's triangles are clockwise from outside. */
function turnOver(corners: Float32Array): Float32Array {
  for (let first = 3; first < corners.length; first += 9) {
    for (let at = first; at < first + 3; at++) {
      const second = corners[at]!;
      corners[at] = corners[at + 3]!;
      corners[at + 3] = second;
    }
  }
  return corners;
}

/** @param stem What a file of its own would be named after. */
export async function shapeNodes(
  collider: Collider,
  transform: Transform,
  stem: string,
  { folder, area }: Workshop,
): Promise<SceneNode[]> {
  const placed = placeCorners(await readCollider(folder.data.blobs, collider), transform);
  const corners = yUpPositions(placed, area.metresPerUnit);
  if (corners.length === 0) return [];
  if (collider.closed && (!isSolid(collider) || corners.length / 9 <= MOST_CONVEX)) {
    const hulls = hullsOf(corners);
    const full = hulls.filter(({ isFlat }) => !isFlat);
    const isWhole = isSolid(collider) ? full.length === hulls.length : full.length > 0;
    if (isWhole) return full.map(({ points }) => hullNode(points));
  }
  const path = `shapes/${fileName(stem)}-${collider.kind}`;
  const fields = { data: turnOver(corners) };
  return [shapeNode({ shape: binaryResource(folder, path, 'ConcavePolygonShape3D', fields) })];
}

/** A body or an area for a collider that is no entity's own shape. */
export function colliderNode(
  collider: Collider,
  shapes: SceneNode[],
  { folder }: Workshop,
): SceneNode {
  const { kind, touch } = collider;
  const named = { name: kind[0]!.toUpperCase() + kind.slice(1), groups: [kind] };
  if (isSolid(collider)) return { ...named, type: 'StaticBody3D', children: shapes };
  return {
    ...named,
    type: 'Area3D',
    fields: { collision_layer: kind === 'trigger' ? LAYERS.none : LAYERS.liquid },
    children: [...shapes, ...(touch ? [touchPart(folder, touch)] : [])],
  };
}
