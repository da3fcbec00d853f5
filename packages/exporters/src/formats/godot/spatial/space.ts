import {
  AXES,
  axisRotation,
  composeRotation,
  type Quaternion,
  rotate,
  roundTo,
  UNTURNED,
  type Vec3,
} from '@levelport/core';
import { yUpPoint, yUpRotation } from '../../../engines/y-up.js';
import { type Fields, numbers, vector } from '../text/values.js';

export const ORIGIN: Vec3 = [0, 0, 0];

export const undone = ([x, y, z, w]: Quaternion): Quaternion => [-x, -y, -z, w];

/** A level's entity faces along its +X, and Godot's cameras and players along their -Z. */
export const facing = (rotation: Quaternion) =>
  composeRotation(rotation, axisRotation([0, 0, 1], -90));

/** To a tenth of a millimetre, so that equal shapes come out equal. */
export const rounded = (values: readonly number[]) => values.map((value) => roundTo(value, 4));

export const directionOf = (way: Readonly<Vec3>) => vector(yUpPoint(way, 1));

/** Spells an area's lengths and places in Godot's metres and axes. */
export class Space {
  constructor(readonly metresPerUnit: number) {}

  point(point: Readonly<Vec3>): Vec3 {
    return yUpPoint(point, this.metresPerUnit);
  }

  vector(point: Readonly<Vec3>) {
    return vector(rounded(this.point(point)));
  }

  metres(length: number | undefined): number | undefined {
    return length && roundTo(length * this.metresPerUnit, 4);
  }

  /** A node's `transform`, or no field where it has none. */
  placed(position: Readonly<Vec3>, rotation = UNTURNED): Fields {
    const columns = AXES.map((axis) => rotate(yUpRotation(rotation), axis));
    const rows = [0, 1, 2].flatMap((row) => columns.map((axis) => roundTo(axis[row]!, 7)));
    const values = [...rows, ...rounded(this.point(position))];
    const isIdentity = values.every((value, at) => value === (at % 4 === 0 ? 1 : 0));
    return isIdentity ? {} : { transform: numbers('Transform3D', values) };
  }
}
