import type { Node } from '@gltf-transform/core';
import {
  add,
  boxOfBoxes,
  boxOfPoints,
  carriedTransform,
  type Material,
  type MeshArrays,
  type MeshData,
  middleOf,
  placePoints,
  SKY_AXES,
  SKY_SIDES,
  type SkySide,
  type SpatialArea,
  type SpatialEntity,
  scale,
  type Vec3,
} from '@levelport/core';
import { joinArrays } from '../../engines/join-arrays.js';
import { allFinite } from '../../engines/y-up.js';
import { NIGHT_SKY } from '../../render/colors.js';
import type { Workshop } from './workshop.js';

/** Times the level's own reach. A larger box shifts less, but viewers frame the level smaller. */
const BOX_REACH = 1.5;

/** A cube around the meshes, with its horizon at the height of the players. */
function cubeAround(meshes: readonly MeshArrays[], { entities }: SpatialArea) {
  const { min, max } = boxOfBoxes(meshes.map(({ positions }) => boxOfPoints(allFinite(positions))));
  const centre = middleOf({ min, max });
  const heights = entities.flatMap(({ role, position }) =>
    role === 'start' && position ? position[2] : [],
  );
  if (heights.length > 0) centre[2] = heights.reduce((sum, z) => sum + z) / heights.length;
  const reaches = centre.map((middle, axis) => Math.max(max[axis]! - middle, middle - min[axis]!));
  return { centre, reach: BOX_REACH * Math.max(...reaches) };
}

/** One side of the cube, facing inward. */
function sideOf(cube: { centre: Vec3; reach: number }, side: SkySide): MeshArrays {
  const { centre, right, top } = SKY_AXES[side];
  const corner = (across: number, above: number) =>
    add(cube.centre, scale(add(centre, add(scale(right, across), scale(top, above))), cube.reach));
  return {
    positions: Float32Array.from(
      [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)].flat(),
    ),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    uvs: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0),
  };
}

/**
 * The sky as a node of its own. glTF has no picture at infinity, and one that is painted on the
 * surfaces that show sky breaks wherever a near one ends before a far one. So a sky of images is a
 * box around the level, and those surfaces are not drawn. A sky of one colour is those surfaces.
 */
export function buildSky(
  shell: readonly MeshData[],
  surfaces: readonly MeshData[],
  area: SpatialArea,
  { document, materials, primitives, skyFiles }: Workshop,
): Node | undefined {
  if (shell.length === 0 && !area.sky) return undefined;
  const { faces, color } = area.sky ?? {};
  const images = Object.fromEntries(skyFiles.get(area)!.map(({ side, path }) => [side, path]));
  const node = document.createNode('sky').setExtras({ sky: { ...(faces && { images }), color } });
  if (shell.length === 0) return node;

  const carriers = new Map<unknown, SpatialEntity>(area.entities.map((each) => [each.id, each]));
  const placed = ({ positions, indices, entity }: MeshData): MeshArrays => {
    const carrier = carriers.get(entity);
    return {
      positions: carrier ? placePoints(positions, carriedTransform(carrier)) : positions,
      indices,
    };
  };
  const wearing = (name: string, look: Partial<Material>) => {
    const id = `\0${area.id} ${name}`;
    return materials.unlit({ id, name, blend: 'sky', lighting: 'none', properties: {}, ...look });
  };
  const mesh = document.createMesh('sky');
  if (faces) {
    const cube = cubeAround([...shell, ...surfaces].map(placed), area);
    for (const side of SKY_SIDES) {
      const material = wearing(`sky ${side}`, { image: faces[side], clamp: true });
      mesh.addPrimitive(primitives.create(sideOf(cube, side), material));
    }
  }
  const material = faces ? materials.undrawn() : wearing('sky', { color: color ?? NIGHT_SKY });
  return node.setMesh(
    mesh.addPrimitive(primitives.create(joinArrays(shell.map(placed)), material)),
  );
}
