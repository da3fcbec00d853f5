import { cornersOf, DEGREE, type Shape, type Vec2 } from '@levelport/core';
import { ellipsePoints } from '@levelport/core/draw';

/** A shape's corners, from its owner's position. */
export function outlineOf(shape: Shape): Vec2[] {
  if ('points' in shape) return shape.points;
  const { width, height } = shape;
  if (shape.kind !== 'ellipse') return cornersOf({ x: 0, y: 0, width, height });
  return ellipsePoints([width / 2, height / 2], width / 2, height / 2);
}

export function turned(points: Vec2[], degrees = 0): Vec2[] {
  const [cos, sin] = [Math.cos(degrees * DEGREE), Math.sin(degrees * DEGREE)];
  return points.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
}
