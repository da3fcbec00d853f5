import type { Blobs, LevelData, SpatialArea } from '@levelport/core';
import { playerOf } from '../../render/player.js';
import { isSky, loadParts, type Part } from '../../render/raster/scene.js';
import { type Survey, surveyFloors } from './survey/index.js';
import { HAZARD, LIQUID, loadObstacles, partsOf, SOLID } from './survey/obstacles.js';

/** A spatial area, surveyed and ready to be drawn from above. */
export interface Building extends Survey {
  area: SpatialArea;
  blobs: Blobs;
  parts: Part[];
  liquids: Part[];
  hazards: Part[];
}

export async function surveyBuilding(
  area: SpatialArea,
  data: LevelData,
  mostCells: number,
): Promise<Building> {
  const { blobs } = data;
  const meshes = await loadParts(area, data);
  const obstacles = await loadObstacles(area, meshes, blobs);
  const visible = meshes.filter((part) => !isSky(part));
  return {
    ...surveyFloors(obstacles, area.entities, playerOf(area), mostCells),
    area,
    blobs,
    parts: visible.length > 0 ? visible : partsOf(obstacles, SOLID),
    liquids: partsOf(obstacles, LIQUID),
    hazards: partsOf(obstacles, HAZARD),
  };
}
