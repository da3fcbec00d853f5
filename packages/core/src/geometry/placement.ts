import type {
  Collider,
  Mesh,
  Model,
  Quaternion,
  SpatialArea,
  SpatialEntity,
  Vec3,
} from '../level/types.js';
import { type MoverPose, moverPose } from './motion.js';
import { add, composeRotation, normalize, rotate, UNTURNED, unitRotation } from './vectors.js';

/** Scales along its own axes, then turns, then moves. */
export interface Transform {
  scale: Vec3;
  rotation: Quaternion;
  position: Vec3;
}

export const UNPLACED: Transform = { scale: [1, 1, 1], rotation: UNTURNED, position: [0, 0, 0] };

/** Where the meshes and colliders that an entity carries are. The default pose is that of rest. */
export function carriedTransform(
  { position = UNPLACED.position, motion }: SpatialEntity,
  { rotation, offset }: MoverPose = moverPose(motion),
): Transform {
  return { ...UNPLACED, rotation, position: add(position, offset) };
}

/** Where an entity's model is among what the entity carries. */
export function modelOnEntity({ model, rotation }: SpatialEntity): Transform {
  return {
    scale: model?.scale ?? UNPLACED.scale,
    rotation: unitRotation(model?.rotation ?? rotation ?? UNPLACED.rotation),
    position: model?.offset ?? UNPLACED.position,
  };
}

/** Where an entity's model is in the area. The default pose is that of rest. */
export function modelTransform(entity: SpatialEntity, pose?: MoverPose): Transform {
  const [outer, inner] = [carriedTransform(entity, pose), modelOnEntity(entity)];
  return {
    scale: inner.scale,
    rotation: composeRotation(outer.rotation, inner.rotation),
    position: add(outer.position, rotate(outer.rotation, inner.position)),
  };
}

/** A mesh or a collider where it is when play begins. */
export interface Placed<Piece extends Mesh | Collider> {
  piece: Piece;
  transform: Transform;
  /** What carries it, or wears its model. */
  entity?: SpatialEntity;
  model?: Model;
}

/** An area's own meshes or colliders, and then those of its entities' models. */
export function placedIn<Kind extends 'meshes' | 'colliders'>(
  area: SpatialArea,
  kind: Kind,
  models: readonly Model[] = [],
): Placed<Model[Kind][number]>[] {
  const entities = new Map<unknown, SpatialEntity>(area.entities.map((each) => [each.id, each]));
  const modelsById = new Map<unknown, Model>(models.map((model) => [model.id, model]));
  const own = area[kind].map((piece) => {
    const entity = entities.get(piece.entity);
    return { piece, entity, transform: entity ? carriedTransform(entity) : UNPLACED };
  });
  const worn = area.entities.flatMap((entity) => {
    const model = entity.position && modelsById.get(entity.model?.id);
    if (!model) return [];
    const transform = modelTransform(entity);
    return model[kind].map((piece) => ({ piece, entity, model, transform }));
  });
  return [...own, ...worn];
}

/** `points`, three numbers each, in their place. They are copied only if they move. */
export function placePoints(points: Float32Array, transform: Transform): Float32Array {
  if (transform === UNPLACED) return points;
  const { scale, rotation, position } = transform;
  const [xx, xy, xz] = rotate(rotation, [scale[0], 0, 0]);
  const [yx, yy, yz] = rotate(rotation, [0, scale[1], 0]);
  const [zx, zy, zz] = rotate(rotation, [0, 0, scale[2]]);
  const placed = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at]!;
    const y = points[at + 1]!;
    const z = points[at + 2]!;
    placed[at] = x * xx + y * yx + z * zx + position[0];
    placed[at + 1] = x * xy + y * yy + z * zy + position[1];
    placed[at + 2] = x * xz + y * yz + z * zz + position[2];
  }
  return placed;
}

/** Normals, three numbers each, of a mesh in its place. */
export function placeNormals(normals: Float32Array, transform: Transform): Float32Array {
  if (transform === UNPLACED) return normals;
  const scale = transform.scale.map((factor) => 1 / (factor || 1e-6)) as Vec3;
  const placed = placePoints(normals, { ...UNPLACED, scale, rotation: transform.rotation });
  if (scale.every((factor) => Math.abs(factor) === 1)) return placed;
  for (let at = 0; at < placed.length; at += 3) {
    placed.set(normalize([placed[at]!, placed[at + 1]!, placed[at + 2]!]), at);
  }
  return placed;
}

/**
 * Keeps triangles counter-clockwise from the front where a transform mirrors them.
 * @param corners Their indices, or the three numbers of each of their corners.
 */
export function keepFacing<Corners extends Uint32Array | Float32Array>(
  corners: Corners,
  { scale: [x, y, z] }: Transform,
): Corners {
  if (x * y * z >= 0) return corners;
  const each = corners instanceof Float32Array ? 3 : 1;
  const swap = [0, each, -each];
  return corners.map((_, at) => corners[at + swap[Math.floor(at / each) % 3]!]!) as Corners;
}

/** A collider's triangles in their place. */
export const placeCorners = (corners: Float32Array, transform: Transform): Float32Array =>
  keepFacing(placePoints(corners, transform), transform);
