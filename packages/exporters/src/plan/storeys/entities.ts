import type { FlatEntity, Vec3 } from '@levelport/core';
import type { Window } from '../../render/raster/view.js';
import { flatten } from '../flatten.js';
import type { Building } from './building.js';
import { type Storey, storeyAt } from './split.js';
import { cellAt } from './survey/lattice.js';

/** An entity on a plan, and its storey unless it has no place or is above them all. */
export interface PlannedEntity {
  entity: FlatEntity;
  storey?: number;
}

export function planEntities(
  building: Building,
  storeys: readonly Storey[],
  window: Window,
): PlannedEntity[] {
  const levelOf = floorFinder(building);
  return building.area.entities.map((entity) => ({
    entity: flatten(entity, window),
    storey: entity.position && storeyAt(storeys, levelOf(entity.position)),
  }));
}

/** A lamp belongs to the floor that it hangs over, however high. Without one, its own height does. */
function floorFinder({ lattice, reached, player, area }: Building): (point: Vec3) => number {
  const cellOf = ([x, y]: Vec3) => cellAt(lattice, x, y);
  const wanted = area.entities.flatMap(({ position }) => (position ? [cellOf(position)] : []));
  const floorsByCell = new Map(wanted.map((cell): [number, typeof reached] => [cell, []]));
  for (const floor of reached) floorsByCell.get(floor.cell)?.push(floor);
  return (point) => {
    const levels = floorsByCell
      .get(cellOf(point))!
      .filter(
        ({ ground, ceiling }) => ground <= point[2] + player.stepHeight && point[2] <= ceiling,
      )
      .map(({ level }) => level);
    return levels.length > 0 ? Math.max(...levels) : point[2] - player.height / 2;
  };
}
