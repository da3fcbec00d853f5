import type { Vec2, Vec3 } from '@levelport/core';
import type { Lightmap } from '../records/cell.js';

export const SKY_TEXTURE = 249;
export const WATER_FROM_AIR = 247;
export const WATER_FROM_BELOW = 248;
/** The texels of a lightmap in one step of `s` or `t`. */
export const LIGHTMAP_STEP = 4;

/** A convex polygon to be drawn, from the built world or from brushes, in the engine's axes. */
export interface Surface {
  /** Counter-clockwise from the side that is seen. */
  corners: Vec3[];
  normal: Vec3;
  texture: number;
  /** For each corner. 1 is 64 texels of the texture, and 4 of the lightmap. */
  st: Vec2[];
  lightmap?: Lightmap;
  /** Set on the boundary of air and water, which is drawn once for each side. */
  water?: 'from air' | 'from below';
}
