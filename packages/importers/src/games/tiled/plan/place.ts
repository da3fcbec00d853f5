// An object's place, heading and outline, as those of its entity.
import {
  axisRotation,
  boundsOf,
  centreOf,
  composeRotation,
  cornersOf,
  DEGREE,
  rotate,
  roundTo,
  type SpatialEntity,
  tidyVector,
  turned,
  type Vec2,
} from '@levelport/core';
import { shiftPoint } from '@levelport/core/formats/tiled';
import { isAlike, lookUp } from '../restore/edits.js';
import type { PlanContext } from './entity.js';
import type { Heights } from './heights.js';
import type { Mark } from './sheet.js';

/** Tiled keeps six digits, of what was a 32-bit number. */
const isNear = (written: number, found: number) =>
  Math.abs(written - found) <= 6e-6 * Math.abs(written) + 1e-5;

function headingOf({ rotation }: SpatialEntity): number {
  const [x, y] = rotation ? rotate(rotation, [1, 0, 0]) : [1, 0];
  return Math.atan2(-y, x) / DEGREE;
}

/** The box around a polygon that was reshaped, in the entity's own axes. */
function newOutline({ object: { polygon }, sheet }: Mark, model?: SpatialEntity) {
  if (!polygon || !model?.halfExtents || model.role === 'path') return undefined;
  const heading = roundTo(headingOf(model), 2);
  const [x, y] = model.halfExtents.map((half) => half / sheet.unitsPerPixel) as Vec2;
  const written = turned(cornersOf({ x: -x, y: -y, width: 2 * x, height: 2 * y }), heading);
  const found = polygon.map((point): Vec2 => [point.x, point.y]);
  const isSame =
    found.length === 4 && written.flat().every((n, at) => Math.abs(n - found.flat()[at]!) < 0.02);
  if (isSame) return undefined;
  const box = boundsOf(turned(found, -heading));
  return { ...box, centre: turned([centreOf(box)], heading)[0]! };
}

/** A step of a round length stays one, so that the step back ends where it began. */
function coordinateOf(found: number, was = 0): number {
  const step = roundTo(found - was, 1);
  return Math.abs(found - was - step) < 1e-4 ? roundTo(was + step, 6) : roundTo(found, 3);
}

/** @param model The exported entity that the object is, or is a copy of. */
export async function takePlace(
  entity: SpatialEntity,
  model: SpatialEntity | undefined,
  mark: Mark,
  heights: Heights,
  plan: PlanContext,
): Promise<void> {
  const { object, offset, sheet } = mark;
  const { amount } = lookUp(object.properties);
  const outline = newOutline(mark, model);
  const centre: Vec2 = outline?.centre ?? [object.width / 2, object.height / (object.gid ? -2 : 2)];
  const pixel = shiftPoint([object.x + offset[0], object.y + offset[1]], centre, object.rotation);
  if (outline) {
    const half = (side: number) => roundTo((side * sheet.unitsPerPixel) / 2, 3);
    entity.halfExtents = [half(outline.width), half(outline.height), model!.halfExtents![2]];
    if (isAlike(entity.halfExtents, model!.halfExtents))
      plan.lose('an outline that is no box', mark);
  }

  const was = model?.position;
  const point = sheet
    .toArea(pixel)
    .map((found, axis) =>
      was && isNear(sheet.toPixel(was)[axis]!, pixel[axis]!)
        ? was[axis]!
        : coordinateOf(found, was?.[axis]),
    ) as Vec2;
  const stated = amount('planHeight');
  const isStated = stated !== undefined && !(was && isAlike(was[2], stated));
  if (isStated) entity.position = [...point, stated];
  else if (was) entity.position = [...point, await heights.ofMoved(mark, model, point)];
  else entity.position = [...point, await heights.ofNew(mark, point)];

  const [written, heading] = [headingOf(entity), amount('headingDegrees')];
  if (plan.sidecar && heading === undefined && object.rotation === 0)
    return void delete entity.rotation;
  const isAsWritten =
    heading === undefined || (entity.rotation && Math.abs(heading - written) < 0.006);
  if (isAsWritten && object.rotation === 0) return;
  const turn = axisRotation([0, 0, 1], (isAsWritten ? 0 : written - heading) - object.rotation);
  entity.rotation = tidyVector(composeRotation(turn, entity.rotation ?? [0, 0, 0, 1]));
}
