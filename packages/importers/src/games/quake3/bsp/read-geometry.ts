import type { ByteReader } from '@levelport/core';
import { spellingOf } from '../text/spelling.js';
import type { Range } from './faults.js';
import { nameFlags } from './flags.js';
import type { MapFile } from './map-file.js';
import type { Brush, Geometry, ShaderEntry, Surface, Vertices } from './records.js';

/** Elite Force II sets this in the number of a page of `baseLightmaps`. */
const BASE_LIGHTMAP = 2 ** 30;

export const readRange = (reader: ByteReader): Range => [reader.i32(), reader.i32()];

const readName = (reader: ByteReader) => spellingOf(reader.bytes(64));

export function readShaders(map: MapFile): ShaderEntry[] {
  return map.lump('shaders').records((reader) => {
    const [name, surfaceFlags, contentFlags] = [readName(reader), reader.u32(), reader.u32()];
    const flags = nameFlags(map.variant.flags, surfaceFlags, contentFlags);
    return { name, surfaceFlags, contentFlags, flags };
  });
}

export function readPlanes(map: MapFile): Float32Array {
  const { reader, count } = map.lump('planes');
  return reader.f32Array(count * 4);
}

export function readVertices(map: MapFile): Vertices {
  const lump = map.lump('vertices');
  const { uv, lightmapUv, normal, color } = map.variant.vertex;
  return {
    positions: new Float32Array(lump.column(0, 3)),
    uvs: new Float32Array(lump.column(uv, 2)),
    lightmapUvs: new Float32Array(lump.column(lightmapUv, 2)),
    normals: new Float32Array(lump.column(normal, 3)),
    colors: new Uint8Array(lump.column(color, 1)),
  };
}

function readBrushes(map: MapFile): Brush[] {
  const { reader, count, recordSize } = map.lump('brushes');
  const at = map.variant.brush;
  const brushes: Brush[] = [];
  for (let start = 0; brushes.length < count; start += recordSize) {
    brushes.push({
      sides: [reader.seek(start + at.firstSide).i32(), reader.seek(start + at.sideCount).i32()],
      shader: reader.seek(start + 8).i32(),
    });
  }
  return brushes;
}

function readSurfaces(map: MapFile): Surface[] {
  const { reader, count, recordSize } = map.lump('surfaces');
  const { surface: at, surfaceTypes } = map.variant;
  const ownPages = map.lump('lightmaps').count;
  const hasBasePages = map.lump('baseLightmaps').count > 0;
  const surfaces: Surface[] = [];
  for (let start = 0; surfaces.length < count; start += recordSize) {
    const page = reader.seek(start + at.lightmap).i32();
    surfaces.push({
      shader: reader.seek(start).i32(),
      type: surfaceTypes[reader.skip(4).i32()] ?? 'bad',
      vertices: readRange(reader),
      indices: readRange(reader),
      lightmap: hasBasePages && page >= BASE_LIGHTMAP ? ownPages + page - BASE_LIGHTMAP : page,
      origin: reader.seek(start + at.origin).vec3(),
      patchWidth: reader.seek(start + at.patchSize).i32(),
      patchHeight: reader.i32(),
    });
  }
  return surfaces;
}

/** The geometry of every format that keeps Quake 3's surfaces. */
export function readGeometry(map: MapFile): Geometry {
  return {
    shaders: readShaders(map),
    planes: readPlanes(map),
    models: map.lump('models').records((reader) => ({
      min: reader.vec3(),
      max: reader.vec3(),
      surfaces: readRange(reader),
      brushes: readRange(reader),
    })),
    brushes: readBrushes(map),
    brushSides: new Int32Array(map.lump('brushSides').column(map.variant.brush.sidePlane, 1)),
    vertices: readVertices(map),
    indices: map.lump('indices').integers(),
    surfaces: readSurfaces(map),
    fogs: map.lump('fogs').records((reader) => ({ shader: readName(reader), brush: reader.i32() })),
  };
}
