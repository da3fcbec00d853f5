// Quake 3's models. Only the first frame is read, which is all that the game shows of an item.
import { type ByteReader, checkLimit, middleOf, type Vec3 } from '@levelport/core';
import { isCoordinate } from '../bsp/records.js';
import { spellingOf } from '../text/spelling.js';

export interface Md3 {
  /** Of the box that the file states, which is not always the true one. */
  centre: Vec3;
  tags: Map<string, Tag>;
  surfaces: Md3Surface[];
}

/** Where another model is attached. */
export interface Tag {
  origin: Vec3;
  axes: [Vec3, Vec3, Vec3];
}

export interface Md3Surface {
  shader: string;
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  /** Clockwise from the front. */
  indices: Int32Array;
}

const VERSION = 15;
const TAG_BYTES = 112;
const SURFACE_HEADER_BYTES = 108;
const STEPS_PER_UNIT = 64;
/** The engine takes 32 surfaces, each of 1,000 vertices and 2,000 triangles. */
const MOST_SURFACES = 256;
const MOST_TRIANGLES = 2 ** 18;

/** From two bytes, each in 256ths of a turn: the angle from +Z, and the one round it. */
export function unpackDirection(fromUp: number, around: number): Vec3 {
  const [a, b] = [(fromUp * Math.PI) / 128, (around * Math.PI) / 128];
  return [Math.cos(b) * Math.sin(a), Math.sin(b) * Math.sin(a), Math.cos(a)];
}

function readPoint(reader: ByteReader): Vec3 {
  const point = reader.vec3();
  if (!point.every(isCoordinate)) reader.fail('a point', point.join(' '), reader.offset - 12);
  return point;
}

function readTag(reader: ByteReader): [string, Tag] {
  const [name, origin] = [reader.text(64), readPoint(reader)];
  return [name, { origin, axes: [readPoint(reader), readPoint(reader), readPoint(reader)] }];
}

/** @param reader Starts at the surface, as its offsets do. */
function readSurface(reader: ByteReader): Md3Surface {
  const [shaderCount, vertexCount, triangleCount] = [
    reader.seek(76).u32(),
    reader.u32(),
    reader.u32(),
  ];
  const table = (field: number, length: number) => reader.slice(reader.seek(field).u32(), length);
  const triangles = table(88, triangleCount * 12);
  const shader = shaderCount > 0 ? spellingOf(table(92, 64).data) : '';
  const uvs = table(96, vertexCount * 8).f32Array(vertexCount * 2);
  const vertices = table(100, vertexCount * 8);

  const indices = new Int32Array(triangleCount * 3).map((_, at) => {
    const index = triangles.u32();
    if (index < vertexCount) return index;
    return triangles.fail(`an index among the ${vertexCount} vertices`, index, at * 4);
  });
  const positions = new Float32Array(vertexCount * 3);
  const normals = new Float32Array(vertexCount * 3);
  for (let at = 0; at < positions.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) positions[at + axis] = vertices.i16() / STEPS_PER_UNIT;
    normals.set(unpackDirection(vertices.u8(), vertices.u8()), at);
  }
  return { shader, positions, normals, uvs, indices };
}

/** The triangles of a surface, or its vertices where those are more. */
export const weightOf = ({ indices, positions }: Md3Surface) =>
  Math.max(indices.length, positions.length) / 3;

export function readMd3(reader: ByteReader): Md3 {
  const magic = reader.text(4);
  if (magic !== 'IDP3') reader.fail('"IDP3"', JSON.stringify(magic), 0);
  const version = reader.i32();
  if (version !== VERSION) reader.fail(`version ${VERSION}`, version, 4);
  const [frameCount, tagCount, surfaceCount] = [reader.seek(76).i32(), reader.u32(), reader.u32()];
  if (frameCount < 1) reader.fail('at least one frame', frameCount, 76);
  if (surfaceCount > MOST_SURFACES)
    reader.fail(`at most ${MOST_SURFACES} surfaces`, surfaceCount, 84);
  const [framesAt, tagsAt, surfacesAt] = [reader.seek(92).u32(), reader.u32(), reader.u32()];

  const [min, max] = [readPoint(reader.seek(framesAt)), readPoint(reader)];
  const tags = reader.seek(tagsAt).list(tagCount, TAG_BYTES, () => readTag(reader));

  const surfaces: Md3Surface[] = [];
  for (let index = 0, at = surfacesAt, weight = 0; index < surfaceCount; index++) {
    const surface = reader.slice(at, Math.max(0, reader.length - at), `surface ${index}`);
    const length = surface.seek(104).u32();
    if (length < SURFACE_HEADER_BYTES) surface.fail("a surface's length", length, 104);
    weight += Math.max(surface.seek(80).u32(), surface.u32());
    checkLimit('triangles', weight, surface.place(80), MOST_TRIANGLES);
    surfaces.push(readSurface(surface));
    at += length;
  }
  return { centre: middleOf({ min, max }), tags: new Map(tags), surfaces };
}
