import type { Affine, Box, Quaternion, Vec3 } from '../level/types.js';

export type ReadonlyVec3 = Readonly<Vec3>;

export const DEGREE = Math.PI / 180;
export const UNTURNED: Quaternion = [0, 0, 0, 1];
export const AXES: [Vec3, Vec3, Vec3] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const add = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [
  a[0] + b[0],
  a[1] + b[1],
  a[2] + b[2],
];

export const subtract = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [
  a[0] - b[0],
  a[1] - b[1],
  a[2] - b[2],
];

export const scale = (a: ReadonlyVec3, factor: number): Vec3 => [
  a[0] * factor,
  a[1] * factor,
  a[2] * factor,
];

export const dot = (a: ReadonlyVec3, b: ReadonlyVec3): number =>
  a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const cross = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const magnitude = (a: ReadonlyVec3): number => Math.sqrt(dot(a, a));

export const distance = (a: ReadonlyVec3, b: ReadonlyVec3): number => magnitude(subtract(a, b));

/** Straight up for a vector that has no direction. */
export function normalize(a: ReadonlyVec3): Vec3 {
  const length = magnitude(a);
  return length > 0 && length < Infinity ? scale(a, 1 / length) : [0, 0, 1];
}

/** Around points of three numbers each. For none, `min` lies above `max`. */
export function boxOfPoints(points: ArrayLike<number>): Box {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (let axis = 0; axis < 3; axis++) {
    for (let at = axis; at < points.length; at += 3) {
      if (points[at]! < min[axis]!) min[axis] = points[at]!;
      if (points[at]! > max[axis]!) max[axis] = points[at]!;
    }
  }
  return { min, max };
}

export const boxOfBoxes = (boxes: readonly Box[]): Box =>
  boxOfPoints(boxes.flatMap(({ min, max }) => (min[0] <= max[0] ? [...min, ...max] : [])));

export const middleOf = ({ min, max }: Box): Vec3 => scale(add(min, max), 0.5);

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(value, most));

/** The shortest decimal that is the same `f32`, so that JSON shows 0.1 and not 0.10000000149. */
export function tidyFloat(value: number): number {
  if (Number.isInteger(value)) return value + 0;
  const single = Math.fround(value);
  for (let digits = 6; digits < 9; digits++) {
    const shorter = Number(single.toPrecision(digits));
    if (Math.fround(shorter) === single) return shorter + 0;
  }
  return Number(single.toPrecision(9));
}

export const tidyVector = <Vector extends number[]>(vector: Vector) =>
  vector.map(tidyFloat) as Vector;

/** To so many decimal places, and never to -0, which JSON cannot hold. */
export function roundTo(value: number, places: number): number {
  const factor = 10 ** places;
  return Math.round(value * factor) / factor + 0;
}

export function identityAffine(): Affine {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];
}

/** The transform that applies `inner`, then `outer`. */
export function composeAffine(outer: Affine, inner: Affine): Affine {
  return Array.from({ length: 12 }, (_, index) => {
    const column = index % 4;
    const row = index - column;
    const product = (step: number) => outer[row + step]! * inner[step * 4 + column]!;
    return product(0) + product(1) + product(2) + (column === 3 ? outer[row + 3]! : 0);
  });
}

/** A turn about `axis`, counter-clockwise when the axis points at the viewer. */
export function axisRotation([x, y, z]: ReadonlyVec3, degrees: number): Quaternion {
  const sine = Math.sin((degrees * DEGREE) / 2);
  return [x * sine, y * sine, z * sine, Math.cos((degrees * DEGREE) / 2)];
}

/** The rotation that applies `inner`, then `outer`. */
export function composeRotation(outer: Quaternion, inner: Quaternion): Quaternion {
  const a: Vec3 = [outer[0], outer[1], outer[2]];
  const b: Vec3 = [inner[0], inner[1], inner[2]];
  const axis = add(add(scale(b, outer[3]), scale(a, inner[3])), cross(a, b));
  return [...axis, outer[3] * inner[3] - dot(a, b)];
}

/** In degrees: roll about X, then pitch about Y (positive looks down), then yaw about Z. */
export function rotationFromAngles(yaw: number, pitch = 0, roll = 0): Quaternion {
  const tilt = composeRotation(axisRotation([0, 1, 0], pitch), axisRotation([1, 0, 0], roll));
  return composeRotation(axisRotation([0, 0, 1], yaw), tilt);
}

/** The yaw and pitch, in degrees, that turn +X to `direction`. */
export function anglesToward([x, y, z]: ReadonlyVec3): [yaw: number, pitch: number] {
  return [Math.atan2(y, x) / DEGREE, Math.atan2(-z, Math.hypot(x, y)) / DEGREE];
}

export function rotate([x, y, z, w]: Quaternion, point: ReadonlyVec3): Vec3 {
  const twice = scale(cross([x, y, z], point), 2);
  return add(add(point, scale(twice, w)), cross([x, y, z], twice));
}

/** Of length 1, and no turn at all for four numbers that make none. */
export function unitRotation([x, y, z, w]: Quaternion): Quaternion {
  const length = Math.hypot(x, y, z, w);
  if (!(length > 0 && length < Infinity)) return [0, 0, 0, 1];
  return [x / length, y / length, z / length, w / length];
}
