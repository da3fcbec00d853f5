import type { Blobs, LevelData, SpatialArea } from '@levelport/core';
import { playerOf } from '../../render/player.js';
import { isSky, loadParts, type Part } from '../../render/raster/scene.js';
import type { Cutaway } from './draw/cutaway.js';
import { type Footprint, footprintsOf } from './draw/furniture.js';
import { Room } from './room.js';
import { type Storey, splitIntoStoreys } from './split.js';
import { type Survey, surveyFloors } from './survey/index.js';
import { HAZARD, LIQUID, loadObstacles, partsOf, SOLID } from './survey/obstacles.js';

/** A spatial area, surveyed and ready to be drawn from above. */
export interface Building extends Survey {
  storeys: Storey[];
  area: SpatialArea;
  blobs: Blobs;
  parts: Part[];
  liquids: Part[];
  hazards: Part[];
  furniture: Footprint[];
  /** Those that have been worked out. They hold at every scale. */
  cutaways: WeakMap<Storey, Cutaway>;
}

/** Exports of one level share the survey, for as long as the area, its materials and its models stay the same. */
export async function surveyBuilding(
  area: SpatialArea,
  data: LevelData,
  mostCells: number,
): Promise<Building> {
  const { level, blobs } = data;
  const name = `survey of ${area.id} in ${mostCells} cells`;
  const inputs = JSON.stringify([area, level.materials, level.models]);
  const found = await blobs.remember(name, inputs, () => {
    // What is kept must not change with the level that it came from.
    const [own, materials, models] = JSON.parse(inputs);
    return surveyAnew(
      own,
      { level: { ...level, materials, models: models ?? [] }, blobs },
      mostCells,
    );
  });
  return { ...found, area, blobs };
}

async function surveyAnew(area: SpatialArea, data: LevelData, mostCells: number) {
  const meshes = await loadParts(area, data);
  const obstacles = await loadObstacles(area, meshes, data);
  // Items have markers, which their models would only blur.
  const items = new Set<unknown>(
    area.entities.flatMap(({ id, role }) => (role === 'item' ? id : [])),
  );
  const visible = meshes.filter((part) => !isSky(part) && !items.has(part.entity));
  const parts = visible.length > 0 ? visible : partsOf(obstacles, SOLID);
  const spare = data.blobs.cache.borrow();
  const survey = surveyFloors(obstacles, area.entities, playerOf(area), mostCells, new Room(spare));
  data.blobs.cache.giveBack(spare);
  return {
    ...survey,
    storeys: splitIntoStoreys(survey.reached),
    parts,
    liquids: partsOf(obstacles, LIQUID),
    hazards: partsOf(obstacles, HAZARD),
    furniture: footprintsOf(area, parts, survey.lattice),
    cutaways: new WeakMap<Storey, Cutaway>(),
  };
}
