import {
  checkLimit,
  type Material,
  packMeshes,
  type SpatialArea,
  type SpatialEntity,
} from '@levelport/core';
import type { LoadContext } from '../../../importer.js';
import { soundModels } from '../bsp/check-geometry.js';
import type { Faults } from '../bsp/faults.js';
import type { MapFile } from '../bsp/map-file.js';
import { readGeometry } from '../bsp/read-geometry.js';
import { readTriangleLists } from '../bsp/read-triangle-lists.js';
import type { Geometry } from '../bsp/records.js';
import type { FoundMap } from '../game/maps.js';
import type { ShaderLibrary } from '../shaders/library.js';
import { atmosphereOf } from './atmosphere.js';
import type { Images } from './images.js';
import { Lightmaps } from './lightmaps.js';
import type { Materials } from './materials.js';
import { meshesOf, weightOf } from './meshes.js';
import { type PlacedModel, placeBrushModels } from './placement.js';
import { mainSky } from './sky.js';
import { storedLightmaps } from './stored-lightmaps.js';

/** Several times the largest maps, and far fewer than a few shared runs of indices can ask for. */
const MOST_TRIANGLES = 4 * 2 ** 20;
/** A brush costs about the square of its sides to cut. This many of those count as a triangle. */
const CUTS_PER_TRIANGLE = 16;

export interface Scenery {
  area: Pick<SpatialArea, 'meshes' | 'sky' | 'properties'>;
  materials: Material[];
  geometry: Geometry;
  /** The world first. */
  brushModels: PlacedModel[];
}

export interface ScenerySources extends Pick<LoadContext, 'blobs' | 'report'> {
  found: FoundMap;
  shaders: ShaderLibrary;
  images: Images;
  materials: Materials;
  faults: Faults;
}

function checkSize(models: readonly PlacedModel[], geometry: Geometry, file: string): void {
  let total = 0;
  for (const { surfaces, brushes, sheets } of models) {
    for (const surface of surfaces) total += Math.max(1, weightOf(surface));
    if (geometry.collision) for (const sheet of sheets) total += weightOf(sheet);
    for (const { sides } of brushes) total += Math.ceil((1 + sides[1] ** 2) / CUTS_PER_TRIANGLE);
    checkLimit('triangles', total, { file }, MOST_TRIANGLES);
  }
}

/** A map's geometry and its looks. Entities that own a brush model are given their place here. */
export async function buildScenery(
  map: MapFile,
  entities: readonly SpatialEntity[],
  { found, shaders, images, materials, faults, blobs, report }: ScenerySources,
): Promise<Scenery> {
  const { lightFactor } = map.variant;
  const geometry = map.variant.geometry === 'surfaces' ? readGeometry(map) : readTriangleLists(map);
  const sound = soundModels(map, geometry, faults);
  const entityLump = map.lump('entities').placeOf(0);
  const models = placeBrushModels(sound, geometry.models, entities, faults, entityLump);
  checkSize(models, geometry, found.file.location);

  const stored = storedLightmaps(map, geometry, models, entities);
  const lightmaps = new Lightmaps(map, found, images, stored);
  const sources = { geometry, materials, lightmaps, lightFactor };
  const parts = [];
  for (const model of models) for (const part of await meshesOf(model, sources)) parts.push(part);
  const meshes = parts.map(({ mesh }) => mesh);
  lightmaps.reportAbsent(report);

  const sky = await mainSky(parts, images, report, found.file.location);
  return {
    area: {
      properties: await atmosphereOf(map, geometry, models[0]!, shaders, report),
      meshes: packMeshes(blobs, 'map', meshes),
      ...(sky && { sky }),
    },
    materials: [...new Set(parts.map(({ finish }) => finish.material))],
    geometry,
    brushModels: models,
  };
}
