import type { FlatEntity, Vec2, Vec3 } from '@levelport/core';
import type { Window } from '../../render/raster/view.js';
import { flatten } from '../flatten.js';
import type { Building } from './building.js';
import { type Storey, storeyAt } from './split.js';

export interface PlannedEntity {
  entity: FlatEntity;
  /** Absent if it has no place, or is above all the storeys. */
  storey?: number;
  /** A higher floor of its own storey lies over it. */
  covered?: boolean;
  /** Where a player whom it launches comes down. */
  landing?: Vec2;
}

/** A lamp belongs to the floor that it hangs over, however high. */
export function storeyOf(
  position: Vec3,
  { reached, player }: Building,
  storeys: readonly Storey[],
): number | undefined {
  const own = reached.under(position);
  return storeyAt(
    storeys,
    own === undefined ? position[2] - player.height / 2 : reached.level[own]!,
  );
}

/** Whether a higher floor of the storey lies over a point. */
export function isCovered(
  [x, y, z]: Vec3,
  storey: number | undefined,
  { reached, player }: Building,
  storeys: readonly Storey[],
): boolean {
  const { ground, level } = reached;
  return reached
    .at(x, y)
    .some(
      (floor) =>
        ground[floor]! > z + player.stepHeight && storeyAt(storeys, level[floor]!) === storey,
    );
}

/** A pad's target hangs in the air, and belongs with the floor on which the player comes down. */
function landingsByTarget({ area, landings }: Building): Map<string | undefined, Vec3> {
  const aims = new Map<string | undefined, Vec3>();
  for (const { id, links } of area.entities) {
    const landing = landings.get(id);
    for (const { type, entity } of links)
      if (landing && type === 'launch') aims.set(entity, landing);
  }
  return aims;
}

export function planEntities(
  building: Building,
  storeys: readonly Storey[],
  window: Window,
): PlannedEntity[] {
  const { area, landings } = building;
  const aims = landingsByTarget(building);
  return area.entities.map((spatial) => {
    const entity = flatten(spatial, window);
    if (!spatial.position) return { entity };
    const storey = storeyOf(aims.get(spatial.id) ?? spatial.position, building, storeys);
    const covered = isCovered(spatial.position, storey, building, storeys);
    const position = landings.get(spatial.id);
    const landing = position && flatten({ ...spatial, position }, window).position;
    return { entity, storey, covered, landing };
  });
}
