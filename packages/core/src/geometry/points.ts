import type { Rect, Vec2 } from '../level/types.js';
import { expand } from './rects.js';
import { DEGREE } from './vectors.js';

/** Clockwise on the screen, about (0, 0). */
export function turned(points: Vec2[], degrees = 0): Vec2[] {
  const [cos, sin] = [Math.cos(degrees * DEGREE), Math.sin(degrees * DEGREE)];
  return points.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
}

export const gapBetween = (a: Vec2, b: Vec2): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The point at `share` of the way from one point to another. */
export const pointBetween = ([ax, ay]: Vec2, [bx, by]: Vec2, share: number): Vec2 => [
  ax + (bx - ax) * share,
  ay + (by - ay) * share,
];

export const shifted = (points: readonly Readonly<Vec2>[], [dx, dy]: Vec2): Vec2[] =>
  points.map(([x, y]) => [x + dx, y + dy]);

export const squareAround = ([x, y]: Vec2, reach: number): Rect =>
  expand({ x, y, width: 0, height: 0 }, reach);

/** Its edges count as inside. */
export const holdsPoint = (box: Rect, [x, y]: Vec2): boolean =>
  x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;

/** The smallest convex ring around the points. */
export function hullOf(points: readonly Vec2[]): Vec2[] {
  const turn = ([ax, ay]: Vec2, [bx, by]: Vec2, [cx, cy]: Vec2) =>
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  const half = (ordered: readonly Vec2[]) => {
    const chain: Vec2[] = [];
    for (const point of ordered) {
      while (chain.length > 1 && turn(chain.at(-2)!, chain.at(-1)!, point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.toReversed())];
}
