import { type MeshArrays, type Quaternion, sumOf, type Vec3 } from '@levelport/core';
import { isCoordinate } from '../bsp/records.js';
import { SAME_UVS, type UvTransform } from '../shaders/still.js';
import type { Finish } from './materials.js';
import type { Piece } from './patches.js';
import { turnPoints } from './placement.js';
import { brighten } from './stored-lightmaps.js';

export interface JoinSettings {
  finish: Finish;
  /** Where the light is stored, if in the mesh at all. */
  light: 'lightmap' | 'vertices' | 'none';
  lightFactor: number;
  /** Added to each position. */
  shift: Vec3;
  turn?: Quaternion;
}

/** The compiler leaves NaN in coordinates that nothing uses. */
function zeroNonsense(values: Float32Array): Float32Array {
  for (let at = 0; at < values.length; at++) if (!isCoordinate(values[at]!)) values[at] = 0;
  return values;
}

function transformUvs(uvs: Float32Array, [a, b, c, d, e, f]: UvTransform): void {
  for (let at = 0; at < uvs.length; at += 2) {
    const s = uvs[at]!;
    uvs[at] = a * s + b * uvs[at + 1]! + c;
    uvs[at + 1] = d * s + e * uvs[at + 1]! + f;
  }
}

/** Gives each normal the length 1. One that has no direction takes that of a triangle it is in. */
function mendNormals(normals: Float32Array, positions: Float32Array, indices: Uint32Array): void {
  const scaleToUnit = (at: number) => {
    const length = Math.sqrt(normals[at]! ** 2 + normals[at + 1]! ** 2 + normals[at + 2]! ** 2);
    if (length > 0.99999 && length < 1.00001) return true;
    if (!(length > 1e-6 && length < Infinity)) return false;
    for (let axis = at; axis < at + 3; axis++) normals[axis]! /= length;
    return true;
  };
  const lost = new Set<number>();
  for (let at = 0; at < normals.length; at += 3) if (!scaleToUnit(at)) lost.add(at);
  for (let corner = 0; corner < indices.length && lost.size > 0; corner++) {
    const at = indices[corner]! * 3;
    if (!lost.has(at)) continue;
    const first = corner - (corner % 3);
    const edge = (to: number, axis: number) =>
      positions[indices[first + to]! * 3 + (axis % 3)]! -
      positions[indices[first]! * 3 + (axis % 3)]!;
    for (let axis = 0; axis < 3; axis++) {
      normals[at + axis] =
        edge(1, axis + 1) * edge(2, axis + 2) - edge(1, axis + 2) * edge(2, axis + 1);
    }
    if (scaleToUnit(at)) lost.delete(at);
  }
  for (const at of lost) normals.set([0, 0, 1], at);
}

function joinIndices(pieces: readonly Piece[], reversed: boolean): Uint32Array {
  const joined = new Uint32Array(sumOf(pieces, ({ indices }) => indices.length));
  // The game's front faces are clockwise, and the level's counter-clockwise.
  const [second, third] = reversed ? [1, 2] : [2, 1];
  let out = 0;
  let base = 0;
  for (const { indices, vertexCount } of pieces) {
    for (let at = 0; at < indices.length; at += 3) {
      joined[out++] = base + indices[at]!;
      joined[out++] = base + indices[at + second]!;
      joined[out++] = base + indices[at + third]!;
    }
    base += vertexCount;
  }
  return joined;
}

/** One of the vertices' arrays, piece after piece. */
function gather<T extends Float32Array | Uint8Array>(
  pieces: readonly Piece[],
  name: keyof Piece['vertices'],
  target: T,
): T {
  const width = target.length / countVertices(pieces);
  let out = 0;
  for (const { vertices, firstVertex, vertexCount } of pieces) {
    target.set(
      vertices[name].subarray(firstVertex * width, (firstVertex + vertexCount) * width),
      out,
    );
    out += vertexCount * width;
  }
  return target;
}

const countVertices = (pieces: readonly Piece[]) => sumOf(pieces, ({ vertexCount }) => vertexCount);

/** One mesh's arrays, in the level's conventions. */
export function joinPieces(pieces: readonly Piece[], settings: JoinSettings): MeshArrays {
  const { finish, light, lightFactor, shift, turn } = settings;
  const total = countVertices(pieces);

  const indices = joinIndices(pieces, finish.reversed);
  const positions = gather(pieces, 'positions', new Float32Array(total * 3));
  if (shift.some(Boolean)) positions.set(positions.map((value, at) => value + shift[at % 3]!));
  const normals = gather(pieces, 'normals', new Float32Array(total * 3));
  if (finish.reversed) normals.set(normals.map((value) => -value));
  mendNormals(normals, positions, indices);

  const uvs = zeroNonsense(gather(pieces, 'uvs', new Float32Array(total * 2)));
  if (finish.uvTransform !== SAME_UVS) transformUvs(uvs, finish.uvTransform);

  const mesh: MeshArrays = {
    positions: turnPoints(positions, turn),
    indices,
    normals: turnPoints(normals, turn),
    uvs,
  };
  if (light === 'lightmap')
    mesh.lightmapUvs = zeroNonsense(gather(pieces, 'lightmapUvs', new Float32Array(total * 2)));
  const isVertexLit = light === 'vertices' && finish.material.lighting !== 'none';
  if (isVertexLit || finish.usesVertexAlpha) {
    const stored = gather(pieces, 'colors', new Uint8Array(total * 4));
    const colors = new Uint8Array(total * 4).fill(255);
    if (isVertexLit) brighten(stored, 4, colors, lightFactor);
    if (finish.usesVertexAlpha)
      for (let at = 3; at < colors.length; at += 4) colors[at] = stored[at]!;
    mesh.colors = colors;
  }
  return mesh;
}
