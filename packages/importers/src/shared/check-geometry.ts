import {
  type Blobs,
  checkLimit,
  type Level,
  LevelportError,
  type Place,
  readCollider,
  readMesh,
} from '@levelport/core';
import { geometryOf } from '@levelport/core/document';

const isFinite32 = (numbers?: Float32Array) => numbers?.every(Number.isFinite) ?? true;

/** Exporters trust a mesh's numbers, and a buffer on disk may hold anything. */
export async function checkGeometry(level: Level, blobs: Blobs, place: Place): Promise<void> {
  const refuse = (buffer: string, fault: string): never => {
    const message = `The level is not valid: "${buffer}" ${fault}.`;
    throw new LevelportError('invalid-level', message, place);
  };
  let triangles = 0;
  for (const { meshes, colliders } of geometryOf(level)) {
    for (const { buffer } of [...meshes, ...colliders]) {
      if (!/^(meshes|colliders)\/.*\.bin$/.test(buffer))
        refuse(buffer, 'is no .bin in meshes/ or colliders/');
    }
    for (const mesh of meshes) {
      triangles += mesh.triangleCount;
      checkLimit('triangles', triangles, place);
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
