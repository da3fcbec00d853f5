import type { FlatArea, Level, LevelData, Reporter, SpatialArea } from '@levelport/core';
import type { Planner, PlanRequest } from './planner.js';

export interface FlatLevelData extends LevelData {
  level: Omit<Level, 'areas'> & { areas: FlatArea[] };
}

async function plannerFor({ meshes, colliders }: SpatialArea): Promise<Planner> {
  return meshes.length > 0 || colliders.length > 0
    ? (await import('./storeys/index.js')).planStoreys
    : (await import('./sites/index.js')).planSites;
}

/** The level with a plan in place of each spatial area. The level itself is left as it is. */
export async function planLevel(
  { level, blobs: ownBlobs }: LevelData,
  request: PlanRequest,
  report: Reporter,
): Promise<FlatLevelData> {
  const blobs = ownBlobs.fork();
  const areas: FlatArea[] = [];
  const tilesets = [...level.tilesets];
  for (const area of level.areas) {
    if (area.kind === 'flat') {
      areas.push(area);
      continue;
    }
    const titled = level.areas.length === 1 ? { ...area, name: level.title } : area;
    const plan = await (await plannerFor(area))(titled, { level, blobs }, request, report);
    areas.push(...plan.areas);
    tilesets.push(...plan.tilesets.filter(({ id }) => !tilesets.some((had) => had.id === id)));
  }
  return { level: { ...level, areas, tilesets, images: blobs.images() }, blobs };
}
