import { add, anglesToward, clamp, DEGREE, scale, type Vec2, type Vec3 } from '@levelport/core';
import type * as three from 'three';

const DEGREES_PER_PIXEL = 0.29;
const STEEPEST = 89;

/** Forward, rightward and upward. Physical keys keep their places on any keyboard layout. */
export const FLIGHT_KEYS: Record<string, Vec3> = {
  KeyW: [1, 0, 0],
  KeyS: [-1, 0, 0],
  KeyD: [0, 1, 0],
  KeyA: [0, -1, 0],
  KeyE: [0, 0, 1],
  KeyQ: [0, 0, -1],
};

/** A camera that turns about a pivot ahead of it. In flight, the pivot is the eye itself. */
export interface Pose {
  pivot: Vec3;
  /** Degrees, counter-clockwise from +X. */
  yaw: number;
  /** Degrees upward. */
  pitch: number;
  distance: number;
}

/** A world's sense of scale. */
export interface Measures {
  /** The player's height. */
  body: number;
  farthest: number;
}

export const numbersOf = ({ pivot, yaw, pitch, distance }: Pose) => [
  ...pivot,
  yaw,
  pitch,
  distance,
];

export function poseOf(numbers: number[]): Pose {
  const [x = 0, y = 0, z = 0, yaw = 0, pitch = 0, distance = 0] = numbers;
  return { pivot: [x, y, z], yaw, pitch: clamp(pitch, -STEEPEST, STEEPEST), distance };
}

export function flyingAt(position: Vec3, forward: Vec3): Pose {
  const [yaw, downward] = anglesToward(forward);
  return poseOf([...position, yaw, -downward]);
}

export function forwardOf({ yaw, pitch }: Pick<Pose, 'yaw' | 'pitch'>): Vec3 {
  const level = Math.cos(pitch * DEGREE);
  return [Math.cos(yaw * DEGREE) * level, Math.sin(yaw * DEGREE) * level, Math.sin(pitch * DEGREE)];
}

export const eyeOf = (pose: Pose) => add(pose.pivot, scale(forwardOf(pose), -pose.distance));

const rightOf = ({ yaw }: Pose) => forwardOf({ yaw: yaw - 90, pitch: 0 });

const moved = (pose: Pose, ...steps: [way: Vec3, length: number][]): Pose => ({
  ...pose,
  pivot: steps.reduce((pivot, [way, length]) => add(pivot, scale(way, length)), pose.pivot),
});

export function panned(pose: Pose, [x, y]: Vec2, { body }: Measures): Pose {
  const unitsPerPixel = Math.max(pose.distance, 4 * body) / 800;
  const up = forwardOf({ ...pose, pitch: pose.pitch + 90 });
  return moved(pose, [rightOf(pose), -x * unitsPerPixel], [up, y * unitsPerPixel]);
}

/** In orbit as in flight, the world follows the pointer. */
export function turned(pose: Pose, [x, y]: Vec2): Pose {
  const turn = pose.distance === 0 ? DEGREES_PER_PIXEL / 2 : -DEGREES_PER_PIXEL;
  const pitch = clamp(pose.pitch + y * turn, -STEEPEST, STEEPEST);
  return { ...pose, yaw: (pose.yaw + x * turn) % 360, pitch };
}

export function zoomed(pose: Pose, factor: number, { body, farthest }: Measures): Pose {
  if (pose.distance === 0) return moved(pose, [forwardOf(pose), Math.log2(factor) * 6 * body]);
  return { ...pose, distance: clamp(pose.distance / factor, body, 4 * farthest) };
}

/** @param way As in `FLIGHT_KEYS`. */
export function flown(pose: Pose, way: Vec3, seconds: number, { body }: Measures): Pose {
  const [ahead, aside, above] = scale(way, seconds * Math.max(8 * body, pose.distance / 2));
  return moved(pose, [forwardOf(pose), ahead], [rightOf(pose), aside], [[0, 0, 1], above]);
}

export function aim(
  camera: three.PerspectiveCamera,
  pose: Pose,
  aspect: number,
  { body, farthest }: Measures,
): void {
  const { distance } = pose;
  camera.up.set(0, 0, 1);
  camera.position.set(...eyeOf(pose));
  camera.lookAt(...add(eyeOf(pose), forwardOf(pose)));
  const [near, far] = [Math.max(body / 16, distance / 100), distance + 4 * farthest];
  Object.assign(camera, { aspect, near, far, fov: distance === 0 ? 74 : 45 });
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
}
