import {
  type BandedPicture,
  type Blobs,
  bandedPixels,
  LIMITS,
  type Rect,
  type Reporter,
  safeName,
  streamPng,
  UniqueNames,
} from '@levelport/core';
import type { Exporter } from '../../exporter.js';
import { planLevel } from '../../plan/plan-level.js';
import {
  chooseLook,
  drawMap,
  LONGEST_SIDE,
  nothingToDraw,
  regionOf,
  regionOutside,
} from '../../render/draw-map.js';
import { type Scene, scenesOf } from '../../render/flat/scenes.js';

const scaled = ({ x, y, width, height }: Rect, scale: number): Rect => ({
  x: x * scale,
  y: y * scale,
  width: width * scale,
  height: height * scale,
});

/** Full size, unless that would be refused. Then the picture is as large as one that can be read. */
function usualScale({ width, height }: Rect, { name }: Scene, report: Reporter): number {
  const tooLarge = width * height > LIMITS.outputPixels.most;
  if (!tooLarge && Math.max(width, height) <= LONGEST_SIDE) return 1;
  const least = Math.max(
    Math.sqrt((width * height) / LIMITS.imagePixels.most),
    Math.max(width, height) / LONGEST_SIDE,
  );
  const divisor = 2 ** Math.ceil(Math.log2(least));
  const size = `${Math.round(width)} x ${Math.round(height)}`;
  const message = `A picture of ${size} pixels is too large, so it is drawn at 1/${divisor} of that.`;
  report.warn('limit-exceeded', message, { area: name }, '--region draws a part at full size.');
  return 1 / divisor;
}

/** A plan that is one image needs no painting. */
async function sheetOf({ areas }: Scene, blobs: Blobs): Promise<BandedPicture | undefined> {
  const [layer, ...others] = areas.flatMap(({ area }) => area.layers);
  if (layer?.kind !== 'images' || others.length > 0) return undefined;
  return bandedPixels(await blobs.picture(layer.pieces[0]!.image).decode());
}

/** One picture for each group of areas. */
export const exportPng: Exporter = async function* (original, options, report) {
  const { scale = 1 } = options;
  const data = await planLevel(
    original,
    { use: 'picture', scale, overlay: options.overlay },
    report,
  );
  const scenes = scenesOf(data.level.areas);
  if (!scenes[0]) throw nothingToDraw();
  const choice = chooseLook(scenes, options, report);
  const names = new UniqueNames();
  let drawn = 0;
  for (const scene of scenes) {
    // A plan is drawn at its final scale, so that its lines and labels stay sharp.
    const isPlan = !original.level.areas.includes(scene.areas[0]!.area);
    const planScale = isPlan ? scale : 1;
    const region = regionOf(scene, options.region && scaled(options.region, planScale));
    if (!region) continue;
    const own = options.scale === undefined ? usualScale(region, scene, report) : scale / planScale;
    const isWhole = own === 1 && !options.region && choice.overlays.size === 0;
    const sheet = isPlan && isWhole && (await sheetOf(scene, data.blobs));
    const picture = sheet || (await drawMap(data, scene, { region, scale: own, choice }));
    yield { path: names.take(safeName(scene.name), '.png'), contents: streamPng(picture) };
    drawn++;
  }
  if (drawn === 0) throw regionOutside(scenes[0]);
};
