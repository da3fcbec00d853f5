import { joinBands, type LevelData, type Pixels, type Reporter, type Size } from '@levelport/core';
import type { LookOptions } from '../exporter.js';
import { planLevel } from '../plan/plan-level.js';
import { chooseLook, drawMap, nothingToDraw, regionOf, regionOutside } from '../render/draw-map.js';
import { scenesOf } from '../render/flat/scenes.js';
import { padTo, scaleToFit } from './frame.js';

/** The level's first group of areas, drawn at its final size. */
export async function mapView(
  original: LevelData,
  { fit, exact }: { fit: Size; exact: boolean },
  look: LookOptions,
  report: Reporter,
): Promise<Pixels> {
  // A region counts in the pixels of the full-size picture, so it needs that picture's layout.
  const request = look.region
    ? ({ use: 'picture', scale: 1 } as const)
    : ({ use: 'thumbnail', fit } as const);
  const data = await planLevel(original, { ...request, overlay: look.overlay }, report);
  const [scene] = scenesOf(data.level.areas);
  if (!scene) throw nothingToDraw();
  const region = regionOf(scene, look.region);
  if (!region) throw regionOutside(scene);
  const choice = chooseLook([scene], look, report);
  const draw = (room: Size) =>
    drawMap(data, scene, { region, scale: scaleToFit(region, room), choice });

  let picture = await draw(fit);
  if (picture.height > fit.height) {
    const legendHeight = picture.height - Math.round(region.height * scaleToFit(region, fit));
    picture = await draw({ ...fit, height: Math.max(1, fit.height - legendHeight) });
  }
  if (picture.height > fit.height) {
    choice.overlays = new Set([...choice.overlays].filter((name) => name !== 'legend'));
    picture = await draw(fit);
  }
  const isShort = picture.width < fit.width && picture.height < fit.height;
  const size = exact
    ? fit
    : { width: picture.width, height: isShort ? fit.height : picture.height };
  return padTo(await joinBands(picture), size, scene.areas[0]!.area.backgroundColor);
}
