import { type BlobKey, groupBy, kept, type MeshData } from '@levelport/core';
import type { Geometry, Surface, Vertices } from '../bsp/records.js';
import { joinPieces } from './join-pieces.js';
import type { Lightmaps } from './lightmaps.js';
import type { Finish, Materials } from './materials.js';
import { PATCH_STEPS, type Piece, patchTriangleCount, tessellate } from './patches.js';
import type { PlacedModel } from './placement.js';

export interface MeshSources {
  geometry: Geometry;
  materials: Materials;
  lightmaps: Lightmaps;
  lightFactor: number;
}

export interface FinishedMesh {
  mesh: MeshData;
  finish: Finish;
}

/** The triangles that a surface comes to, or its vertices where those are more. */
export function weightOf(surface: Surface): number {
  if (surface.type === 'flare') return 0;
  if (surface.type === 'patch') return patchTriangleCount(surface, PATCH_STEPS);
  if (surface.type === 'list' || surface.type === 'terrain') return surface.indices[1] / 3;
  const copies = surface.type === 'foliage' ? surface.patchWidth : 1;
  const vertexCount = surface.type === 'foliage' ? surface.patchHeight : surface.vertices[1];
  return copies * Math.max(surface.indices[1] / 3, vertexCount);
}

/** Enemy Territory stores one plant, and after it a vertex with the place and light of each copy. */
function plantFoliage(plant: Piece, surface: Surface): Piece[] {
  const { vertices: all, firstVertex: first } = plant;
  const vertexCount = surface.patchHeight;
  const part = (values: Float32Array, width: number) =>
    values.subarray(first * width, (first + vertexCount) * width);
  return Array.from({ length: surface.patchWidth }, (_, copy) => {
    const place = first + vertexCount + copy;
    const vertices: Vertices = {
      positions: part(all.positions, 3).map(
        (value, at) => value + all.positions[place * 3 + (at % 3)]!,
      ),
      uvs: part(all.uvs, 2),
      lightmapUvs: part(all.lightmapUvs, 2),
      normals: part(all.normals, 3),
      colors: new Uint8Array(vertexCount * 4).map((_, at) => all.colors[place * 4 + (at % 4)]!),
    };
    return { vertices, firstVertex: 0, vertexCount, indices: plant.indices };
  });
}

/** Without the vertices of its run that only other surfaces use. */
function usedPartOf({ vertices: all, firstVertex, indices: stored }: Piece): Piece {
  const numbers = new Map<number, number>();
  const indices = Int32Array.from(stored, (index) => kept(numbers, index, () => numbers.size));
  const pick = <T extends Float32Array | Uint8Array>(from: T, to: T) => {
    const width = to.length / numbers.size;
    let out = 0;
    for (const index of numbers.keys()) {
      for (let part = 0; part < width; part++)
        to[out++] = from[(firstVertex + index) * width + part]!;
    }
    return to;
  };
  const floats = (from: Float32Array, width: number) =>
    pick(from, new Float32Array(numbers.size * width));
  const vertices: Vertices = {
    positions: floats(all.positions, 3),
    uvs: floats(all.uvs, 2),
    lightmapUvs: floats(all.lightmapUvs, 2),
    normals: floats(all.normals, 3),
    colors: pick(all.colors, new Uint8Array(numbers.size * 4)),
  };
  return { vertices, firstVertex: 0, vertexCount: numbers.size, indices };
}

function piecesOf(surface: Surface, { vertices, indices }: Geometry): Piece[] {
  if (surface.type === 'patch') return [tessellate(surface, vertices)];
  const [firstVertex, vertexCount] = surface.vertices;
  const [firstIndex, indexCount] = surface.indices;
  const piece = {
    vertices,
    firstVertex,
    vertexCount,
    indices: indices.subarray(firstIndex, firstIndex + indexCount),
  };
  if (surface.type === 'list' || surface.type === 'terrain') return [usedPartOf(piece)];
  return surface.type === 'foliage' ? plantFoliage(piece, surface) : [piece];
}

/**
 * A patch flagged nodraw is there for collision only: the compiler has put triangles in its place,
 * and left it its texture's name.
 */
function isDrawn(surface: Surface, { shaders }: Geometry): boolean {
  if (surface.type === 'patch') return !shaders[surface.shader]!.flags.has('nodraw');
  return surface.type !== 'flare' && surface.indices[1] > 0;
}

/** One mesh for each material and lightmap of a model. */
export async function meshesOf(
  { surfaces, entity, shift, turn }: PlacedModel,
  { geometry, materials, lightmaps, lightFactor }: MeshSources,
): Promise<FinishedMesh[]> {
  const drawn = surfaces.filter((surface) => isDrawn(surface, geometry));
  const batches = groupBy(
    drawn,
    ({ shader, lightmap }) => lightmap * geometry.shaders.length + shader,
  );

  const groups = new Map<string, { finish: Finish; lightmap?: BlobKey; pieces: Piece[] }>();
  for (const batch of batches.values()) {
    const { shader, lightmap: page } = batch[0]!;
    const finish = await materials.finishOf(geometry.shaders[shader]!);
    if (!finish) continue;
    const isLightmapped = finish.material.lighting === 'lightmap';
    const lightmap = isLightmapped ? await lightmaps.keyOf(page, finish) : undefined;
    const key = `${finish.material.id}\0${lightmap}`;
    const { pieces } = kept(groups, key, () => ({ finish, lightmap, pieces: [] }));
    for (const piece of batch.flatMap((surface) => piecesOf(surface, geometry))) {
      if (piece.indices.length > 0) pieces.push(piece);
    }
  }

  return [...groups.values()]
    .filter(({ pieces }) => pieces.length > 0)
    .map(({ finish, lightmap, pieces }) => {
      const arrays = joinPieces(pieces, {
        finish,
        light: lightmap === undefined ? 'vertices' : 'lightmap',
        lightFactor,
        shift,
        turn,
      });
      return {
        mesh: { ...arrays, material: finish.material.id, entity: entity?.id, lightmap },
        finish,
      };
    });
}
