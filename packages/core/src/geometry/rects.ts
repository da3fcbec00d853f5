import type { Rect, Vec2 } from '../level/types.js';

/** The box around some points; empty, at the origin, for none. */
export function boundsOf(points: Iterable<Readonly<Vec2>>): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Clockwise on the screen, from the top left. */
export function cornersOf({ x, y, width, height }: Rect): [Vec2, Vec2, Vec2, Vec2] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

export const unionOf = (rects: readonly Rect[]): Rect => boundsOf(rects.flatMap(cornersOf));

export const centreOf = (rect: Rect): Vec2 => [rect.x + rect.width / 2, rect.y + rect.height / 2];

export const overlaps = (a: Rect, b: Rect): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export function expand({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** Without width or height where the two do not meet. */
export function intersectionOf(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}
