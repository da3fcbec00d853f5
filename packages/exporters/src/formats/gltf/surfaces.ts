import type { Primitive } from '@gltf-transform/core';
import {
  type Blobs,
  groupBy,
  LevelportError,
  type Material,
  type Mesh,
  type MeshData,
  type Model,
  readMesh,
  type SpatialArea,
} from '@levelport/core';
import { Atlas } from '../../engines/atlas.js';
import { joinArrays } from '../../engines/join-arrays.js';
import { allFinite } from '../../engines/y-up.js';
import type { Lighting } from '../../exporter.js';
import type { Workshop } from './workshop.js';

const DECAL_LIFT_METRES = 0.006;
const GLOW_LIFT_METRES = 0.003;

/** A mesh with only the light that its material takes. */
export async function readSurface(
  blobs: Blobs,
  record: Mesh,
  material: Material,
  lighting: Lighting,
): Promise<MeshData> {
  const { lightmap, lightmapUvs, colors, ...mesh } = await readMesh(blobs, record);
  const stray = mesh.indices.findIndex((index) => index >= record.vertexCount);
  if (stray >= 0) {
    const message = `Expected an index below ${record.vertexCount}, but found ${mesh.indices[stray]}.`;
    const offset = record.byteOffsets.indices + stray * 4;
    throw new LevelportError('invalid-level', message, { file: record.buffer, offset });
  }
  const wanted = lighting === 'none' ? 'none' : material.lighting;
  const isLightmapped =
    wanted === 'lightmap' && lightmap !== undefined && lightmapUvs !== undefined;
  if (wanted !== 'none' && !isLightmapped) return { ...mesh, colors };
  const hasAlpha =
    material.blend !== 'opaque' && colors?.some((value, at) => at % 4 === 3 && value < 255);
  return {
    ...mesh,
    ...(hasAlpha && { colors: colors!.map((value, at) => (at % 4 === 3 ? value : 255)) }),
    ...(isLightmapped && { lightmap, lightmapUvs: allFinite(lightmapUvs) }),
  };
}

/** Moves the meshes' lightmap UVs onto one atlas. */
function gatherLightmaps(
  meshes: readonly MeshData[],
  whole: SpatialArea | Model,
  workshop: Workshop,
) {
  const keys = [...new Set(meshes.flatMap(({ lightmap }) => lightmap ?? []))];
  if (keys.length === 0) return undefined;
  const atlas = new Atlas(keys, workshop.blobs);
  for (const mesh of meshes) {
    if (mesh.lightmap) mesh.lightmapUvs = atlas.place(mesh.lightmap, mesh.lightmapUvs!);
  }
  if (atlas.loss)
    workshop.report.warn('not-exported', atlas.loss, 'kind' in whole ? { area: whole.id } : {});
  const name = 'kind' in whole ? whole.id : `of-model-${whole.id}`;
  return workshop.textures.create(`lightmap-${name}.png`, () => atlas.toPng());
}

/** Meshes that can be one primitive. */
function batchesOf(meshes: readonly MeshData[]): MeshData[][] {
  const keyOf = ({ entity, material, normals, uvs, colors, lightmapUvs }: MeshData) =>
    JSON.stringify([entity, material, ...[normals, uvs, colors, lightmapUvs].map(Boolean)]);
  return [...groupBy(meshes, keyOf).values()];
}

interface OwnedPrimitive {
  /** The entity that carries it. Absent for the world. */
  owner?: string;
  primitive: Primitive;
  takesLight: boolean;
}

export async function buildSurfaces(
  meshes: readonly MeshData[],
  whole: SpatialArea | Model,
  lighting: Lighting,
  workshop: Workshop,
): Promise<OwnedPrimitive[]> {
  const { blobs, materialsById, materials, primitives, report } = workshop;
  const parts: OwnedPrimitive[] = [];

  const isBaked = lighting === 'baked';
  const atlas = isBaked ? undefined : gatherLightmaps(meshes, whole, workshop);
  const lit = isBaked
    ? await (await import('./bake/index.js')).bakeLight(meshes, blobs, report)
    : meshes;
  for (const batch of batchesOf(lit)) {
    const arrays = joinArrays(batch);
    const material = materialsById.get(batch[0]!.material)!;
    const isFullBright = material.lighting === 'none' && !material.glowImage;
    const made =
      isBaked || isFullBright
        ? materials.unlit(material)
        : materials.lit(material, arrays.lightmapUvs && atlas);
    const primitive = primitives.create(arrays, made, material.decal ? DECAL_LIFT_METRES : 0);
    parts.push({ owner: batch[0]!.entity, primitive, takesLight: material.lighting !== 'none' });
  }

  const glowing = isBaked
    ? meshes.filter(({ material }) => materialsById.get(material)!.glowImage)
    : [];
  for (const batch of batchesOf(glowing)) {
    const { positions, indices, normals, uvs } = joinArrays(batch);
    const material = materialsById.get(batch[0]!.material)!;
    const lift = GLOW_LIFT_METRES + (material.decal ? DECAL_LIFT_METRES : 0);
    const layer = materials.glowLayer(material, material.glowImage!);
    const primitive = primitives.create({ positions, indices, normals, uvs }, layer, lift);
    parts.push({ owner: batch[0]!.entity, primitive, takesLight: false });
  }
  return parts;
}
