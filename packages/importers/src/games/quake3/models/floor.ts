// Where an item comes to rest. The game lets its box fall onto whatever is solid.
import {
  add,
  boxOfPoints,
  type LevelData,
  readCollider,
  type SpatialArea,
  type SpatialEntity,
  scale,
  subtract,
  type Vec3,
} from '@levelport/core';
import type { Brush, Geometry, Surface } from '../bsp/records.js';
import { sheetCorners } from '../level/colliders.js';
import type { PlacedModel } from '../level/placement.js';
import { originOf } from '../play/keys.js';

/** Half the side of an item's box. */
export const REACH = 15;
const LONGEST_FALL = 4096;

interface Solid {
  /** The box of the points from which an item can meet it, seen from above. */
  west: number;
  east: number;
  south: number;
  north: number;
  /** How far the item falls until it does. 0 if it starts inside. */
  fallFrom(point: Vec3): number;
}

function solidOf(min: number[], max: number[], shift: Vec3, fall: Solid['fallFrom']): Solid {
  return {
    west: min[0]! + shift[0] - REACH,
    east: max[0]! + shift[0] + REACH,
    south: min[1]! + shift[1] - REACH,
    north: max[1]! + shift[1] + REACH,
    fallFrom: (point) => fall(subtract(point, shift)),
  };
}

/** Each side is moved out by the item's box, which leaves a point to follow. */
function fallOntoBrush([x, y, z]: Vec3, { sides }: Brush, { planes, brushSides }: Geometry) {
  let [enter, leave] = [0, Infinity];
  for (let side = sides[0]; side < sides[0] + sides[1]; side++) {
    const at = brushSides[side]! * 4;
    const [a, b, c] = [planes[at]!, planes[at + 1]!, planes[at + 2]!];
    const margin = REACH * (Math.abs(a) + Math.abs(b) + Math.abs(c));
    const gap = a * x + b * y + c * z - planes[at + 3]! - margin;
    if (c > 0) enter = Math.max(enter, gap / c);
    else if (c < 0) leave = Math.min(leave, gap / c);
    else if (gap >= 0) return Infinity;
  }
  return enter < leave ? enter : Infinity;
}

/** A brush's first six sides are its box: -X, +X, -Y and so on. */
function brushSolid(brush: Brush, shift: Vec3, geometry: Geometry): Solid {
  const { planes, brushSides } = geometry;
  const reach = (side: number) => planes[brushSides[brush.sides[0] + side]! * 4 + 3]!;
  return solidOf([-reach(0), -reach(2)], [reach(1), reach(3)], shift, (point) =>
    fallOntoBrush(point, brush, geometry),
  );
}

/** The part of a polygon that lies within an item's reach of `centre`, on one side along an axis. */
function cutBeyond(polygon: readonly Vec3[], centre: Vec3, axis: 0 | 1, sign: 1 | -1): Vec3[] {
  const kept: Vec3[] = [];
  for (const [index, here] of polygon.entries()) {
    const next = polygon[(index + 1) % polygon.length]!;
    const from = sign * (here[axis] - centre[axis]) - REACH;
    const to = sign * (next[axis] - centre[axis]) - REACH;
    if (from < 0) kept.push(here);
    if (from < 0 !== to < 0) kept.push(add(here, scale(subtract(next, here), from / (from - to))));
  }
  return kept;
}

/** The part of a polygon that lies under or over the item. */
function cutToColumn(polygon: Vec3[], centre: Vec3): Vec3[] {
  const strip = cutBeyond(cutBeyond(polygon, centre, 0, 1), centre, 0, -1);
  return cutBeyond(cutBeyond(strip, centre, 1, 1), centre, 1, -1);
}

/** The parts of triangles that lie under or over the item. */
function* piecesInColumn(point: Vec3, corners: Float32Array): Generator<Vec3[]> {
  const isAside = (at: number, middle: number) =>
    Math.min(corners[at]!, corners[at + 3]!, corners[at + 6]!) > middle + REACH ||
    Math.max(corners[at]!, corners[at + 3]!, corners[at + 6]!) < middle - REACH;
  for (let at = 0; at < corners.length; at += 9) {
    if (isAside(at, point[0]) || isAside(at + 1, point[1])) continue;
    const triangle = [0, 3, 6].map(
      (from) => [...corners.subarray(at + from, at + from + 3)] as Vec3,
    );
    yield cutToColumn(triangle, point);
  }
}

