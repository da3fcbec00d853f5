import { mix, packRgba } from '@levelport/core';
import type { Rendering } from '../../../render/raster/render.js';
import type { Part } from '../../../render/raster/scene.js';
import { mipOf } from '../../../render/raster/texture.js';
import type { View } from '../../../render/raster/view.js';
import { drawOccluders, numberParts } from '../../../render/raster/visibility.js';
import type { Building } from '../building.js';
import type { Storey } from '../split.js';
import { FLOODED } from './cutaway.js';

/** Each share is out of 256. */
const LIQUID = { color: packRgba(52, 140, 226) | 0, share: 128 };
const HAZARD = { color: packRgba(240, 84, 40) | 0, share: 90 };

/** Washes a colour over what lies in a liquid or a hazard, and lifts it to the surface. */
export function addPools(
  { pixels, nearness }: Rendering,
  { liquids, hazards, player }: Building,
  storey: Storey,
  view: View,
  zones: Uint8Array,
): void {
  const { texels } = mipOf(pixels);
  const wash = (volumes: readonly Part[], { color, share }: typeof LIQUID, zone: number) => {
    if (volumes.length === 0) return;
    const surfaces = drawOccluders(numberParts(volumes), view).nearness;
    for (let at = 0; at < texels.length; at++) {
      const isUnder = surfaces[at]! + 1e-3 > nearness[at]!;
      if (texels[at] === 0 || !(isUnder || zones[at]! & zone)) continue;
      texels[at] = mix(texels[at]!, color, share);
      // Where it has no surface, the swimmer is just under the ceiling.
      const level = isUnder
        ? surfaces[at]!
        : Math.min(storey.spread[0], view.cut![at]! - player.height / 2);
      nearness[at] = Math.max(nearness[at]!, level);
    }
  };
  wash(liquids, LIQUID, FLOODED);
  wash(hazards, HAZARD, 0);
}
