import {
  add,
  clamp,
  formatColor,
  type ModelUse,
  magnitude,
  normalize,
  scale,
  tidyVector,
  type Vec3,
} from '@levelport/core';
import { cellAt } from '../../records/bsp-tree.js';
import type { Cell, Polygon } from '../../records/cell.js';
import { distanceTo } from '../../records/planes.js';
import type { World } from '../../records/world.js';
import { type TexelReader, texelReader } from '../lightmaps.js';
import { LIGHTMAP_STEP, SKY_TEXTURE } from '../surface.js';
import { mapCorners } from '../world-surfaces.js';

const MOST_CELLS = 12;
const MOST_POLYGONS = 96;
/** As bright as the walls of a level that was never lit. */
const UNLIT: Vec3 = [200, 200, 200];
/** In pitch darkness a shape can still be made out. */
const DIMMEST = 20;
/** From above and aslant, so that the sides of a box differ. */
const DIRECTION = tidyVector(normalize([-0.3, -0.5, 0.8]));
/** What hangs on a wall often has its middle in the wall. */
const NUDGES = [0, 1, -1, 3, -3].flatMap((feet): Vec3[] => [
  [0, 0, feet],
  [feet, 0, 0],
  [0, feet, 0],
]);

/** The texel of a polygon that is nearest to a point, and the square of its distance. */
function nearestTexel(cell: Cell, { drawn, loop, plane }: Polygon, point: Vec3, read: TexelReader) {
  const [anchor, surface] = [cell.vertices[loop[drawn?.anchor ?? 0]!], cell.planes[plane]];
  if (!drawn || !anchor || !surface || drawn.texture === SKY_TEXTURE) return undefined;
  const { base, width, height } = drawn.lightmap;
  if (width < 1 || height < 1) return undefined;
  const [s, t] = mapCorners([anchor, point], { ...drawn, anchor: 0 })[1]!;
  const [x, y] = [LIGHTMAP_STEP * s - base[0], LIGHTMAP_STEP * t - base[1]];
  const [column, row] = [clamp(Math.round(x), 0, width - 1), clamp(Math.round(y), 0, height - 1)];
  const color: Vec3 = [0, 0, 0];
  read(drawn.lightmap, column, row, color);
  const aside = (Math.hypot(x - column, y - row) * magnitude(drawn.uAxis)) / LIGHTMAP_STEP;
  return { color, distanceSquared: aside ** 2 + distanceTo(surface, point) ** 2 };
}

/** The mean of the lightmaps around a point, from 0 to 255. The nearest weigh most. */
function lightAround(world: World, point: Vec3): Vec3 | undefined {
  const { tree, cells } = world;
  const cellNear = (nudge: Vec3) => tree && cellAt(tree, cells, add(point, nudge));
  const nudge = NUDGES.find((step) => cellNear(step) !== undefined);
  if (!nudge) return undefined;
  const read = texelReader(world);
  const near = new Set([cellNear(nudge)!]);
  let [sum, weights, tried]: [Vec3, number, number] = [[0, 0, 0], 0, 0];
  for (const index of near) {
    for (const polygon of cells[index]?.polygons ?? []) {
      if (polygon.destination !== undefined) {
        if (near.size < MOST_CELLS) near.add(polygon.destination);
      } else if (tried++ < MOST_POLYGONS) {
        const texel = nearestTexel(cells[index]!, polygon, point, read);
        const weight = texel && 1 / (4 + texel.distanceSquared);
        if (weight) [sum, weights] = [add(sum, scale(texel.color, weight)), weights + weight];
      }
    }
  }
  return weights > 0 ? scale(sum, 1 / weights) : undefined;
}

/**
 * @param world Absent where the level has no light of its own.
 * @param glow The light that an object adds to itself, from 0 to 1.
 */
export function lightAt(world: World | undefined, point: Vec3, glow: number): ModelUse['light'] {
  const around = world ? (lightAround(world, point) ?? [0, 0, 0]) : UNLIT;
  const share = (part: number) =>
    formatColor(...(around.map((value) => part * clamp(value + 255 * glow, DIMMEST, 255)) as Vec3));
  return { ambient: share(0.8), directed: share(0.45), direction: DIRECTION };
}
