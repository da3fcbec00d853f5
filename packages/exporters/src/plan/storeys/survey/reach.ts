import type { Role, SpatialEntity, Vec3 } from '@levelport/core';
import type { Floor, Floors } from './floors.js';
import { cellAt } from './lattice.js';
import { descentOf, landingOf } from './launches.js';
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

export interface Reach {
  regions: Region[];
  /** By the id of what launches a player, where they come down. */
  landings: Map<string, Vec3 | undefined>;
}

/** The floors that a player can reach. All others are roofs, ledges and scenery. */
export function findReach(floors: Floors, entities: readonly SpatialEntity[]): Reach {
  const { lattice } = floors.soundings;
  const walk = new Walk(floors);
  const placed = entities.filter(({ position, backdrop }) => position && !backdrop);
  const places = new Map(placed.map(({ id, position }) => [id, position!]));
  const placesOf = (roles: readonly Role[]) =>
    placed.filter(({ role }) => roles.includes(role)).map(({ position }) => position!);
  const floorUnder = ([x, y, z]: Vec3) => floors.under(cellAt(lattice, x, y), z);
  const arrive = (place: Vec3, airborne: boolean) => {
    const floor = floorUnder(place);
    if (!floor) return;
    floor.visited = true;
    walk.from(floor, place[2], airborne);
  };
  const visit = (place: Vec3) => arrive(place, false);

  const landings: Reach['landings'] = new Map();
  placesOf(['start']).forEach(visit);
  for (const { id, position, links } of placed) {
    for (const { type, entity, area, level } of links) {
      const target = entity !== undefined && !area && !level && places.get(entity);
      // A teleporter throws its player forward, which may be over a pit.
      if (target && type === 'teleport') arrive(target, true);
      if (!target || type !== 'launch') continue;
      const descent = descentOf(floors, position!, target);
      landings.set(id, landingOf(descent));
      // A player in the air can steer, and so come down beside the arc as well.
      for (const { over, point } of descent) {
        over.visited = true;
        walk.from(over, point[2], true);
      }
    }
  }
  const certain = walk.regions.length;
  placesOf(GOALS).forEach(visit);
  const teleporters = placed.filter(({ links }) => links.some(({ type }) => type === 'teleport'));
  for (const place of [...placesOf(FURNISHINGS), ...teleporters.map(({ position }) => position!)]) {
    const floor = floorUnder(place);
    if (floor?.roofed) walk.from(floor, floor.level);
  }
  if (walk.regions.length === 0) placesOf([...FURNISHINGS, 'marker', 'camera']).forEach(visit);
  if (certain === 0) fromAnywhere(walk, floors);
  const regions = walk.regions.map((found, index) => ({ floors: found, certain: index < certain }));
  return { regions, landings };
}

/** With no start to go by: every floor inside the level, or failing that every floor. */
function fromAnywhere(walk: Walk, floors: Floors): void {
  const { columns, rows } = floors.soundings.lattice;
  for (const needsCeiling of [true, false]) {
    for (let cell = 0; cell < columns * rows; cell++) {
      for (const floor of floors.at(cell)) {
        if (floor.kind === 'floor' && (floor.ceiling < Infinity || !needsCeiling))
          walk.from(floor, floor.level);
      }
    }
    if (walk.regions.length > 0) return;
  }
}
