import type { LevelData, Pixels, Reporter, Size, SpatialArea, Vec3 } from '@levelport/core';

/** Where the eye is, in the game's own coordinates. */
export interface Camera {
  position: Vec3;
  yawDegrees: number;
  /** Positive looks down. */
  pitchDegrees: number;
}

/** A view from inside the level. Without `camera` it picks a good place and exposure itself. */
export async function renderEyeView(
  _area: SpatialArea,
  _data: LevelData,
  _view: Size & { camera?: Camera },
  _report: Reporter,
): Promise<Pixels> {
  throw new Error('Not written yet.');
}
