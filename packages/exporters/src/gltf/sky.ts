import type { Node } from '@gltf-transform/core';
import {
  add,
  cross,
  dot,
  extensionOf,
  type Material,
  type MeshData,
  type SkySide,
  type SpatialArea,
  safeName,
  scale,
  subtract,
  type Vec3,
} from '@levelport/core';
import type { Workshop } from './workshop.js';

/** The directions to the centre of each image, to its right and to its top. */
const FACES: Readonly<Record<SkySide, [centre: Vec3, right: Vec3, top: Vec3]>> = {
  positiveX: [
    [1, 0, 0],
    [0, -1, 0],
    [0, 0, 1],
  ],
  negativeX: [
    [-1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  positiveY: [
    [0, 1, 0],
    [1, 0, 0],
    [0, 0, 1],
  ],
  negativeY: [
    [0, -1, 0],
    [-1, 0, 0],
    [0, 0, 1],
  ],
  up: [
    [0, 0, 1],
    [0, -1, 0],
    [-1, 0, 0],
  ],
  down: [
    [0, 0, -1],
    [0, -1, 0],
    [1, 0, 0],
  ],
};

const SIDES = Object.keys(FACES) as SkySide[];

type Triangle = [Vec3, Vec3, Vec3];

/** For each side, the file beside the GLB that holds its image, and the blob that this is. */
export function skyFiles({ id, sky }: SpatialArea) {
  const { faces } = sky ?? {};
  if (!faces) return [];
  const pathOf = (side: SkySide) => `sky/${safeName(id)}-${side}${extensionOf(faces[side])}`;
  return SIDES.map((side) => ({ side, key: faces[side], path: pathOf(side) }));
}

function trianglesOf(meshes: readonly MeshData[], { entities }: SpatialArea): Triangle[] {
  const triangles: Triangle[] = [];
  for (const { positions, indices, entity } of meshes) {
    const origin = entities.find(({ id }) => id === entity)?.position ?? [0, 0, 0];
    const corner = (at: number) => {
      const start = indices[at]! * 3;
      return add(origin, [positions[start]!, positions[start + 1]!, positions[start + 2]!]);
    };
    for (let at = 0; at < indices.length; at += 3)
      triangles.push([corner(at), corner(at + 1), corner(at + 2)]);
  }
  return triangles;
}

/** From the area's coordinates into a cube from -1 to 1 around the shell, level with the players. */
function cubeAround(
  triangles: readonly Triangle[],
  { entities }: SpatialArea,
): (point: Vec3) => Vec3 {
  const corners = triangles.flat();
  const extreme = (pick: typeof Math.min) =>
    corners.reduce((most, corner) => most.map((value, axis) => pick(value, corner[axis]!)) as Vec3);
  const [low, high] = [extreme(Math.min), extreme(Math.max)];
  const centre = scale(add(low, high), 0.5);
  const heights = entities.flatMap(({ role, position }) =>
    role === 'start' && position ? position[2] : [],
  );
  if (heights.length > 0)
    centre[2] = heights.reduce((sum, height) => sum + height) / heights.length;
  const reach = centre.map(
    (middle, axis) => Math.max(high[axis]! - middle, middle - low[axis]!) || 1,
  );
  return (point) => subtract(point, centre).map((offset, axis) => offset / reach[axis]!) as Vec3;
}

/** The side that someone looking straight at the triangle's front sees behind it. */
function sideBehind([a, b, c]: Triangle): SkySide {
  const inward = cross(subtract(b, a), subtract(c, a));
  return SIDES.reduce((best, side) =>
    dot(FACES[side][0], inward) < dot(FACES[best][0], inward) ? side : best,
  );
}

/**
 * The surfaces that show sky, as a node of their own. glTF has no picture at infinity, so each
 * triangle wears the part of the sky that lies behind it. A shell that is a box becomes a sky box.
 */
export function buildSky(
  meshes: readonly MeshData[],
  area: SpatialArea,
  workshop: Workshop,
): Node | undefined {
  const { document, materials, primitives } = workshop;
  const { sky } = area;
  if (meshes.length === 0 && !sky) return undefined;
  const images = Object.fromEntries(skyFiles(area).map(({ side, path }) => [side, path]));
  const node = document
    .createNode('sky')
    .setExtras({ sky: { ...(sky?.faces && { images }), color: sky?.color } });
  const triangles = trianglesOf(meshes, area);
  if (triangles.length === 0) return node;

  const toCube = cubeAround(triangles, area);
  const sides = triangles.map((triangle) => (sky?.faces ? sideBehind(triangle) : 'up'));
  const shell = document.createMesh('sky');
  for (const side of new Set(sides)) {
    const corners = triangles.filter((_, index) => sides[index] === side).flat();
    const [, right, top] = FACES[side];
    const image = sky?.faces?.[side];
    const name = image ? `sky ${side}` : 'sky';
    const look = image ? { image, clamp: true } : { color: sky?.color };
    const material: Material = {
      id: `\0${area.id} ${name}`,
      name,
      blend: 'sky',
      lighting: 'none',
      properties: {},
      ...look,
    };
    const uvs = corners
      .map(toCube)
      .flatMap((point) => [(1 + dot(point, right)) / 2, (1 - dot(point, top)) / 2]);
    const arrays = {
      positions: new Float32Array(corners.flat()),
      ...(image && { uvs: new Float32Array(uvs) }),
    };
    shell.addPrimitive(primitives.create(arrays, materials.unlit(material)));
  }
  return node.setMesh(shell);
}
