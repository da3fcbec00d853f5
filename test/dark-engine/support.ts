import { cross, magnitude, readMesh, subtract } from '@levelport/core';
import { validateBytes } from 'gltf-validator';
import { applyAffine } from '#test/support/affine.js';
import { exportFiles } from '../support/levels.js';

/** Every corner of every mesh, with `at` in the game's own coordinates. */
export async function cornersOf({ level, blobs }) {
  const [area] = level.areas;
  const corners = [];
  for (const mesh of area.meshes) {
    const { positions, normals, uvs, lightmapUvs, indices } = await readMesh(blobs, mesh);
    const part = (array, size, index) =>
      array && [...array.subarray(index * size, (index + 1) * size)];
    for (const index of indices) {
      corners.push({
        at: applyAffine(area.toGame, part(positions, 3, index)),
        normal: applyAffine(area.toGame, part(normals, 3, index)),
        uv: part(uvs, 2, index),
        lightmapUv: part(lightmapUvs, 2, index),
        lightmap: mesh.lightmap,
        material: level.materials.find(({ id }) => id === mesh.material),
      });
    }
  }
  return corners;
}

/** Each triangle's normal by its winding, as long as its area. */
export function areaVectors(corners) {
  return corners.flatMap(({ at }, index) => {
    if (index % 3 > 0) return [];
    const normal = cross(subtract(corners[index + 1].at, at), subtract(corners[index + 2].at, at));
    return [normal.map((value) => value / 2)];
  });
}

export const areaOf = (corners) =>
  areaVectors(corners).reduce((sum, vector) => sum + magnitude(vector), 0);

export async function lightAt({ blobs }, { lightmap, lightmapUv: [u, v] }) {
  const { width, height, data } = await blobs.pixels(lightmap);
  const at = (Math.floor(v * height) * width + Math.floor(u * width)) * 4;
  return [...data.subarray(at, at + 3)];
}

export async function gltfErrors(loaded, options = {}) {
  const { files } = await exportFiles(loaded, 'gltf', options);
  const [, glb] = Object.entries(files).find(([path]) => path.endsWith('.glb'));
  const { issues } = await validateBytes(new Uint8Array(glb));
  return issues.messages.filter(({ severity }) => severity === 0);
}
