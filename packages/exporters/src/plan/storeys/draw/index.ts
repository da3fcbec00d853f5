import { type Color, clamp, mix, type Pixels, packRgba, parseColor } from '@levelport/core';
import { applyCurve, countBrightness, exposureCurve } from '../../../render/raster/exposure.js';
import { checkRenderSize, render } from '../../../render/raster/render.js';
import { halve, mipOf } from '../../../render/raster/texture.js';
import { topView, type Window } from '../../../render/raster/view.js';
import type { Building } from '../building.js';
import type { Storey } from '../split.js';
import { cutAwayAbove } from './cutaway.js';
import { addPools } from './pools.js';
import { findPresence } from './presence.js';
import { addRelief, footOf } from './relief.js';
import { WallTracer } from './walls.js';

/** A plan is to be read, so the level's light only tints it. */
const LIGHT = { ambient: 0.42, meanBrightness: 120, gains: [0.5, 9] } as const;
const WALL = packRgba(236, 240, 248) | 0;

/** A picture up to this size is drawn twice as large and halved, which smooths its edges. */
const MOST_PIXELS_TO_DOUBLE = 640 * 640;

/** One storey from above, over a dim view of those below it. */
export async function drawStorey(
  building: Building,
  storey: Storey,
  final: Window,
  background: Color,
): Promise<Pixels> {
  const { player, parts } = building;
  checkRenderSize(final, { area: building.area.id });
  const factor = final.width * final.height <= MOST_PIXELS_TO_DOUBLE ? 2 : 1;
  const window = {
    ...final,
    width: final.width * factor,
    height: final.height * factor,
    pixelsPerUnit: final.pixelsPerUnit * factor,
  };
  const { heights: cut, zones } = cutAwayAbove(building, storey, window);
  const view = { ...topView(window), cut };
  const rendering = await render(parts, view, building.blobs, { ambient: LIGHT.ambient });
  const { pixels, nearness: heights } = rendering;
  const foot = footOf(storey, player);
  const counts = countBrightness(pixels, (pixel) => heights[pixel]! >= foot);
  applyCurve(pixels, exposureCurve(counts, LIGHT.meanBrightness, LIGHT.gains));
  addPools(rendering, building, storey, view, zones);

  const body = player.height * final.pixelsPerUnit;
  const thickness = clamp(body / 8, 1, 4) * factor;
  const shadow = clamp(body / 2, 2, 24) * factor;
  addRelief(rendering, { storey, player, line: thickness / 2, shadow });
  const walls = new WallTracer({ window, heights, zones, foot }, player, thickness);
  for (const part of parts) {
    if (part.material.blend === 'opaque' && part.entity === undefined) walls.trace(part);
  }
  const presence = findPresence(building, storey, window, zones, walls.coverage);
  compose(pixels, presence, walls.coverage, packRgba(...parseColor(background)) | 0);
  return factor === 2 ? halved(pixels) : pixels;
}

/** Lays the rendering on the background, and the walls' lines on both. */
function compose(pixels: Pixels, presence: Uint8Array, walls: Uint8Array, background: number) {
  const { texels } = mipOf(pixels);
  for (let at = 0; at < texels.length; at++) {
    const texel = texels[at]!;
    const share = (presence[at]! * (texel >>> 24)) / 254;
    const ground = share === 0 ? background : mix(background, texel | (0xff << 24), share | 0);
    texels[at] = walls[at] === 0 ? ground : mix(ground, WALL, walls[at]!);
  }
}

function halved(pixels: Pixels): Pixels {
  const { width, height, texels } = halve(mipOf(pixels));
  return { width, height, data: new Uint8Array(texels.buffer) };
}
