import type { FlatEntity, Vec2, Vec3 } from '@levelport/core';
import type { Window } from '../../render/raster/view.js';
import { flatten } from '../flatten.js';
import type { Building } from './building.js';
import { type Storey, storeyAt } from './split.js';
import type { Floor } from './survey/floors.js';
import { cellAt } from './survey/lattice.js';

export interface PlannedEntity {
  entity: FlatEntity;
  /** Absent if it has no place, or is above all the storeys. */
  storey?: number;
  /** A higher floor of its own storey lies over it. */
  covered?: boolean;
  /** Where a player whom it launches comes down. */
  landing?: Vec2;
}

export function planEntities(
  { area, lattice, reached, player, landings }: Building,
  storeys: readonly Storey[],
  window: Window,
): PlannedEntity[] {
  const cellOf = ([x, y]: Vec3) => cellAt(lattice, x, y);
  const floorsByCell = new Map<number, Floor[]>();
  for (const { position } of area.entities) if (position) floorsByCell.set(cellOf(position), []);
  for (const floor of reached) floorsByCell.get(floor.cell)?.push(floor);

  return area.entities.map((spatial) => {
    const entity = flatten(spatial, window);
    if (!spatial.position) return { entity };
    const [, , z] = spatial.position;
    const floors = floorsByCell.get(cellOf(spatial.position))!;
    // A lamp belongs to the floor that it hangs over, however high.
    const own = floors.findLast(
      ({ ground, ceiling }) => ground <= z + player.stepHeight && z <= ceiling,
    );
    const storey = storeyAt(storeys, own?.level ?? z - player.height / 2);
    const covered = floors.some(
      ({ ground, level }) => ground > z + player.stepHeight && storeyAt(storeys, level) === storey,
    );
    const position = landings.get(spatial.id);
    const landing = position && flatten({ ...spatial, position }, window).position;
    return { entity, storey, covered, landing };
  });
}
