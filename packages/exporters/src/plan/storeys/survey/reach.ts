import type { Role, SpatialEntity, Vec3 } from '@levelport/core';
import type { Floor, Floors } from './floors.js';
import { cellAt } from './lattice.js';
import { Walk } from './walk.js';

/** What a player comes for. The floors beneath them are reached, if only by a ladder or a lift. */
const GOALS: readonly Role[] = ['item', 'actor', 'exit', 'waypoint'];

/** What tells that a room is in use, though it says little about a roof. */
const FURNISHINGS: readonly Role[] = ['door', 'region', 'prop'];

/** Floors that hang together. */
export interface Region {
  floors: Floor[];
  /** The player is known to get there, by starting or being sent there. */
  certain: boolean;
}

/** The floors that a player can reach. All others are roofs, ledges and scenery. */
export function findRegions(floors: Floors, entities: readonly SpatialEntity[]): Region[] {
  const { lattice } = floors.soundings;
  const walk = new Walk(floors);
  const placed = entities.filter(({ position, backdrop }) => position && !backdrop);
  const places = new Map(placed.map(({ id, position }) => [id, position!]));
  const placesOf = (roles: readonly Role[]) =>
    placed.filter(({ role }) => roles.includes(role)).map(({ position }) => position!);
  const floorUnder = ([x, y, z]: Vec3) => floors.under(cellAt(lattice, x, y), z);
  const visit = (place: Vec3) => {
    const floor = floorUnder(place);
    if (!floor) return;
    floor.visited = true;
    walk.from(floor, place[2]);
  };

  placesOf(['start']).forEach(visit);
  for (const { position, links } of placed) {
    for (const { type, entity, area, level } of links) {
      const target = entity !== undefined && !area && !level && places.get(entity);
      if (target && type === 'teleport') visit(target);
      if (target && type === 'launch') followArc(walk, floors, position!, target);
    }
  }
  const certain = walk.regions.length;
  placesOf(GOALS).forEach(visit);
  for (const place of placesOf(FURNISHINGS)) {
    const floor = floorUnder(place);
    if (floor?.roofed) walk.from(floor, floor.level);
  }
  if (walk.regions.length === 0) placesOf([...FURNISHINGS, 'marker', 'camera']).forEach(visit);
  if (walk.regions.length === 0) fromAnywhere(walk, floors);
  return walk.regions.map((found, index) => ({ floors: found, certain: index < certain }));
}

/** A launch points at the top of its arc. The player steers, and may come down anywhere after. */
function followArc(walk: Walk, floors: Floors, pad: Vec3, top: Vec3): void {
  const rise = Math.max(top[2] - pad[2], floors.player.height);
  for (let time = 1; time < 2.5; time += 1 / 16) {
    const along = (axis: 0 | 1) => pad[axis] + (top[axis] - pad[axis]) * time;
    const cell = cellAt(floors.soundings.lattice, along(0), along(1));
    const height = top[2] - rise * (time - 1) ** 2;
    const floor = floors.under(cell, height);
    if (!floor) return;
    floor.visited = true;
    walk.from(floor, height, true);
  }
}

/** With no entity to go by: every floor that has a roof, or else every floor. */
function fromAnywhere(walk: Walk, floors: Floors): void {
  const { columns, rows } = floors.soundings.lattice;
  for (const needsRoof of [true, false]) {
    for (let cell = 0; cell < columns * rows; cell++) {
      for (const floor of floors.at(cell)) {
        if (floor.kind === 'floor' && (floor.roofed || !needsRoof)) walk.from(floor, floor.level);
      }
    }
    if (walk.regions.length > 0) return;
  }
}
