import {
  AXES,
  add,
  axisRotation,
  cross,
  type MeshArrays,
  magnitude,
  normalize,
  rotate,
  scale,
  subtract,
  sumOf,
  type Vec3,
} from '@levelport/core';
import type { ModelPart, ModelPolygon, StaticModel } from '../../records/model.js';

/** Where a part lies in the model's axes. */
type Frame = Pick<ModelPart, 'axes' | 'origin'>;

const ROOT: Frame = { axes: AXES, origin: [0, 0, 0] };

const turnInto = ({ axes }: Frame, [x, y, z]: Vec3) =>
  add(add(scale(axes[0], x), scale(axes[1], y)), scale(axes[2], z));

const moveInto = (frame: Frame, point: Vec3) => add(frame.origin, turnInto(frame, point));

function frameOf(part: ModelPart, parent: Frame, joints: number[]): Frame {
  const value = (part.joint && joints[part.joint.index]) ?? 0;
  const [degrees, feet] = part.joint?.kind === 'turns' ? [value, 0] : [0, value];
  const turn = axisRotation([1, 0, 0], degrees);
  const axes = AXES.map((axis) => turnInto(parent, turnInto(part, rotate(turn, axis))));
  return { axes: axes as Frame['axes'], origin: moveInto(parent, moveInto(part, [feet, 0, 0])) };
}

/** The frame of each vertex. A part is posed once, which ends any loop of parts. */
export function poseModel({ parts, vertices }: StaticModel, joints: number[]): Frame[] {
  const frames = vertices.map(() => ROOT);
  const posed = new Set([0]);
  const visit = (index: number, parent: Frame) => {
    const part = parts[index];
    if (!part || posed.has(index)) return;
    posed.add(index);
    const frame = frameOf(part, parent, joints);
    frames.fill(frame, part.firstVertex, part.firstVertex + part.vertexCount);
    visit(part.firstChild, frame);
    visit(part.nextSibling, parent);
  };
  visit(parts[0]?.firstChild ?? 0, ROOT);
  return frames;
}

export const triangleCountOf = (polygons: ModelPolygon[]) =>
  sumOf(polygons, ({ corners }) => Math.max(0, corners.length - 2));

/** @param polygons Each with three corners or more. */
export function meshOf(
  polygons: ModelPolygon[],
  vertices: Vec3[],
  frames: Frame[] = [],
): MeshArrays {
  const triangleCount = triangleCountOf(polygons);
  const vertexCount = triangleCount + 2 * polygons.length;
  const positions = new Float32Array(vertexCount * 3);
  const normals = new Float32Array(vertexCount * 3);
  const uvs = new Float32Array(vertexCount * 2);
  const indices = new Uint32Array(triangleCount * 3);
  let [first, written] = [0, 0];
  for (const polygon of polygons) {
    const corners = polygon.corners.toReversed();
    const points = corners.map(({ vertex }) => moveInto(frames[vertex] ?? ROOT, vertices[vertex]!));
    const facing = cross(subtract(points[1]!, points[0]!), subtract(points[2]!, points[0]!));
    corners.forEach(({ vertex, normal, uv = [0, 0] }, at) => {
      const turned = turnInto(frames[vertex] ?? ROOT, normal);
      positions.set(points[at]!, (first + at) * 3);
      normals.set(normalize(magnitude(turned) > 0 ? turned : facing), (first + at) * 3);
      uvs.set(uv, (first + at) * 2);
      if (at >= 2) indices.set([first, first + at - 1, first + at], 3 * written++);
    });
    first += corners.length;
  }
  return { positions, indices, normals, uvs };
}
