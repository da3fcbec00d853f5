import { addColliderBuffer, type Blobs, type Collider, sumOf, type Vec3 } from '@levelport/core';
import { WATER } from '../records/cell.js';
import type { World } from '../records/world.js';
import { toArea } from './axes.js';
import { SKY_TEXTURE, type Surface } from './surface.js';
import { cornersOf } from './world-surfaces.js';

function triangulate(polygons: Vec3[][]): Float32Array {
  const triangles = new Float32Array(9 * sumOf(polygons, ({ length }) => length - 2));
  let at = 0;
  for (const corners of polygons.map((polygon) => polygon.map(toArea))) {
    for (let last = 2; last < corners.length; last++, at += 9) {
      triangles.set(corners[0]!, at);
      triangles.set(corners[last - 1]!, at + 3);
      triangles.set(corners[last]!, at + 6);
    }
  }
  return triangles;
}

/** The engine collides with what it draws. The sky stops a player too, unseen. */
export function buildColliders(
  surfaces: Surface[],
  world: World | undefined,
  blobs: Blobs,
): Collider[] {
  const sheets = (wanted: (surface: Surface) => boolean) =>
    surfaces.filter(wanted).map(({ corners }) => corners);
  const collider = (kind: Collider['kind'], closed: boolean, polygons: Vec3[][]): Collider[] => {
    if (polygons.length === 0) return [];
    return [{ kind, closed, buffer: addColliderBuffer(blobs, kind, () => triangulate(polygons)) }];
  };
  const solid = sheets(({ water, texture }) => !water && texture !== SKY_TEXTURE);
  const sky = sheets(({ water, texture }) => !water && texture === SKY_TEXTURE);
  // A cell's loops, clockwise from inside, are counter-clockwise from outside.
  const liquid = world
    ? world.cells
        .filter(({ medium }) => medium === WATER)
        .flatMap((cell) => cell.polygons.map((polygon) => cornersOf(cell, polygon)))
        .filter((corners) => corners !== undefined)
    : sheets(({ water }) => water === 'from air');
  return [
    ...collider('solid', false, solid),
    ...collider('clip', false, sky),
    ...collider('liquid', world !== undefined, liquid),
  ];
}
