import { type MeshArrays, sumOf } from '@levelport/core';

function addTo(values: Uint32Array, amount: number): void {
  for (let at = 0; at < values.length; at++) values[at]! += amount;
}

/** Meshes that have the same arrays, as one. */
export function joinArrays(meshes: readonly MeshArrays[]): MeshArrays {
  if (meshes.length === 1) return meshes[0]!;
  const join = <T extends Float32Array | Uint32Array | Uint8Array>(
    name: keyof MeshArrays,
    Type: new (length: number) => T,
  ) => {
    if (!meshes[0]![name]) return undefined;
    const joined = new Type(sumOf(meshes, (mesh) => mesh[name]!.length));
    let length = 0;
    for (const mesh of meshes) {
      joined.set(mesh[name]!, length);
      length += mesh[name]!.length;
    }
    return joined;
  };
  const indices = join('indices', Uint32Array)!;
  let at = 0;
  let verticesBefore = 0;
  for (const mesh of meshes) {
    addTo(indices.subarray(at, at + mesh.indices.length), verticesBefore);
    at += mesh.indices.length;
    verticesBefore += mesh.positions.length / 3;
  }
  return {
    indices,
    positions: join('positions', Float32Array)!,
    normals: join('normals', Float32Array),
    uvs: join('uvs', Float32Array),
    colors: join('colors', Uint8Array),
    lightmapUvs: join('lightmapUvs', Float32Array),
  };
}
