import {
  type Collider,
  carriedTransform,
  checkLimit,
  type LevelData,
  modelTransform,
  moverPose,
  type Placed,
  type Player,
  placeCorners,
  placedIn,
  type Role,
  readCollider,
  type SpatialArea,
  type SpatialEntity,
  type Transform,
} from '@levelport/core';
import { playerOf } from '../../../render/player.js';
import { isSky, makePart, type Part } from '../../../render/raster/scene.js';
import { liftOffsets } from '../lifts.js';

/** What a triangle is the face of, as bits. A solid that is not `VOLUME` is a sheet. */
export const SOLID = 1;
/** Doors, lifts and platforms: they can be stood on, and are never in the way for long. */
export const MOVER = 2;
export const LIQUID = 4;
export const HAZARD = 8;
export const SKY = 16;
export const VOLUME = 32;

export interface Obstacle {
  matter: number;
  /** Nine numbers a triangle, in the area's coordinates. */
  corners: Float32Array;
}

/** These give way even where the level does not say how. A solid trigger is a button. */
const MOVING_ROLES: readonly Role[] = ['door', 'mover', 'trigger'];

/** A crate is as solid as a wall. What walks off or is picked up is not there for the survey. */
function solidOf(entity: SpatialEntity | undefined): number {
  if (entity?.role === 'actor' || entity?.role === 'item') return 0;
  return entity && (entity.motion || MOVING_ROLES.includes(entity.role)) ? MOVER : SOLID;
}

function matterOf({ piece: { kind, closed }, entity }: Placed<Collider>): number {
  const solid = solidOf(entity);
  const matter = { solid, clip: solid, liquid: LIQUID, hazard: HAZARD, trigger: 0 }[kind];
  return matter && matter | (closed ? VOLUME : 0);
}

/** A lift is a floor at each of its stops. */
function placesOf({ entity, model, transform }: Placed<Collider>, player: Player): Transform[] {
  const offsets = entity ? liftOffsets(entity, player) : [];
  if (offsets.length === 0) return [transform];
  const place = model ? modelTransform : carriedTransform;
  return offsets.map((offset) => place(entity!, { ...moverPose(entity!.motion), offset }));
}

function cornersOf({ positions, indices }: Part): Float32Array {
  const corners = new Float32Array(indices.length * 3);
  for (let at = 0; at < corners.length; at++) {
    corners[at] = positions[indices[(at / 3) | 0]! * 3 + (at % 3)]!;
  }
  return corners;
}

/** The area's colliders and its sky. Where the world has no solid one, what is drawn stands in. */
export async function loadObstacles(
  area: SpatialArea,
  parts: readonly Part[],
  { level, blobs }: LevelData,
): Promise<Obstacle[]> {
  const obstacles: Obstacle[] = [];
  let [triangles, hasSolids] = [0, false];
  for (const placed of placedIn(area, 'colliders', level.models)) {
    const matter = matterOf(placed);
    if (!matter) continue;
    const corners = await readCollider(blobs, placed.piece);
    hasSolids ||= (matter & SOLID) > 0 && !placed.entity && corners.length > 0;
    for (const transform of placesOf(placed, playerOf(area))) {
      triangles += corners.length / 9;
      checkLimit('triangles', triangles, { area: area.id });
      obstacles.push({ matter, corners: placeCorners(corners, transform) });
    }
  }
  const entities = new Map<unknown, SpatialEntity>(area.entities.map((each) => [each.id, each]));
  for (const part of parts) {
    const isSolid = !hasSolids && ['opaque', 'mask'].includes(part.material.blend);
    const matter = isSky(part) ? SKY : isSolid && solidOf(entities.get(part.entity));
    if (matter) obstacles.push({ matter, corners: cornersOf(part) });
  }
  return obstacles;
}

/** Obstacles of one matter as something to draw. */
export function partsOf(obstacles: readonly Obstacle[], wanted: number): Part[] {
  return obstacles
    .filter(({ matter }) => matter & wanted)
    .map(({ corners: positions }) => {
      const indices = Uint32Array.from(new Uint32Array(positions.length / 3).keys());
      return makePart({ positions, indices });
    });
}
