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
import type { Window } from '../render/raster/view.js';

/** From a picture's pixels, with a height for z, to the game's own coordinates. */
export function windowToGame({ left, top, pixelsPerUnit }: Window, areaToGame: Affine): Affine {
  const unit = 1 / pixelsPerUnit;
  const toArea = [unit, 0, 0, left, 0, -unit, 0, top, 0, 0, 1, 0];
  return composeAffine(areaToGame, toArea).map((value) => value + 0);
}

/** An entity as seen from above, in a window's pixels. Its height becomes `planHeight`. */
export function flatten(entity: SpatialEntity, { left, top, pixelsPerUnit }: Window): FlatEntity {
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
