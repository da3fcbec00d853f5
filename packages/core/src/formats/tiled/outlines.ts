import { boundsOf, centreOf, cornersOf } from '../../geometry/rects.js';
import type { BoxShape, Shape, Vec2 } from '../../level/types.js';

/** A multiple of eight, so that the points include the extremes of a circle seen isometrically. */
const ELLIPSE_POINTS = 32;
const TOLERANCE = 1e-6;

/** A shape, and how far its origin lies from its owner's position. */
export interface ShiftedShape {
  shape: Shape;
  shift: Vec2;
}

function outlineOf({ kind, width, height }: BoxShape): Vec2[] {
  if (kind === 'rectangle') return cornersOf({ x: 0, y: 0, width, height });
  return Array.from({ length: ELLIPSE_POINTS }, (_, index) => {
    const angle = (2 * Math.PI * index) / ELLIPSE_POINTS;
    return [((1 + Math.cos(angle)) * width) / 2, ((1 + Math.sin(angle)) * height) / 2];
  });
}

/** A polygon as the upright rectangle or ellipse that it traces, if it does. */
function simplify(points: Vec2[]): ShiftedShape {
  const box = boundsOf(points);
  const { width, height } = box;
  const [centreX, centreY] = centreOf(box);
  const unit = points.map(
    ([x, y]): Vec2 => [(2 * (x - centreX)) / width, (2 * (y - centreY)) / height],
  );
  const isOne = (value: number) => Math.abs(Math.abs(value) - 1) < TOLERANCE;
  const isSide = ([x, y]: Vec2, [nextX, nextY]: Vec2) => x * nextX * y * nextY < 0;
  const shift: Vec2 = [box.x, box.y];
  if (
    points.length === 4 &&
    unit.every((corner, index) => corner.every(isOne) && isSide(corner, unit[(index + 1) % 4]!))
  ) {
    return { shape: { kind: 'rectangle', width, height }, shift };
  }
  if (points.length === ELLIPSE_POINTS && unit.every(([x, y]) => isOne(Math.hypot(x, y)))) {
    return { shape: { kind: 'ellipse', width, height }, shift };
  }
  return { shape: { kind: 'polygon', points }, shift: [0, 0] };
}

/** A shape under a linear map: a rectangle may become a diamond, and that diamond a rectangle. */
export function transformShape(shape: Shape, transform: (point: Vec2) => Vec2): ShiftedShape {
  if (shape.kind === 'text') return { shape, shift: [0, 0] };
  const points = ('points' in shape ? shape.points : outlineOf(shape)).map(transform);
  if (shape.kind === 'polyline') return { shape: { kind: 'polyline', points }, shift: [0, 0] };
  return simplify(points);
}

/** `point` plus `shift`, which is first turned clockwise. */
export function shiftPoint([x, y]: Vec2, [dx, dy]: Vec2, degrees = 0): Vec2 {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return [x + dx * cos - dy * sin, y + dx * sin + dy * cos];
}
