import type { LevelData, Pixels, Size, SpatialArea } from '@levelport/core';
import { applyCurve, countBrightness, exposureCurve } from '../raster/exposure.js';
import { checkRenderSize, render } from '../raster/render.js';
import { isSky, loadParts } from '../raster/scene.js';
import { type Camera, poseOf, viewFrom } from './camera.js';
import { choosePose } from './choose-pose.js';
import { fromOutside } from './viewpoints.js';

export type { Camera };

/** Games are played in the dark, but a thumbnail is seen small, on a bright page. */
const THUMBNAIL = { ambient: 0.1, meanBrightness: 88, gains: [1, 7] } as const;

/** A view from inside the level. Without `camera` it picks a good place and exposure itself. */
export async function renderEyeView(
  area: SpatialArea,
  data: LevelData,
  { camera, ...size }: Size & { camera?: Camera },
): Promise<Pixels> {
  checkRenderSize(size, { area: area.id });
  const parts = await loadParts(area, data);
  const { sky } = area;
  if (camera) {
    const view = viewFrom(poseOf(camera, area.toGame), size);
    return (await render(parts, view, data.blobs, { sky })).pixels;
  }
  const inside = choosePose(area, parts);
  const shown = inside ? parts : parts.filter((part) => !isSky(part));
  const view = viewFrom(inside ?? fromOutside(parts), size);
  const { ambient, meanBrightness, gains } = THUMBNAIL;
  const { pixels } = await render(shown, view, data.blobs, { sky, ambient, smooth: true });
  applyCurve(pixels, exposureCurve(countBrightness(pixels), meanBrightness, gains));
  return pixels;
}