const heightsOf = (piece: Vec3[]) => piece.map((corner) => corner[2]);

function fallOntoTriangles(point: Vec3, corners: Float32Array): number {
  let fall = Infinity;
  for (const piece of piecesInColumn(point, corners)) {
    const top = Math.max(...heightsOf(piece));
    if (top <= point[2]) fall = Math.min(fall, Math.max(0, point[2] - REACH - top));
  }
  return fall;
}

/** As `fallOntoBrush`, for brushes that are known only by their faces. */
function fallOntoVolumes(point: Vec3, corners: Float32Array): number {
  let [fall, facingUp] = [Infinity, 0];
  for (const piece of piecesInColumn(point, corners)) {
    if (Math.min(...heightsOf(piece)) >= point[2] + REACH) continue;
    fall = Math.min(fall, point[2] - REACH - Math.max(...heightsOf(piece)));
    for (const [at, [x, y]] of piece.entries()) {
      const [nextX, nextY] = piece[(at + 1) % piece.length]!;
      facingUp += (x * nextY - nextX * y) / 2;
    }
  }
  // What lies wholly below shows as much of its top as of its bottom. What holds the item, only its bottom.
  return facingUp < -2 * REACH * REACH ? 0 : Math.max(0, fall);
}

/** A curve lies within the box of its control points. */
function patchSolid(patch: Surface, shift: Vec3, geometry: Geometry): Solid {
  const [first, count] = patch.vertices;
  const { min, max } = boxOfPoints(
    geometry.vertices.positions.subarray(first * 3, (first + count) * 3),
  );
  let corners: Float32Array | undefined;
  return solidOf(min, max, shift, (point) => {
    corners ??= sheetCorners([patch], geometry);
    return fallOntoTriangles(point, corners);
  });
}

const isMover = (entity: SpatialEntity) => /^func_/i.test(entity.class);

const restOf = ({ motion }: SpatialEntity): Vec3 =>
  (motion?.kind === 'travel' && motion.stops[0]?.offset) || [0, 0, 0];

/** The world, and its movers where they rest. */
function solidsOf({ entity, brushes, surfaces }: PlacedModel, geometry: Geometry): Solid[] {
  if (entity && !isMover(entity)) return [];
  const shift: Vec3 = entity ? add(originOf(entity), restOf(entity)) : [0, 0, 0];
  const isSolid = ({ shader }: Brush | Surface) => geometry.shaders[shader]!.flags.has('solid');
  const patches = surfaces.filter((surface) => surface.type === 'patch' && isSolid(surface));
  return [
    ...brushes.filter(isSolid).map((brush) => brushSolid(brush, shift, geometry)),
    ...patches.map((patch) => patchSolid(patch, shift, geometry)),
  ];
}

/** How far an item falls from each point. One that starts in a wall or over the void stays. */
export function fallsFrom(
  points: readonly Vec3[],
  brushModels: readonly PlacedModel[],
  geometry: Geometry,
): number[] {
  const solids = brushModels.flatMap((model) => solidsOf(model, geometry));
  return points.map((point) => fallOnto(solids, point));
}

/** The same solids from the colliders of a level, for want of its map. */
export async function solidsIn(
  { colliders, entities }: SpatialArea,
  part: 'world' | 'movers',
  blobs: LevelData['blobs'],
) {
  const solids: Solid[] = [];
  for (const collider of colliders.filter(({ kind }) => kind === 'solid')) {
    const owner = entities.find(({ id }) => id === collider.entity);
    if (part === 'world' ? owner : !owner || !isMover(owner)) continue;
    const shift: Vec3 = owner?.position ? add(owner.position, restOf(owner)) : [0, 0, 0];
    const corners = await readCollider(blobs, collider);
    const fall = collider.closed ? fallOntoVolumes : fallOntoTriangles;
    solids.push(
      solidOf([-Infinity, -Infinity], [Infinity, Infinity], shift, (point) => fall(point, corners)),
    );
  }
  return solids;
}

/** @param otherwise What a point over the void gives. */
export function fallOnto(solids: readonly Solid[], point: Vec3, otherwise = 0): number {
  const [x, y] = point;
  let fall = Infinity;
  for (const solid of solids) {
    if (x > solid.west && x < solid.east && y > solid.south && y < solid.north)
      fall = Math.min(fall, solid.fallFrom(point));
  }
  return fall <= LONGEST_FALL ? fall : otherwise;
}
