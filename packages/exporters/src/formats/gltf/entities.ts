import type { Document, Node } from '@gltf-transform/core';
import {
  carriedTransform,
  clamp,
  composeRotation,
  DEGREE,
  type MoverPose,
  type Quaternion,
  rotate,
  type SpatialEntity,
  tidyVector,
  UNPLACED,
  UNTURNED,
  type UniqueNames,
  unitRotation,
} from '@levelport/core';
import { yUpPoint, yUpRotation, yUpScale } from '../../engines/y-up.js';
import { entityExtras } from './extras.js';
import { nodeName } from './names.js';

const CAMERA_ASPECT = 4 / 3;
const CAMERA_NEAR_METRES = 0.1;

/** A glTF camera looks along its -Z, and an entity along its +X. */
function cameraNode(document: Document, name: string, horizontalFovDegrees: number): Node {
  const halfWidth = Math.tan((clamp(horizontalFovDegrees, 1, 179) * DEGREE) / 2);
  const camera = document
    .createCamera(name)
    .setYFov(Math.fround(2 * Math.atan(halfWidth / CAMERA_ASPECT)))
    .setAspectRatio(CAMERA_ASPECT)
    .setZNear(CAMERA_NEAR_METRES)
    .setZFar(100_000 * CAMERA_NEAR_METRES);
  return document
    .createNode(name)
    .setCamera(camera)
    .setRotation([0, -Math.SQRT1_2, 0, Math.SQRT1_2]);
}

/** Where an entity's node is. The default pose is that of rest. */
export function placeEntity(entity: SpatialEntity, metresPerUnit: number, pose?: MoverPose) {
  const { position, rotation } = carriedTransform(entity, pose);
  // Engines differ in the last digit of a sine.
  const tidy = <Vector extends number[]>(vector: Vector) =>
    entity.motion ? tidyVector(vector) : vector;
  return {
    translation: tidy(yUpPoint(position, metresPerUnit)),
    rotation: tidy(
      yUpRotation(composeRotation(rotation, unitRotation(entity.rotation ?? UNTURNED))),
    ),
  };
}

/** A node at the entity's place, facing along its own +X, with the rest of the entity in `extras`. */
export function entityNode(
  document: Document,
  entity: SpatialEntity,
  metresPerUnit: number,
  names: UniqueNames,
): Node {
  const name = nodeName(entity.name || entity.class || entity.role, names);
  const { translation, rotation } = placeEntity(entity, metresPerUnit);
  const node = document
    .createNode(name)
    .setTranslation(translation)
    .setRotation(rotation)
    .setExtras(entityExtras(entity, metresPerUnit));
  if (entity.camera) {
    node.addChild(
      cameraNode(document, names.take(`${name} view`), entity.camera.horizontalFovDegrees),
    );
  }
  return node;
}

/**
 * Hangs geometry on an entity's node. It moves with the entity, but is not turned by its `rotation`.
 * @param at Its place from the entity's position, in the area's axes.
 */
export function carry(
  owner: Node,
  entity: SpatialEntity,
  part: Node,
  metresPerUnit: number,
  at = UNPLACED,
): void {
  const [x, y, z, w] = unitRotation(entity.rotation ?? UNTURNED);
  const undo: Quaternion = [0 - x, 0 - y, 0 - z, w];
  part
    .setTranslation(yUpPoint(rotate(undo, at.position), metresPerUnit))
    .setRotation(yUpRotation(composeRotation(undo, at.rotation)))
    .setScale(yUpScale(at.scale));
  owner.addChild(part);
}
