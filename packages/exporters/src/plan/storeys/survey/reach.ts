import { add, type Role, type SpatialEntity, type Vec3 } from '@levelport/core';
import { decksOf } from '../lifts.js';
import { descentOf, landingOf, topOfArc } from './flights.js';
import { Kind } from './floors.js';
import type { Walk } from './walk.js';

/** What a player comes for. The floors beneath them are reached, if only by a ladder or a rope. */
const GOALS: readonly Role[] = ['item', 'actor', 'exit', 'waypoint'];

/** What tells that a room is in use, though it says little about a roof. */
const FURNISHINGS: readonly Role[] = ['door', 'region', 'prop'];

/** Floors that hang together. */
export interface Region {
  floors: Int32Array;
  /** The player is known to get there, by starting or being sent there. */
  certain: boolean;
}

export interface Reach {
  regions: Region[];
  /** The floors on which the player starts or arrives, or to which they come for something. */
  visited: number[];
  /** By the id of what launches a player, where they come down. */
  landings: Map<string, Vec3 | undefined>;
}

/** The floors that a player can reach. All others are roofs, ledges and scenery. */
export function findReach(walk: Walk, entities: readonly SpatialEntity[]): Reach {
  const { floors } = walk;
  const placed = entities.filter(({ position, backdrop }) => position && !backdrop);
  const places = new Map(placed.map(({ id, position }) => [id, position!]));
  const placesOf = (roles: readonly Role[]) =>
    placed.filter(({ role }) => roles.includes(role)).map(({ position }) => position!);
  const visited: number[] = [];
  const arrive = (place: Vec3, airborne: boolean) => {
    const floor = floors.under(place);
    if (floor === undefined) return;
    visited.push(floor);
    walk.from(floor, place[2], airborne);
  };
  const visit = (place: Vec3) => arrive(place, false);

  const landings: Reach['landings'] = new Map();
  placesOf(['start']).forEach(visit);
  const fly = (pad: Vec3, top: Vec3) => {
    const descent = descentOf(floors, pad, top);
    // A player in the air can steer, and so come down beside the arc as well.
    for (const { over, point } of descent) {
      visited.push(over);
      walk.from(over, point[2], true);
    }
    return landingOf(walk, pad, top, descent);
  };
  for (const pad of placed) {
    for (const { type, entity, area, level } of pad.links) {
      const target = entity !== undefined && !area && !level && places.get(entity);
      // A teleporter throws its player forward, which may be over a pit.
      if (target && type === 'teleport') arrive(target, true);
      if (target && type === 'launch') landings.set(pad.id, fly(pad.position!, target));
    }
    const top = !landings.has(pad.id) && topOfArc(pad, floors.player);
    if (top) landings.set(pad.id, fly(pad.position!, top));
  }
  const lifts = placed
    .map((entity) => decksOf(entity, floors.player).flatMap((deck) => floors.under(deck) ?? []))
    .filter((stops) => stops.length > 1);
  rideLifts(walk, lifts, visited);
  const certain = walk.regions.length;
  placesOf(GOALS).forEach(visit);
  const teleporters = placed.filter(({ links }) => links.some(({ type }) => type === 'teleport'));
  // Furniture leaves no floor where it stands, but its top leads to the floor around it.
  const tops = placed.flatMap(({ role, model, position, halfExtents }) =>
    role === 'prop' && model && halfExtents ? [add(position!, [0, 0, halfExtents[2]])] : [],
  );
  for (const place of [
    ...placesOf(FURNISHINGS),
    ...tops,
    ...teleporters.map(({ position }) => position!),
  ]) {
    const floor = floors.under(place);
    if (floor !== undefined && floors.roofed[floor]) walk.from(floor, floors.level[floor]!);
  }
  rideLifts(walk, lifts, visited);
  if (walk.regions.length === 0) placesOf([...FURNISHINGS, 'marker', 'camera']).forEach(visit);
  if (certain === 0) fromAnywhere(walk);
  const regions = walk.regions.map((found, index) => ({ floors: found, certain: index < certain }));
  return { regions, visited, landings };
}

/** Takes each lift that a player gets to, and those that it leads to. A lift is the floors of its stops. */
function rideLifts(walk: Walk, lifts: readonly number[][], visited: number[]): void {
  const isReached = (floor: number) => walk.reached[floor] === 1;
  for (let waiting = lifts, taken = lifts; taken.length > 0; ) {
    taken = waiting.filter((stops) => stops.some(isReached));
    waiting = waiting.filter((stops) => !stops.some(isReached));
    for (const floor of taken.flat()) {
      visited.push(floor);
      walk.from(floor, walk.floors.level[floor]!);
    }
  }
}

/** With no start to go by: every floor inside the level, or failing that every floor. */
function fromAnywhere(walk: Walk): void {
  const { end, kind, ceiling, level } = walk.floors;
  for (const needsCeiling of [true, false]) {
    for (let cell = 0; cell < end.length; cell++) {
      for (let floor = walk.floors.open(cell); floor < end[cell]!; floor++) {
        const isInside = ceiling[floor]! < Infinity || !needsCeiling;
        if (kind[floor] === Kind.floor && isInside) walk.from(floor, level[floor]!);
      }
    }
    if (walk.regions.length > 0) return;
  }
}
