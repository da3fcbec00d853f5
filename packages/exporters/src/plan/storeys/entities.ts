import {
  type Affine,
  composeAffine,
  DEGREE,
  type FlatEntity,
  rotate,
  type SpatialEntity,
  tidyFloat,
  type Vec2,
  type Vec3,
} from '@levelport/core';
import type { Window } from '../../render/raster/view.js';
import type { Building } from './building.js';
import { type Storey, storeyAt } from './split.js';
import { cellAt } from './survey/lattice.js';

/** An entity on a plan, and its storey unless it has no place or is above them all. */
export interface PlannedEntity {
  entity: FlatEntity;
  storey?: number;
}

/** From a picture's pixels, with a height for z, to the game's own coordinates. */
export function windowToGame({ left, top, pixelsPerUnit }: Window, areaToGame: Affine): Affine {
  const unit = 1 / pixelsPerUnit;
  const toArea = [unit, 0, 0, left, 0, -unit, 0, top, 0, 0, 1, 0];
  return composeAffine(areaToGame, toArea).map((value) => value + 0);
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

function flatten(entity: SpatialEntity, { left, top, pixelsPerUnit }: Window): FlatEntity {
  const { position, rotation, halfExtents, path, camera: _, ...common } = entity;
  const toPixel = ([x, y]: Vec3): Vec2 => [
    tidyFloat((x - left) * pixelsPerUnit),
    tidyFloat((top - y) * pixelsPerUnit),
  ];
  const flat: FlatEntity = common;
  if (path) flat.path = { ...path, points: path.points.map(toPixel) };
  if (entity.light?.range) {
    flat.light = { ...entity.light, range: tidyFloat(entity.light.range * pixelsPerUnit) };
  }
  if (!position) return flat;
  flat.position = toPixel(position);
  flat.properties = { planHeight: position[2], ...entity.properties };
  const [forwardX, forwardY] = rotation ? rotate(rotation, [1, 0, 0]) : [1, 0];
  const heading = Math.round((Math.atan2(-forwardY, forwardX) / DEGREE) * 100) / 100 + 0;
  if (rotation) flat.headingDegrees = heading;
  if (halfExtents) {
    // A polygon keeps the position at the centre of the box, where links should meet it.
    const [x, y] = [halfExtents[0] * pixelsPerUnit, halfExtents[1] * pixelsPerUnit];
    const [cosine, sine] = [Math.cos(heading * DEGREE), Math.sin(heading * DEGREE)];
    const corner = (a: number, b: number): Vec2 => [
      tidyFloat(a * cosine - b * sine),
      tidyFloat(a * sine + b * cosine),
    ];
    const points = [corner(-x, -y), corner(x, -y), corner(x, y), corner(-x, y)];
    flat.shape = { kind: 'polygon', points };
  }
  return flat;
}
