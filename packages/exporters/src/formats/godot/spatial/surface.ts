// A mesh's arrays as Godot keeps them for the graphics card.
import { boxOfPoints, bytesOf, type MeshArrays, subtract, sumOf } from '@levelport/core';
import { allFinite, yUpPositions } from '../../../engines/y-up.js';
import { Aabb, type Variants } from './binary-resource.js';

const FORMAT = { positions: 1, normals: 2, colors: 8, uvs: 16, lightmapUvs: 32, indices: 4096 };
const FORMAT_OF_GODOT_4_2 = 2 ** 35;
const TRIANGLES = 3;

/** Each as a point on an unfolded octahedron, in Godot's axes. */
function packNormals(normals: Float32Array, packed: Uint16Array): void {
  for (let at = 0, to = 0; at < normals.length; at += 3) {
    const x = normals[at]!;
    const y = normals[at + 2]!;
    const z = -normals[at + 1]!;
    const sum = Math.abs(x) + Math.abs(y) + Math.abs(z) || 1;
    const u = z >= 0 ? x : (sum - Math.abs(y)) * (x < 0 ? -1 : 1);
    const v = z >= 0 ? y : (sum - Math.abs(x)) * (y < 0 ? -1 : 1);
    packed[to++] = (u / sum + 1) * 32767.5;
    packed[to++] = (v / sum + 1) * 32767.5;
  }
}

/** The words of each array's first vertex, then those of the second, and so on. */
function interleave(arrays: ArrayBufferView[], count: number): Uint8Array {
  const sources = arrays.map(
    (all) => new Int32Array(all.buffer, all.byteOffset, all.byteLength / 4),
  );
  const stride = sumOf(sources, ({ length }) => length / count);
  const joined = new Int32Array(stride * count);
  let column = 0;
  for (const source of sources) {
    const width = source.length / count;
    for (let part = 0; part < width; part++, column++) {
      for (let at = 0; at < count; at++) joined[at * stride + column] = source[at * width + part]!;
    }
  }
  return bytesOf(joined);
}

/** Godot's triangles are clockwise from the front. */
function clockwise(indices: Uint32Array, count: number): Uint8Array {
  const turned = count <= 0x10000 ? new Uint16Array(indices) : indices.slice();
  for (let at = 0; at < indices.length; at += 3) {
    turned[at + 1] = indices[at + 2]!;
    turned[at + 2] = indices[at + 1]!;
  }
  return bytesOf(turned);
}

export function surfaceOf(arrays: MeshArrays, metresPerUnit: number): Variants {
  const { normals, colors, uvs, lightmapUvs, indices } = arrays;
  const positions = yUpPositions(arrays.positions, metresPerUnit);
  const count = positions.length / 3;
  const vertices = new Float32Array(count * (normals ? 4 : 3));
  vertices.set(positions);
  if (normals) packNormals(normals, new Uint16Array(vertices.buffer, positions.byteLength));
  const attributes = [colors, uvs && allFinite(uvs), lightmapUvs].filter((array) => !!array);
  const { min, max } = boxOfPoints(positions);
  const bits = Object.entries(FORMAT).filter(([name]) => arrays[name as keyof MeshArrays]);
  return {
    format: bits.reduce((sum, [, bit]) => sum + bit, FORMAT_OF_GODOT_4_2),
    primitive: TRIANGLES,
    aabb: new Aabb([...min, ...subtract(max, min)]),
    vertex_count: count,
    vertex_data: bytesOf(vertices),
    attribute_data: interleave(attributes, count),
    index_count: indices.length,
    index_data: clockwise(indices, count),
  };
}
