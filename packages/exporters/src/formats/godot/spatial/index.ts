import {
  add,
  type Box,
  boxOfPoints,
  checkLimit,
  distance,
  groupBy,
  magnitude,
  mapById,
  middleOf,
  readMesh,
  type SpatialArea,
  scale,
  subtract,
  sumOf,
  UNPLACED,
} from '@levelport/core';
import { allFinite } from '../../../engines/y-up.js';
import { areaKey, metadataOf } from '../entities.js';
import type { LevelFolder } from '../level-folder.js';
import type { SceneNode } from '../text/documents.js';
import type { World } from '../world.js';
import { Entities } from './entities.js';
import { Materials } from './materials.js';
import { gatherLightmaps, meshNode } from './meshes.js';
import { startOf, viewerOf } from './player.js';
import { colliderNode, shapeNodes } from './shapes.js';
import { ORIGIN, Space } from './space.js';
import type { Workshop } from './workshop.js';

/** In metres. Further from the origin than this, Godot's numbers are too coarse for a steady view. */
const FURTHEST = 10_000;
/** In metres, between areas. */
const GAP = 100;

const SETTINGS: World['settings'] = {
  display: { 'window/size/viewport_width': 1280, 'window/size/viewport_height': 720 },
  importer_defaults: {
    // Compression would blotch the lightmaps, and an opaque image may have any alpha.
    texture: {
      'mipmaps/generate': true,
      'detect_3d/compress_to': 0,
      'process/fix_alpha_border': false,
    },
  },
  layer_names: {
    '3d_physics/layer_1': 'solid',
    '3d_physics/layer_2': 'usable',
    '3d_physics/layer_3': 'liquid',
  },
  rendering: { 'renderer/rendering_method': 'gl_compatibility' },
};

/** Around its meshes, or where it has none, around its entities. */
async function boundsOf({ meshes, entities }: SpatialArea, { data }: LevelFolder): Promise<Box> {
  const corners: number[] = [];
  for (const mesh of meshes.filter(({ entity, vertexCount }) => !entity && vertexCount > 0)) {
    const { min, max } = boxOfPoints(allFinite((await readMesh(data.blobs, mesh)).positions));
    corners.push(...min, ...max);
  }
  const points = entities.flatMap(({ position, backdrop }) => (!backdrop && position) || []);
  const [some = ORIGIN] = [corners, points].filter(({ length }) => length > 0);
  return boxOfPoints(allFinite(Float32Array.from(some)));
}

/** Areas lie side by side, and the first keeps its coordinates if they are not too large. */
async function layOut(areas: SpatialArea[], folder: LevelFolder) {
  const laid = new Map<string, Pick<Workshop, 'area' | 'bounds' | 'shift'>>();
  let edgeMetres: number | undefined;
  for (const area of areas) {
    const { metresPerUnit } = area;
    const bounds = await boundsOf(area, folder);
    const heart = startOf(area.entities)?.position ?? middleOf(bounds);
    const shift = scale(heart, magnitude(heart) * metresPerUnit > FURTHEST ? -1 : 0);
    if (edgeMetres !== undefined) shift[0] = (edgeMetres + GAP) / metresPerUnit - bounds.min[0];
    edgeMetres = (bounds.max[0] + shift[0]) * metresPerUnit;
    laid.set(area.id, { area, bounds, shift });
  }
  return laid;
}

async function areaNode(shop: Workshop): Promise<SceneNode> {
  const { area, space, shift } = shop;
  const meshes = area.meshes.filter(({ entity }) => entity === undefined);
  const geometry = await meshNode('Geometry', area.id, meshes, shop);
  const children = geometry ? [geometry] : [];
  for (const collider of area.colliders.filter(({ entity }) => entity === undefined)) {
    children.push(
      colliderNode(collider, await shapeNodes(collider, UNPLACED, area.id, shop), shop),
    );
  }
  const entities = new Entities(shop);
  for (const [role, some] of groupBy(area.entities, ({ role }) => role)) {
    const nodes: SceneNode[] = [];
    for (const entity of some) nodes.push(await entities.node(entity));
    const name = `${role[0]!.toUpperCase()}${role.slice(1)}s`;
    children.push({ name, type: 'Node3D', children: nodes });
  }
  return {
    name: area.name || area.id,
    type: 'Node3D',
    key: areaKey(area.id),
    groups: ['areas'],
    fields: { ...space.placed(shift), ...metadataOf(area) },
    children,
  };
}

export async function buildSpatial(folder: LevelFolder, areas: SpatialArea[]): Promise<World> {
  const { materials, models = [] } = folder.data.level;
  const meshes = [...areas, ...models].flatMap((owner) => owner.meshes);
  const triangles = sumOf(meshes, ({ triangleCount }) => triangleCount);
  checkLimit('triangles', triangles, {});
  const shared = {
    folder,
    materials: new Materials(folder),
    materialsById: mapById(materials),
    modelsById: mapById(models),
    lightmaps: gatherLightmaps(meshes, folder),
  };
  const laid = await layOut(areas, folder);
  const shops = [...laid.values()].map(
    ({ area, bounds, shift }): Workshop => ({
      ...shared,
      area,
      bounds,
      shift,
      space: new Space(area.metresPerUnit),
      spanMetres: distance(bounds.min, bounds.max) * area.metresPerUnit,
      showsSigns: area.meshes.length === 0,
      placeOf(id, point) {
        const other = laid.get(id);
        if (!other) return point;
        const ratio = other.area.metresPerUnit / area.metresPerUnit;
        return subtract(scale(add(point, other.shift), ratio), shift);
      },
    }),
  );
  const first = shops.find(({ area }) => startOf(area.entities)) ?? shops[0]!;
  const environment = shared.materials.environment(first.area.sky);
  const nodes: SceneNode[] = [{ name: 'Sky', type: 'WorldEnvironment', fields: { environment } }];
  for (const shop of shops) nodes.push(await areaNode(shop));
  return { type: 'Node3D', areas: nodes, ...viewerOf(first), settings: SETTINGS };
}
