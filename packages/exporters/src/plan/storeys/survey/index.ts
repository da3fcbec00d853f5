import { expand, type Player, type Rect, type SpatialEntity } from '@levelport/core';
import type { Room } from '../room.js';
import { SoundedFloors } from './find-floors.js';
import type { Floors } from './floors.js';
import { type Lattice, latticeOver } from './lattice.js';
import { findMounds, type Mound } from './mounds.js';
import type { Obstacle } from './obstacles.js';
import { dropRoofs, dropStrays } from './prune.js';
import { findReach, type Reach } from './reach.js';
import { type Layout, takeSoundings } from './soundings.js';
import { Walk } from './walk.js';

const SOUNDINGS_PER_CELL = 14;

/** Where a player can go. */
export interface Survey extends Pick<Reach, 'landings'> {
  lattice: Lattice;
  player: Player;
  /** Cell by cell. */
  reached: Floors;
  mounds: Mound[];
  /** Around the floors that are safe to be on, in the area's coordinates. */
  bounds: Rect;
  /** How many small rooms were left out for lying far from the rest. */
  strayRooms: number;
}

/**
 * @param mostCells Cells grow until the level fits in this many, which bounds time and memory.
 * @param room Nothing that is returned lies in it.
 */
export function surveyFloors(
  obstacles: readonly Obstacle[],
  entities: readonly SpatialEntity[],
  player: Player,
  mostCells: number,
  room: Room,
): Survey {
  const surveyOn = (layout: Layout) => {
    const { lattice } = layout;
    const soundings = takeSoundings(obstacles, layout, player, room);
    const floors = new SoundedFloors(soundings, player, room);
    const walk = new Walk(floors, soundings.walls, room);
    const { regions, visited, landings } = findReach(walk, entities);
    const strayRooms = dropStrays(walk, regions);
    dropRoofs(walk, visited);
    const kept = walk.listReached();
    const safe = floors.safeOf(kept);
    const bounds = floors.boundsOf(safe.length > 0 ? safe : kept);
    return { lattice, floors, kept, landings, bounds, strayRooms };
  };
  const finish = ({ floors, kept, ...found }: ReturnType<typeof surveyOn>): Survey => {
    const reached = floors.only(kept);
    return { ...found, player, reached, mounds: findMounds(floors, reached) };
  };
  const whole = extentOf(obstacles);
  const first = surveyOn(layoutFor(obstacles, whole, player, mostCells));
  if (first.kept.length === 0) return finish({ ...first, bounds: whole });
  // A small level in a vast sky gets a second, closer look.
  const closer = layoutFor(
    obstacles,
    expand(first.bounds, 8 * first.lattice.side),
    player,
    mostCells,
  );
  const second = closer.lattice.side < first.lattice.side ? surveyOn(closer) : first;
  return finish(second.kept.length > 0 ? second : first);
}

function extentOf(obstacles: readonly Obstacle[]): Rect {
  const box = Float64Array.of(Infinity, -Infinity, Infinity, -Infinity);
  for (const { corners } of obstacles) widen(box, corners);
  const [west = 0, east = 0, south = 0, north = 0] = box;
  const extent = { x: west, y: south, width: east - west, height: north - south };
  return Number.isFinite(extent.width + extent.height)
    ? extent
    : { x: 0, y: 0, width: 0, height: 0 };
}

/** @param box The least and greatest x, then the same of y. */
function widen(box: Float64Array, corners: Float32Array): void {
  for (let at = 0; at < corners.length; at += 3) {
    if (corners[at]! < box[0]!) box[0] = corners[at]!;
    if (corners[at]! > box[1]!) box[1] = corners[at]!;
    if (corners[at + 1]! < box[2]!) box[2] = corners[at + 1]!;
    if (corners[at + 1]! > box[3]!) box[3] = corners[at + 1]!;
  }
}

/** Cells are a power of two in size, to line up with the walls, and about the player's radius. */
function layoutFor(
  obstacles: readonly Obstacle[],
  bounds: Rect,
  { radius }: Player,
  mostCells: number,
): Layout {
  const sums = new Float64Array(2);
  for (const { corners } of obstacles) addSizes(sums, corners, bounds.width, bounds.height);
  const [area = 0, length = 0] = sums;
  for (let side = 2 ** Math.round(Math.log2(radius)); ; side *= 2) {
    const lattice = latticeOver(bounds, side);
    const soundings = (area / side + length) / side;
    const cells = lattice.columns * lattice.rows;
    if (!(Math.max(cells, soundings / SOUNDINGS_PER_CELL) <= mostCells)) continue;
    const crossingCount = Math.ceil((1.05 * area) / side / side);
    return { lattice, crossingCount, wallCount: Math.ceil(length / side) };
  }
}

/** Adds the triangles' areas and their lengths from above, each as far as it fits a box. */
function addSizes(sums: Float64Array, corners: Float32Array, width: number, height: number): void {
  const { abs, max, min } = Math;
  for (let at = 0; at < corners.length; at += 9) {
    const bx = corners[at + 3]! - corners[at]!;
    const by = corners[at + 4]! - corners[at + 1]!;
    const cx = corners[at + 6]! - corners[at]!;
    const cy = corners[at + 7]! - corners[at + 1]!;
    sums[0]! += min(abs(bx * cy - by * cx) / 2, width * height) || 0;
    sums[1]! += min(max(abs(bx), abs(cx), abs(by), abs(cy)), width + height) || 0;
  }
}
