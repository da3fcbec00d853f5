import { add, cross, type Sky, type SkySide, scale, type Vec3 } from '@levelport/core';
import { makePart, type Part } from './scene.js';
import type { Eye } from './view.js';

const NIGHT = '#1c2433';

/** The way to look at each face, and the way that is up in its image. */
const FACES: Record<SkySide, { ahead: Vec3; up: Vec3 }> = {
  positiveX: { ahead: [1, 0, 0], up: [0, 0, 1] },
  negativeX: { ahead: [-1, 0, 0], up: [0, 0, 1] },
  positiveY: { ahead: [0, 1, 0], up: [0, 0, 1] },
  negativeY: { ahead: [0, -1, 0], up: [0, 0, 1] },
  up: { ahead: [0, 0, 1], up: [-1, 0, 0] },
  down: { ahead: [0, 0, -1], up: [1, 0, 0] },
};

/** The sky as a box around the eye. Its size does not show, as it is drawn behind everything. */
export function skyBox({ faces, color = NIGHT }: Sky, { position }: Eye): Part[] {
  const reach = 1000 + Math.hypot(...position);
  return Object.entries(FACES).map(([side, { ahead, up }]) => {
    const right = cross(ahead, up);
    const corner = (across: number, above: number) =>
      add(position, scale(add(ahead, add(scale(right, across), scale(up, above))), reach));
    const corners = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
    const arrays = {
      positions: new Float32Array(corners.flat()),
      indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
      uvs: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0),
    };
    const look = faces ? { image: faces[side as SkySide] } : { color };
    return makePart(arrays, { blend: 'sky', clamp: true, ...look });
  });
}
