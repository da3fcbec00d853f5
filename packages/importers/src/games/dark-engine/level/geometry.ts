import {
  checkLimit,
  type Material,
  type Place,
  packMeshes,
  type SpatialArea,
  sumOf,
} from '@levelport/core';
import type { LoadContext } from '../../../importer.js';
import type { Lightmap } from '../records/cell.js';
import type { Mission } from '../records/mission.js';
import type { World } from '../records/world.js';
import { buildColliders } from './colliders.js';
import { holdsOnlyAmbient, packLightmaps, type Slot, texelReader } from './lightmaps.js';
import { buildMaterials } from './materials.js';
import { buildMeshes } from './meshes.js';
import type { Resources } from './resources.js';
import type { Surface } from './surface.js';
import { lightmapScaleOf, worldSurfaces } from './world-surfaces.js';

export interface Geometry extends Pick<SpatialArea, 'meshes' | 'colliders'> {
  materials: Material[];
  /** The name of the chunk that it comes from. */
  chunk: string;
  /** The world, if it has light of its own. */
  litWorld?: World;
}

async function surfacesFromBrushes({ brushes }: Mission, place: Place, { report }: LoadContext) {
  const { carveBrushes } = await import('../brushes/carve.js');
  const surfaces = carveBrushes(brushes, { ...place, structure: 'chunk BRLIST' }, report);
  report.warn(
    'not-built',
    surfaces.length > 0
      ? 'The level has no built world, so it is drawn from its brushes, without light.'
      : 'The level has no built world, and no brushes that open any space.',
    place,
    'Portalize and light the level in the editor to get it as the game shows it.',
  );
  return surfaces;
}

function lightSurfaces(
  surfaces: Surface[],
  world: World,
  { ambientLight }: Mission,
  { blobs, report }: LoadContext,
): Map<Lightmap, Slot> {
  const lightmaps = surfaces.flatMap(({ lightmap }) => lightmap ?? []);
  if (lightmaps.length === 0) return new Map();
  if (!ambientLight || !holdsOnlyAmbient(lightmaps, texelReader(world), ambientLight)) {
    return packLightmaps(lightmaps, world, blobs);
  }
  const message = 'The lightmaps hold only ambient light, so walls are shaded by their direction.';
  report.info('not-built', message, world.place);
  for (const surface of surfaces) surface.lightmap = undefined;
  return new Map();
}

export async function buildGeometry(
  mission: Mission,
  resources: Resources,
  place: Place,
  context: LoadContext,
): Promise<Geometry> {
  const world = mission.world?.cells.length ? mission.world : undefined;
  const surfaces = world
    ? worldSurfaces(world, context.report)
    : await surfacesFromBrushes(mission, place, context);
  const triangles = sumOf(surfaces, ({ corners }) => corners.length - 2);
  checkLimit('triangles', triangles, place);

  const atlas = world ? lightSurfaces(surfaces, world, mission, context) : new Map();
  const lightmapScale = world ? lightmapScaleOf(world) : 1;
  const sources = { textureNames: mission.textureNames, resources, lightmapScale, place };
  const { materials, batches } = await buildMaterials(surfaces, sources, context);
  const meshes = batches.flatMap((batch) => buildMeshes(batch, atlas));
  return {
    materials,
    meshes: packMeshes(context.blobs, 'world', meshes),
    colliders: buildColliders(surfaces, world, context.blobs),
    chunk: world?.chunk ?? 'BRLIST',
    litWorld: atlas.size > 0 ? world : undefined,
  };
}
