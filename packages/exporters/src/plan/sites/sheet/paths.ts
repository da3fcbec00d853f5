import {
  type Color,
  expand,
  type Rect,
  type SpatialArea,
  type SpatialEntity,
  type Vec2,
} from '@levelport/core';
import type { Canvas } from '@levelport/core/draw';
import { ROLE_COLORS, withOpacity } from '../../../render/colors.js';
import type { Chart } from './chart.js';

/** A route runs through stops that it holds as entities. A curve is a line and no more. */
export type PathKind = 'route' | 'curve';

export interface DrawnPath {
  kind: PathKind;
  path: NonNullable<SpatialEntity['path']>;
}

const COLORS: Record<PathKind, Color> = {
  route: withOpacity(ROLE_COLORS.path, 0.7),
  curve: withOpacity(ROLE_COLORS.camera, 0.6),
};

export function pathsOf({ entities }: SpatialArea): DrawnPath[] {
  const holders = new Set(entities.map(({ parent }) => parent));
  return entities.flatMap(({ id, role, path }): DrawnPath[] => {
    if (!path || path.points.length < 2) return [];
    return [{ kind: role === 'path' && !holders.has(id) ? 'curve' : 'route', path }];
  });
}

export function drawPaths(chart: Chart, paths: readonly DrawnPath[]): void {
  const view = expand(chart.canvas.bounds, 8 * chart.unit);
  for (const { kind, path } of paths) {
    const points = path.points.map((point) => chart.at(point));
    if (path.closed) points.push(points[0]!);
    for (const part of clipLine(points, view)) drawPathLine(chart.canvas, kind, part, chart.unit);
  }
}

/** With an arrowhead halfway along, where no mark is likely to cover it. */
export function drawPathLine(canvas: Canvas, kind: PathKind, points: Vec2[], unit: number): void {
  const color = COLORS[kind];
  const width = Math.max(0.9, 1.2 * unit);
  const lengths = points
    .slice(1)
    .map(([x, y], at) => Math.hypot(x - points[at]![0], y - points[at]![1]));
  const total = lengths.reduce((sum, length) => sum + length, 0);
  if (total < 2) return;
  canvas.strokeLine(points, {
    color,
    width,
    ...(kind === 'route' && { dash: Math.max(2, 4 * unit) }),
  });
  if (total < 18 * unit) return;
  let at = 0;
  for (let left = total / 2 - lengths[0]!; left > 0; left -= lengths[at]!) at++;
  const [[ax, ay], [bx, by]] = [points[at]!, points[at + 1]!];
  const [x, y] = [(ax + bx) / 2, (ay + by) / 2];
  const [dx, dy] = [((bx - ax) / lengths[at]!) * 3 * unit, ((by - ay) / lengths[at]!) * 3 * unit];
  canvas.strokeLine(
    [
      [x - dx - dy, y - dy + dx],
      [x + dx, y + dy],
      [x - dx + dy, y - dy - dx],
    ],
    { color, width },
  );
}

/** The parts of a line within a box. A path to another site may be millions of pixels long. */
function clipLine(points: readonly Vec2[], box: Rect): Vec2[][] {
  const parts: Vec2[][] = [];
  let isJoined = false;
  for (let index = 1; index < points.length; index++) {
    const [[ax, ay], [bx, by]] = [points[index - 1]!, points[index]!];
    const [enterX, leaveX] = sharesWithin(ax, bx, box.x, box.width);
    const [enterY, leaveY] = sharesWithin(ay, by, box.y, box.height);
    const [enter, leave] = [Math.max(0, enterX, enterY), Math.min(1, leaveX, leaveY)];
    const at = (share: number): Vec2 => [ax + (bx - ax) * share, ay + (by - ay) * share];
    if (enter < leave) {
      if (isJoined) parts.at(-1)!.push(at(leave));
      else parts.push([at(enter), at(leave)]);
    }
    isJoined = enter < leave && leave === 1;
  }
  return parts;
}

/** Between which shares of the way from `a` to `b` a coordinate lies in a range. */
function sharesWithin(a: number, b: number, start: number, length: number): Vec2 {
  if (a === b) return a >= start && a <= start + length ? [0, 1] : [1, 0];
  const [first, second] = [(start - a) / (b - a), (start + length - a) / (b - a)];
  return first < second ? [first, second] : [second, first];
}
