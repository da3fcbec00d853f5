import { clamp, dot, groupBy, type MeshData, normalize, sumOf, type Vec2 } from '@levelport/core';
import type { Lightmap } from '../records/cell.js';
import { toArea } from './axes.js';
import type { Slot } from './lightmaps.js';
import { LIGHTMAP_STEP, type Surface } from './surface.js';

/** Surfaces that share a material. */
export interface Batch {
  material: string;
  /** From `s` and `t` to the image's own coordinates. */
  uvScale: Vec2;
  /** Set where there are no lightmaps to tell one wall from the next. */
  shaded: boolean;
  surfaces: Surface[];
}

const SHADING_LIGHT = normalize([0.5, -0.3, 0.8]);

function writeLightmapUvs(surface: Surface, slot: Slot, uvs: Float32Array, start: number): void {
  const { base, width, height } = surface.lightmap!;
  let at = start * 2;
  // A few polygons of real levels reach a little outside their lightmaps.
  for (const [s, t] of surface.st) {
    const x = clamp(LIGHTMAP_STEP * s - base[0] + 0.5, 0, width);
    const y = clamp(LIGHTMAP_STEP * t - base[1] + 0.5, 0, height);
    uvs[at++] = (slot.x + x) / slot.page.width;
    uvs[at++] = (slot.y + y) / slot.page.height;
  }
}

function buildMesh(batch: Batch, surfaces: Surface[], slots: (Slot | undefined)[]): MeshData {
  const vertexCount = sumOf(surfaces, ({ corners }) => corners.length);
  const lightmap = slots[0]?.page.key;
  const positions = new Float32Array(vertexCount * 3);
  const normals = new Float32Array(vertexCount * 3);
  const uvs = new Float32Array(vertexCount * 2);
  const indices = new Uint32Array((vertexCount - 2 * surfaces.length) * 3);
  const lightmapUvs = lightmap ? new Float32Array(vertexCount * 2) : undefined;
  const colors = batch.shaded && !lightmap ? new Uint8Array(vertexCount * 4).fill(255) : undefined;

  let [vertex, index] = [0, 0];
  surfaces.forEach((surface, surfaceIndex) => {
    const first = vertex;
    const normal = toArea(surface.normal);
    const shade = 255 * (0.7 + 0.3 * dot(surface.normal, SHADING_LIGHT));
    if (lightmapUvs) writeLightmapUvs(surface, slots[surfaceIndex]!, lightmapUvs, first);
    surface.corners.forEach((corner, cornerIndex) => {
      const [s, t] = surface.st[cornerIndex]!;
      positions.set(toArea(corner), vertex * 3);
      normals.set(normal, vertex * 3);
      uvs[vertex * 2] = s * batch.uvScale[0];
      uvs[vertex * 2 + 1] = t * batch.uvScale[1];
      colors?.fill(shade, vertex * 4, vertex * 4 + 3);
      if (cornerIndex >= 2) {
        indices[index++] = first;
        indices[index++] = vertex - 1;
        indices[index++] = vertex;
      }
      vertex++;
    });
  });
  const { material } = batch;
  return { material, lightmap, positions, indices, normals, uvs, colors, lightmapUvs };
}

/** One mesh for each lightmap page that the batch's surfaces lie on. */
export function buildMeshes(batch: Batch, atlas: ReadonlyMap<Lightmap, Slot>): MeshData[] {
  const slotOf = ({ lightmap }: Surface) => lightmap && atlas.get(lightmap);
  const byPage = groupBy(batch.surfaces, (surface) => slotOf(surface)?.page);
  return [...byPage.values()].map((surfaces) => buildMesh(batch, surfaces, surfaces.map(slotOf)));
}
