import {
  expand,
  overlaps,
  type Player,
  type Rect,
  type SpatialEntity,
  unionOf,
} from '@levelport/core';
import { type Floor, Floors } from './floors.js';
import { boundsOfCells, type Lattice, latticeOver } from './lattice.js';
import { findMounds, type Mound } from './mounds.js';
import type { Obstacle } from './obstacles.js';
import { findReach, type Reach, type Region } from './reach.js';
import { findRoofs } from './roofs.js';
import { takeSoundings } from './soundings.js';

const SOUNDINGS_PER_CELL = 14;

/** Where a player can go. */
export interface Survey extends Pick<Reach, 'landings'> {
  lattice: Lattice;
  player: Player;
  /** Cell by cell, and lowest first. */
  reached: Floor[];
  mounds: Mound[];
  /** Around the floors that are safe to be on, in the area's coordinates. */
  bounds: Rect;
  /** How many small rooms were left out for lying far from the rest. */
  strayRooms: number;
}

export const isSafe = ({ kind }: Floor): boolean => kind === 'floor' || kind === 'liquid';

/** @param mostCells Cells grow until the level fits in this many, which bounds time and memory. */
export function surveyFloors(
  obstacles: readonly Obstacle[],
  entities: readonly SpatialEntity[],
  player: Player,
  mostCells: number,
): Survey {
  const surveyOn = (lattice: Lattice): Survey => {
    const floors = new Floors(takeSoundings(obstacles, lattice, player), player);
    const { regions, landings } = findReach(floors, entities);
    const strays = findStrays(regions, lattice, player);
    for (const stray of strays.flat()) stray.reached = false;
    for (const roof of findRoofs(floors.reached(), lattice, player)) roof.reached = false;
    const reached = floors.reached();
    const safe = reached.filter(isSafe);
    const bounds = boundsOfCells(lattice, safe.length > 0 ? safe : reached);
    return {
      lattice,
      player,
      reached,
      landings,
      mounds: findMounds(floors, reached),
      bounds,
      strayRooms: strays.length,
    };
  };
  const whole = extentOf(obstacles);
  const first = surveyOn(latticeFor(obstacles, whole, player, mostCells));
  if (first.reached.length === 0) return { ...first, bounds: whole };
  // A small level in a vast sky gets a second, closer look.
  const closer = latticeFor(
    obstacles,
    expand(first.bounds, 8 * first.lattice.side),
    player,
    mostCells,
  );
  const second = closer.side < first.lattice.side ? surveyOn(closer) : first;
  return second.reached.length > 0 ? second : first;
}

function extentOf(obstacles: readonly Obstacle[]): Rect {
  let [west, east, south, north] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { corners } of obstacles) {
    for (let at = 0; at < corners.length; at += 3) {
      const x = corners[at]!;
      const y = corners[at + 1]!;
      if (x < west) west = x;
      if (x > east) east = x;
      if (y < south) south = y;
      if (y > north) north = y;
    }
  }
  const extent = { x: west, y: south, width: east - west, height: north - south };
  return Number.isFinite(extent.width + extent.height)
    ? extent
    : { x: 0, y: 0, width: 0, height: 0 };
}

/** Cells are a power of two in size, to line up with the walls, and about the player's radius. */
function latticeFor(
  obstacles: readonly Obstacle[],
  bounds: Rect,
  { radius }: Player,
  mostCells: number,
): Lattice {
  const { abs, max, min } = Math;
  let area = 0;
  let length = 0;
  for (const { corners } of obstacles) {
    for (let at = 0; at < corners.length; at += 9) {
      const bx = corners[at + 3]! - corners[at]!;
      const by = corners[at + 4]! - corners[at + 1]!;
      const cx = corners[at + 6]! - corners[at]!;
      const cy = corners[at + 7]! - corners[at + 1]!;
      area += min(abs(bx * cy - by * cx) / 2, bounds.width * bounds.height) || 0;
      length += min(max(abs(bx), abs(cx), abs(by), abs(cy)), bounds.width + bounds.height) || 0;
    }
  }
  for (let side = 2 ** Math.round(Math.log2(radius)); ; side *= 2) {
    const lattice = latticeOver(bounds, side);
    const soundings = (area / side + length) / side;
    if (max(lattice.columns * lattice.rows, soundings / SOUNDINGS_PER_CELL) <= mostCells)
      return lattice;
  }
}

/** The small rooms far from everything else, where levels keep their machinery. */
function findStrays(regions: Region[], lattice: Lattice, player: Player): Floor[][] {
  const sized = regions.map((region) => {
    const safe = region.floors.filter(isSafe);
    return { ...region, size: safe.length, bounds: boundsOfCells(lattice, safe) };
  });
  const largest = sized.reduce((most, { size }) => Math.max(most, size), 0);
  const main = sized.filter(
    ({ certain, size }) => size > 0 && size >= largest / (certain ? 40 : 6),
  );
  const near = expand(unionOf(main.map(({ bounds }) => bounds)), 4 * player.height);
  return sized
    .filter(({ size, bounds }) => size > 0 && !overlaps(bounds, near))
    .map(({ floors }) => floors);
}
