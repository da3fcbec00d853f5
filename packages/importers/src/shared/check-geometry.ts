import {
  type Blobs,
  checkLimit,
  type Level,
  LevelportError,
  readCollider,
  readMesh,
} from '@levelport/core';
import { geometryOf } from '@levelport/core/document';

const isFinite32 = (numbers?: Float32Array) => numbers?.every(Number.isFinite) ?? true;

export function refuseLevel(fault: string, file: string): never {
  throw new LevelportError('invalid-level', `The level is not valid: ${fault}.`, { file });
}

/** Exporters trust a mesh's numbers, and a buffer on disk may hold anything. */
export async function checkGeometry(level: Level, blobs: Blobs, file: string): Promise<void> {
  const refuse = (buffer: string, fault: string) => refuseLevel(`"${buffer}" ${fault}`, file);
  let triangles = 0;
  for (const { meshes, colliders } of geometryOf(level)) {
    for (const { buffer } of [...meshes, ...colliders]) {
      if (!/^(meshes|colliders)\/.*\.bin$/.test(buffer))
        refuse(buffer, 'is no .bin in meshes/ or colliders/');
    }
    for (const mesh of meshes) {
      triangles += mesh.triangleCount;
      checkLimit('triangles', triangles, { file });
      const { positions, indices, normals, uvs, lightmapUvs } = await readMesh(blobs, mesh);
      if (![positions, normals, uvs, lightmapUvs].every(isFinite32))
        refuse(mesh.buffer, 'holds a number that is not finite');
      if (indices.some((index) => index >= mesh.vertexCount))
        refuse(mesh.buffer, 'holds an index past its vertices');
    }
    for (const collider of colliders) {
      const corners = await readCollider(blobs, collider);
      if (!isFinite32(corners)) refuse(collider.buffer, 'holds a number that is not finite');
    }
  }
}
