import { checkLimit, clamp, type Pixels, packRgba } from '@levelport/core';
import { applyCurve, countBrightness, exposureCurve } from '../../../render/raster/exposure.js';
import { render } from '../../../render/raster/render.js';
import { halve, mipOf, mix } from '../../../render/raster/texture.js';
import { topView, type Window } from '../../../render/raster/view.js';
import type { Building } from '../building.js';
import type { Storey } from '../split.js';
import { cutAwayAbove } from './cutaway.js';
import { addPools } from './pools.js';
import { addRelief, footOf } from './relief.js';
import { WallTracer } from './walls.js';

/** A plan is to be read, so the level's light only tints it. */
const LIGHT = { ambient: 0.42, meanBrightness: 120, gains: [0.5, 9] } as const;
const WALL = packRgba(236, 240, 248) | 0;
const LIQUID = packRgba(52, 140, 226);
const HAZARD = packRgba(240, 84, 40);

/** A picture up to this size is drawn twice as large and halved, which smooths its edges. */
const MOST_PIXELS_TO_DOUBLE = 640 * 640;

/** One storey from above, over a dim view of those below it. The ground is transparent. */
export async function drawStorey(
  building: Building,
  storey: Storey,
  final: Window,
): Promise<Pixels> {
  const { player, parts } = building;
  checkLimit('imagePixels', final.width * final.height, { area: building.area.id }, 2 ** 24);
  const factor = final.width * final.height <= MOST_PIXELS_TO_DOUBLE ? 2 : 1;
  const window = {
    ...final,
    width: final.width * factor,
    height: final.height * factor,
    pixelsPerUnit: final.pixelsPerUnit * factor,
  };
  const { heights: cut, presence } = cutAwayAbove(building, storey, window);
  const view = { ...topView(window), cut };
  const { ambient, meanBrightness, gains } = LIGHT;
  const rendering = await render(parts, view, building.blobs, { ambient });
  const { pixels, nearness: heights } = rendering;
  const foot = footOf(storey, player);
  const counts = countBrightness(pixels, (pixel) => heights[pixel]! >= foot);
  applyCurve(pixels, exposureCurve(counts, meanBrightness, gains));
  addPools(rendering, building.liquids, view, LIQUID, 0.5);
  addPools(rendering, building.hazards, view, HAZARD, 0.35);

  const body = player.height * final.pixelsPerUnit;
  const thickness = clamp(body / 8, 0.9, 4) * factor;
  const shadow = clamp(body / 2, 2, 24) * factor;
  addRelief(rendering, { storey, player, presence, line: thickness / 2, shadow });
  const ground = { window, heights, presence, foot };
  const walls = new WallTracer(ground, player, thickness);
  for (const part of parts) {
    if (part.material.blend === 'opaque' && part.entity === undefined) walls.trace(part);
  }
  paintWalls(pixels, walls.coverage);
  return withStraightAlpha(factor === 2 ? halved(pixels) : pixels);
}

function paintWalls(pixels: Pixels, coverage: Uint8Array): void {
  const { texels } = mipOf(pixels);
  for (let at = 0; at < texels.length; at++) {
    if (coverage[at] !== 0) texels[at] = mix(texels[at]!, WALL, coverage[at]!);
  }
}

function halved(pixels: Pixels): Pixels {
  const { width, height, texels } = halve(mipOf(pixels));
  return { width, height, data: new Uint8Array(texels.buffer) };
}

function withStraightAlpha(pixels: Pixels): Pixels {
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3]!;
    if (alpha === 0 || alpha === 255) continue;
    for (let byte = at; byte < at + 3; byte++)
      data[byte] = Math.min(255, (data[byte]! * 255) / alpha);
  }
  return pixels;
}
