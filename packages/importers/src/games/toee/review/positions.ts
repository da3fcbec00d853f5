import { type FlatEntity, isExactlySame, type Properties, type Vec2 } from '@levelport/core';
import { gameFacts, isNumbers, listIn, setGameFact } from '../../../shared/game-facts.js';
import type { Position } from '../coordinates.js';
import type { Frame } from '../level/frame.js';
import { OBJECT_TYPES } from '../records/object.js';

/** In pixels. Positions are rounded on their way to the level and back. */
const SAME_PLACE = 0.05;
const GAME_CLASSES = [...OBJECT_TYPES, 'light', 'start', 'jump_point', 'path_node', 'tile_script'];

/** An entity on the map, in the game's terms. */
export interface Placed extends Position {
  entity: FlatEntity;
  facts: Partial<Properties>;
  waypoints: Position[];
}

export const isPosition = (value: unknown): value is Position & Properties =>
  isNumbers(Object(value).tile, 2) && isNumbers(Object(value).offset, 2);

/** Makes each entity's `tile`, `offset` and `waypoints` say where its position and path are now. */
export function settlePositions(entities: readonly FlatEntity[], frame: Frame) {
  const liesAt = (stored: unknown, pixel: Vec2): stored is Position =>
    isPosition(stored) &&
    frame.pixelOf(stored).every((value, axis) => Math.abs(value - pixel[axis]!) < SAME_PLACE);

  /** A waypoint keeps its delay and the like, unless it is new. */
  const waypointsAlong = (points: readonly Vec2[], stored: unknown[]): Position[] => {
    const keyOf = (pixel: Vec2) => String(pixel.map(Math.round));
    const byPlace = new Map(stored.filter(isPosition).map((at) => [keyOf(frame.pixelOf(at)), at]));
    return points.map((point, index) => {
      const kept = [stored[index], byPlace.get(keyOf(point))].find((at) => liesAt(at, point));
      const before = points.length === stored.length ? Object(stored[index]) : {};
      return kept ?? { ...before, ...frame.positionAt(point) };
    });
  };

  const moved = new Set<string>();
  const placed = entities.flatMap((entity): Placed | [] => {
    const { position, path } = entity;
    if (!position) return [];
    const facts = gameFacts(entity);
    const { tile, offset } = liesAt(facts, position) ? facts : frame.positionAt(position);
    const stored = listIn(facts.waypoints);
    const waypoints = waypointsAlong(path?.points ?? [], stored);
    // What a user has added for ends of their own stays as it is.
    if (!isPosition(facts) && !GAME_CLASSES.includes(entity.class)) {
      return { entity, facts, tile, offset, waypoints: [] };
    }
    const now = { tile, offset, waypoints: waypoints.length > 0 ? waypoints : undefined };
    for (const [name, value] of Object.entries(now)) {
      if (isExactlySame(value, facts[name])) continue;
      setGameFact(entity, name, value);
      moved.add(entity.id);
    }
    return { entity, facts, tile, offset, waypoints };
  });
  return { placed, moved: [...moved] };
}
