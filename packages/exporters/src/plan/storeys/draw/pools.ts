import type { Rendering } from '../../../render/raster/render.js';
import type { Part } from '../../../render/raster/scene.js';
import { mipOf, mix } from '../../../render/raster/texture.js';
import type { View } from '../../../render/raster/view.js';
import { drawOccluders, numberParts } from '../../../render/raster/visibility.js';

/** Washes a colour over what lies under the surface of some volumes, and lifts it to that surface. */
export function addPools(
  { pixels, nearness }: Rendering,
  volumes: readonly Part[],
  view: View,
  color: number,
  strength: number,
): void {
  if (volumes.length === 0) return;
  const surfaces = drawOccluders(numberParts(volumes), view).nearness;
  const { texels } = mipOf(pixels);
  const share = Math.round(strength * 256);
  for (let at = 0; at < texels.length; at++) {
    const surface = surfaces[at]!;
    if (surface + 1e-3 <= nearness[at]! || texels[at] === 0) continue;
    texels[at] = mix(texels[at]!, color | 0, share);
    nearness[at] = surface;
  }
}
