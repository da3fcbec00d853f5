import {
  add,
  type Box,
  middleOf,
  type Place,
  type Quaternion,
  rotate,
  rotationFromAngles,
  type SpatialEntity,
  scale,
  subtract,
  tidyVector,
  type Vec3,
} from '@levelport/core';
import type { SoundModel } from '../bsp/check-geometry.js';
import type { Faults } from '../bsp/faults.js';
import { isCoordinate, type Model } from '../bsp/records.js';
import { anglesOf, kindOf } from '../play/keys.js';

export interface PlacedModel extends SoundModel {
  /** Absent for the world. */
  entity?: SpatialEntity;
  /** From stored positions to ones relative to the entity. */
  shift: Vec3;
  /** About the entity's position, after the shift. */
  turn?: Quaternion;
  /** As stored. Absent where that is nonsense. */
  box?: Box;
}

/** A pivot lies in its model, or this near. */
const PIVOT_REACH = 16;
const TURNS_OR_RIDES = /rotat|train|^script_/;

/** A copy of points that lie end to end, each changed. */
export function mapPoints(points: Float32Array, change: (point: Vec3) => Vec3): Float32Array {
  const changed = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    changed.set(change([points[at]!, points[at + 1]!, points[at + 2]!]), at);
  }
  return changed;
}

export const turnPoints = (points: Float32Array, turn?: Quaternion) =>
  turn ? mapPoints(points, (point) => rotate(turn, point)) : points;

function boxOf(model: Model | undefined): Box | undefined {
  if (!model) return undefined;
  const { min, max } = model;
  const isSound =
    [...min, ...max].every(isCoordinate) && min.every((low, axis) => low <= max[axis]!);
  return isSound ? { min, max } : undefined;
}

/** Of all brush models, only a pendulum hangs as its angles say. */
function turnOf(entity: SpatialEntity): Quaternion | undefined {
  const [pitch, yaw, roll] = anglesOf(entity);
  const isTurned = kindOf(entity) === 'func_pendulum' && (pitch || yaw || roll);
  return isTurned ? rotationFromAngles(yaw, pitch, roll) : undefined;
}

/**
 * A model built round a pivot is stored relative to its entity's `origin`, which stays its position.
 * Any other is stored in place, or an `origin` shifts it from there. Its entity is put at its centre,
 * where a map can mark it.
 * @returns The shift from stored positions to ones relative to the entity.
 */
function place(entity: SpatialEntity, box: Box | undefined): Vec3 {
  const centre = box ? tidyVector(middleOf(box)) : ([0, 0, 0] as Vec3);
  const origin = entity.position ?? [0, 0, 0];
  const isAside = box?.min.some((low, axis) => low > PIVOT_REACH || box.max[axis]! < -PIVOT_REACH);
  const isShifted = isAside && !TURNS_OR_RIDES.test(kindOf(entity));
  const hasPivot = (origin.some(Boolean) && !isShifted) || kindOf(entity) === 'func_pendulum';
  entity.position = hasPivot ? origin : tidyVector(add(origin, centre));
  const isCentred = !hasPivot || centre.every((offset) => Math.abs(offset) <= 1);
  if (box && isCentred && !turnOf(entity))
    entity.halfExtents = tidyVector(scale(subtract(box.max, box.min), 0.5));
  return hasPivot ? [0, 0, 0] : scale(centre, -1);
}

const modelNumberOf = ({ properties: { model } }: SpatialEntity) =>
  typeof model === 'string' && /^\*\d+$/.test(model) ? Number(model.slice(1)) : undefined;

/** The world, then each entity's brush model. As in the game, one without an entity is not there. */
export function placeBrushModels(
  sound: readonly SoundModel[],
  models: readonly Model[],
  entities: readonly SpatialEntity[],
  faults: Faults,
  entityLump: Place,
): PlacedModel[] {
  const placed: PlacedModel[] = [{ ...sound[0]!, shift: [0, 0, 0], box: boxOf(models[0]) }];
  for (const entity of entities) {
    const number = modelNumberOf(entity);
    if (!number) continue;
    const where = () => ({ ...entityLump, entity: entity.id });
    if (!faults.checkRange('models', [number, 1], models.length, where, 'The entity has no shape.'))
      continue;
    const box = boxOf(models[number]);
    placed.push({
      ...sound[number]!,
      entity,
      shift: place(entity, box),
      turn: turnOf(entity),
      box,
    });
  }
  return placed;
}
