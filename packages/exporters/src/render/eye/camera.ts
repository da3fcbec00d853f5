import {
  type Affine,
  cross,
  DEGREE,
  dot,
  normalize,
  type Quaternion,
  rotate,
  rotationFromAngles,
  type Size,
  subtract,
  type Vec3,
} from '@levelport/core';
import { perspectiveView, type View } from '../raster/view.js';

/** Where the eye is, in the game's own coordinates. */
export interface Camera {
  position: Vec3;
  yawDegrees: number;
  /** Positive looks down. */
  pitchDegrees: number;
}

/** Where the eye is, in the area's coordinates. */
export interface Pose {
  position: Vec3;
  forward: Vec3;
  up: Vec3;
  /** Across a picture of 4:3. */
  fovDegrees: number;
}

export function poseAt(position: Vec3, rotation: Quaternion, fovDegrees = 90): Pose {
  const [forward, up] = [rotate(rotation, [1, 0, 0]), rotate(rotation, [0, 0, 1])];
  return { position, forward, up, fovDegrees };
}

/** Takes a camera from the game's coordinates into the area's. */
export function poseOf({ position, yawDegrees, pitchDegrees }: Camera, toGame: Affine): Pose {
  const column = (at: number): Vec3 => [toGame[at]!, toGame[at + 4]!, toGame[at + 8]!];
  const [x, y, z] = [column(0), column(1), column(2)];
  const volume = dot(x, cross(y, z)) || 1;
  const fromGame = (vector: Vec3): Vec3 => [
    dot(vector, cross(y, z)) / volume,
    dot(vector, cross(z, x)) / volume,
    dot(vector, cross(x, y)) / volume,
  ];
  const inGame = poseAt(position, rotationFromAngles(yawDegrees, pitchDegrees));
  return {
    ...inGame,
    position: fromGame(subtract(position, column(3))),
    forward: normalize(fromGame(inGame.forward)),
    up: normalize(fromGame(inGame.up)),
  };
}

/** A wider picture than 4:3 shows more to the sides, and a taller one more above and below. */
export function viewFrom({ position, forward, up, fovDegrees }: Pose, size: Size): View {
  const halfWidth = Math.min(size.width, (size.height * 4) / 3) / 2;
  const focalLength = halfWidth / Math.tan((fovDegrees * DEGREE) / 2);
  return perspectiveView({ position, forward, up, right: cross(forward, up), focalLength }, size);
}
