import { createPixels, lazyPicture, type Picture } from '@levelport/core';
import { isAdditive, type Reduced } from './reduce.js';

/** Each gives a new channel from the old one and the texel's alpha. */
interface Adaptation {
  color?(value: number, alpha: number): number;
  alpha?(alpha: number): number;
}

/** A material has one way each to mask, add and multiply. These put the others into its image. */
const ADAPTATIONS = {
  'above-zero': { alpha: (alpha) => (alpha > 0 ? 255 : 0) },
  'below-half': { alpha: (alpha) => 255 - alpha },
  faded: { color: (value, alpha) => (value * alpha) / 255, alpha: () => 255 },
  doubled: { color: (value) => Math.min(255, value * 2) },
  // Water that brightens what lies under it. A factor cannot pass 1, so only its hue is kept.
  lightened: { color: (value) => (255 + value) / 2 },
} satisfies Record<string, Adaptation>;

export type AdaptationName = keyof typeof ADAPTATIONS;

export function adaptationFor({ mode, base, stages }: Reduced): AdaptationName | undefined {
  const blend = base?.blend.join(' ');
  if (mode === 'mask' && base?.alphaFunc === 'gt0') return 'above-zero';
  if (mode === 'mask' && base?.alphaFunc === 'lt128') return 'below-half';
  if (mode === 'add' && blend === 'src_alpha one') return 'faded';
  if (mode !== 'multiply') return undefined;
  if (blend === 'dst_color src_color') return 'doubled';
  return blend === 'dst_color one' || stages.some(isAdditive) ? 'lightened' : undefined;
}

export function adaptPicture(picture: Picture, name: AdaptationName): Picture {
  const { color = (value) => value, alpha = (value) => value }: Adaptation = ADAPTATIONS[name];
  return lazyPicture(picture, async () => {
    const { width, height, data } = await picture.decode();
    const pixels = createPixels(width, height);
    for (let at = 0; at < data.length; at += 4) {
      for (let part = at; part < at + 3; part++)
        pixels.data[part] = color(data[part]!, data[at + 3]!);
      pixels.data[at + 3] = alpha(data[at + 3]!);
    }
    return pixels;
  });
}
