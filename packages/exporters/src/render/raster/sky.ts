import { add, SKY_AXES, SKY_SIDES, type Sky, scale } from '@levelport/core';
import { NIGHT_SKY } from '../colors.js';
import { makePart, type Part } from './scene.js';
import type { Eye } from './view.js';

/** The sky as a box around the eye. Its size does not show, as it is drawn behind everything. */
export function skyBox({ faces, color = NIGHT_SKY }: Sky, { position }: Eye): Part[] {
  const reach = 1000 + Math.hypot(...position);
  return SKY_SIDES.map((side) => {
    const { centre, right, top } = SKY_AXES[side];
    const corner = (across: number, above: number) =>
      add(position, scale(add(centre, add(scale(right, across), scale(top, above))), reach));
    const corners = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
    const arrays = {
      positions: new Float32Array(corners.flat()),
      indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
      uvs: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0),
    };
    const look = faces ? { image: faces[side] } : { color };
    return makePart(arrays, { blend: 'sky', clamp: true, ...look });
  });
}
