import { groupBy, lightOn, type Mesh, type Model, readMesh, UNPLACED } from '@levelport/core';
import { Atlas } from '../../../engines/atlas.js';
import { joinArrays } from '../../../engines/join-arrays.js';
import { fileName, type LevelFolder } from '../level-folder.js';
import type { SceneNode } from '../text/documents.js';
import type { External } from '../text/values.js';
import { binaryResource, type Variants } from './binary-resource.js';
import { surfaceOf } from './surface.js';
import type { Lightmaps, Workshop } from './workshop.js';

/** Godot drops any more of one mesh. */
const MOST_SURFACES = 256;

interface Surface {
  arrays: Variants;
  material: External;
}

/** All pages in one image, so that a material needs no copy for each page. */
export function gatherLightmaps(meshes: Mesh[], folder: LevelFolder): Lightmaps | undefined {
  const keys = new Set(meshes.flatMap(({ lightmap }) => lightmap ?? []));
  if (keys.size === 0) return undefined;
  const atlas = new Atlas([...keys], folder.data.blobs);
  if (atlas.loss) folder.report.warn('limit-exceeded', atlas.loss);
  return { atlas, texture: folder.losslessImage('lightmap.png', () => atlas.toPng()) };
}

async function surfacesOf(meshes: Mesh[], shop: Workshop, model?: Model): Promise<Surface[]> {
  const { folder, area, lightmaps, materials, materialsById } = shop;
  const isMapped = ({ material, lightmap, byteOffsets }: Mesh) =>
    materialsById.get(material)!.lighting === 'lightmap' &&
    lightmap !== undefined &&
    byteOffsets.lightmapUvs !== undefined;
  const read = async (mesh: Mesh) => {
    const data = await readMesh(folder.data.blobs, mesh);
    const placed = isMapped(mesh) && lightmaps!.atlas.place(mesh.lightmap!, data.lightmapUvs!);
    return { ...data, lightmapUvs: placed || undefined };
  };
  const batches = groupBy(
    meshes.filter(({ triangleCount, vertexCount }) => triangleCount > 0 && vertexCount > 0),
    (mesh) => JSON.stringify([mesh.material, isMapped(mesh), Object.keys(mesh.byteOffsets)]),
  );
  const surfaces: Surface[] = [];
  for (const batch of batches.values()) {
    const piece = batch[0]!;
    const material = materialsById.get(piece.material)!;
    const lighting = isMapped(piece)
      ? { lightmap: lightmaps!.texture }
      : { light: lightOn({ piece, model, transform: UNPLACED }) };
    const arrays = joinArrays(await Promise.all(batch.map(read)));
    surfaces.push({
      arrays: { ...surfaceOf(arrays, area.metresPerUnit), name: material.name },
      material: materials.surface(material, lighting, area.sky),
    });
  }
  return surfaces;
}

/**
 * One node that shows the meshes, with children for the surfaces that it cannot hold.
 * @param stem What its files are named after.
 */
export async function meshNode(
  name: string,
  stem: string,
  meshes: Mesh[],
  shop: Workshop,
  model?: Model,
): Promise<SceneNode | undefined> {
  const surfaces = await surfacesOf(meshes, shop, model);
  const nodes: SceneNode[] = [];
  while (surfaces.length > 0) {
    const some = surfaces.splice(0, MOST_SURFACES);
    const fields = { _surfaces: some.map(({ arrays }) => arrays) };
    const mesh = binaryResource(shop.folder, `meshes/${fileName(stem)}`, 'ArrayMesh', fields);
    const worn = some.map(({ material }, at) => [`surface_material_override/${at}`, material]);
    nodes.push({ name, type: 'MeshInstance3D', fields: { mesh, ...Object.fromEntries(worn) } });
  }
  const [first, ...children] = nodes;
  return first && { ...first, children };
}
