import { cornersOf } from '../geometry/rects.js';
import type { Shape, Vec2 } from '../level/types.js';
import type { Ring } from './fill.js';

/** More dashes than this on one line would be a blur, or lie far outside any picture. */
const MOST_DASHES = 4096;

/** Clockwise on the screen, with as many corners as its size needs to look round. */
export function ellipsePoints([x, y]: Readonly<Vec2>, radiusX: number, radiusY: number): Vec2[] {
  const count = Math.min(256, 6 + 2 * Math.ceil(3 * Math.sqrt(Math.max(radiusX, radiusY, 0))));
  const points: Vec2[] = [];
  for (let index = 0; index < count; index++) {
    const angle = (2 * Math.PI * index) / count;
    points.push([x + radiusX * Math.cos(angle), y + radiusY * Math.sin(angle)]);
  }
  return points;
}

export const circlePoints = (centre: Readonly<Vec2>, radius: number): Vec2[] =>
  ellipsePoints(centre, radius, radius);

/** A shape's corners, from its owner's position. */
export function outlineOf(shape: Shape): Vec2[] {
  if ('points' in shape) return shape.points;
  const { width, height } = shape;
  if (shape.kind !== 'ellipse') return cornersOf({ x: 0, y: 0, width, height });
  return ellipsePoints([width / 2, height / 2], width / 2, height / 2);
}

/** The rings that together cover a line of some width, with round joints and ends. */
export function strokeRings(points: Ring, width: number): Ring[] {
  const half = width / 2;
  const rings: Ring[] = width > 1.25 ? points.map((point) => circlePoints(point, half)) : [];
  for (let index = 1; index < points.length; index++) {
    const [[ax, ay], [bx, by]] = [points[index - 1]!, points[index]!];
    const length = Math.hypot(bx - ax, by - ay);
    if (length === 0) continue;
    const [nx, ny] = [((by - ay) / length) * half, ((ax - bx) / length) * half];
    rings.push([
      [ax + nx, ay + ny],
      [bx + nx, by + ny],
      [bx - nx, by - ny],
      [ax - nx, ay - ny],
    ]);
  }
  return rings;
}

/** Cuts a line into dashes, with gaps of the same length. */
export function dashesOf(points: Ring, dash: number): Ring[] {
  const dashes: Ring[] = [];
  let travelled = 0;
  for (let index = 1; index < points.length; index++) {
    const [[ax, ay], [bx, by]] = [points[index - 1]!, points[index]!];
    const length = Math.hypot(bx - ax, by - ay);
    if (!(length / dash < MOST_DASHES)) return [points];
    const at = (along: number): Vec2 => [
      ax + ((bx - ax) * along) / length,
      ay + ((by - ay) * along) / length,
    ];
    for (let start = -(travelled % (2 * dash)); length > 0 && start < length; start += 2 * dash) {
      if (start + dash > 0)
        dashes.push([at(Math.max(start, 0)), at(Math.min(start + dash, length))]);
    }
    travelled += length;
  }
  return dashes;
}
