import type { ReadonlyVec3 } from '../geometry/vectors.js';
import type { SkySide } from './types.js';

type Axes = Readonly<Record<'centre' | 'right' | 'top', ReadonlyVec3>>;

/** The directions to the centre of each of a sky's images, to its right and to its top. */
export const SKY_AXES: Readonly<Record<SkySide, Axes>> = {
  positiveX: { centre: [1, 0, 0], right: [0, -1, 0], top: [0, 0, 1] },
  negativeX: { centre: [-1, 0, 0], right: [0, 1, 0], top: [0, 0, 1] },
  positiveY: { centre: [0, 1, 0], right: [1, 0, 0], top: [0, 0, 1] },
  negativeY: { centre: [0, -1, 0], right: [-1, 0, 0], top: [0, 0, 1] },
  up: { centre: [0, 0, 1], right: [0, -1, 0], top: [-1, 0, 0] },
  down: { centre: [0, 0, -1], right: [0, -1, 0], top: [1, 0, 0] },
};

export const SKY_SIDES = Object.keys(SKY_AXES) as readonly SkySide[];
