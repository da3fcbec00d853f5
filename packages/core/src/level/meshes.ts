import type { Blobs } from '../blobs.js';
import { bytesOf, joinBytes } from '../collections.js';
import { LevelportError } from '../diagnostics.js';
import type { BlobKey, Collider, Mesh } from './types.js';

/** A mesh's arrays, laid out as `Mesh.byteOffsets` describes them. */
export interface MeshArrays {
  positions: Float32Array;
  indices: Uint32Array;
  normals?: Float32Array;
  uvs?: Float32Array;
  colors?: Uint8Array;
  lightmapUvs?: Float32Array;
}

export type MeshData = MeshArrays & Pick<Mesh, 'material' | 'entity' | 'lightmap'>;

const ARRAY_NAMES = ['positions', 'indices', 'normals', 'uvs', 'colors', 'lightmapUvs'] as const;

/** Puts the meshes' arrays into one blob, and returns the records that point into it. */
export function packMeshes(blobs: Blobs, name: string, meshes: readonly MeshData[]): Mesh[] {
  if (meshes.length === 0) return [];
  const parts: Uint8Array[] = [];
  const buffer = blobs.addBytes(`meshes/${name}.bin`, () => joinBytes(parts));
  let length = 0;
  return meshes.map((mesh) => {
    const byteOffsets: Mesh['byteOffsets'] = { positions: 0, indices: 0 };
    for (const arrayName of ARRAY_NAMES) {
      const array = mesh[arrayName];
      if (!array) continue;
      byteOffsets[arrayName] = length;
      parts.push(bytesOf(array));
      length += array.byteLength;
    }
    return {
      material: mesh.material,
      ...(mesh.entity !== undefined && { entity: mesh.entity }),
      ...(mesh.lightmap !== undefined && { lightmap: mesh.lightmap }),
      buffer,
      vertexCount: mesh.positions.length / 3,
      triangleCount: mesh.indices.length / 3,
      byteOffsets,
    };
  });
}

/** A loaded level's `blobs`, or a level from `loadLevel`. */
export interface BlobSource {
  bytes(key: BlobKey): Promise<Uint8Array>;
}

/** The buffer, offset and length of `count` values of four bytes. They are copied only to align them. */
function wordsAt(blob: Uint8Array, offset: number, count: number, file: BlobKey) {
  if (offset + count * 4 > blob.length) {
    const message = `The buffer has ${blob.length} bytes, too few for ${count} values from here.`;
    throw new LevelportError('cut-off', message, { file, offset });
  }
  const part = blob.subarray(offset, offset + count * 4);
  const { buffer, byteOffset } = part.byteOffset % 4 === 0 ? part : new Uint8Array(part);
  return [buffer, byteOffset, count] as const;
}

/** The mesh's arrays, as views on its blob where alignment allows. Do not write to them. */
export async function readMesh(blobs: BlobSource, mesh: Mesh): Promise<MeshData> {
  const { buffer, vertexCount, triangleCount, byteOffsets: at, material, entity, lightmap } = mesh;
  const blob = await blobs.bytes(buffer);
  const words = (offset: number, count: number) => wordsAt(blob, offset, count, buffer);
  const floats = (offset: number | undefined, perVertex: number) =>
    offset === undefined ? undefined : new Float32Array(...words(offset, vertexCount * perVertex));
  return {
    material,
    entity,
    lightmap,
    positions: floats(at.positions, 3)!,
    indices: new Uint32Array(...words(at.indices, triangleCount * 3)),
    normals: floats(at.normals, 3),
    uvs: floats(at.uvs, 2),
    colors:
      at.colors === undefined
        ? undefined
        : bytesOf(new Uint32Array(...words(at.colors, vertexCount))),
    lightmapUvs: floats(at.lightmapUvs, 2),
  };
}

/** Adds a collider's blob. `triangles` runs only if an exporter asks for them. */
export function addColliderBuffer(
  blobs: Blobs,
  name: string,
  triangles: () => Float32Array,
): BlobKey {
  return blobs.addBytes(`colliders/${name}.bin`, () => bytesOf(triangles()));
}

/** Nine numbers a triangle. */
export async function readCollider(blobs: BlobSource, collider: Collider): Promise<Float32Array> {
  const blob = await blobs.bytes(collider.buffer);
  return new Float32Array(...wordsAt(blob, 0, Math.floor(blob.length / 36) * 9, collider.buffer));
}
