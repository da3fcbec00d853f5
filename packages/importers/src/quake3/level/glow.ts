import { formatColor, lazyPicture, type Material } from '@levelport/core';
import { paintLayers, wholeImageUvs } from '../shaders/paint.js';
import { hasImage, isAdditive, isReflection, type Reduced } from '../shaders/reduce.js';
import type { Stage } from '../shaders/script.js';
import { composeUvs, invertUvs, tintOf, uvTransformOf } from '../shaders/still.js';
import type { Images } from './images.js';
import { decodeLayers, openStages, picturesOf } from './layers.js';

const LARGEST_PAINTED_SIDE = 256;

const glows = (stage: Stage) => isAdditive(stage) && hasImage(stage) && !isReflection(stage);

/** Whether it hides part of what earlier stages drew, as a jump pad's grille hides its pulse. */
const covers = (stage: Stage) =>
  hasImage(stage) &&
  !isReflection(stage) &&
  !isAdditive(stage) &&
  stage.blend[0] !== 'dst_color' &&
  stage.blend[0] !== 'zero';

/** The light that an opaque shader's additive stages give off, in the UVs of its base stage. */
export async function glowOf(
  name: string,
  { stages, base }: Reduced,
  images: Images,
): Promise<Pick<Material, 'glowImage' | 'glowColor'>> {
  const isGlow = (stage: Stage) => stage !== base && glows(stage);
  const start = stages.findIndex(isGlow);
  if (start < 0 || !base) return {};
  const parts = await openStages(
    stages.slice(start).filter((stage) => isGlow(stage) || covers(stage)),
    images,
  );
  const [first] = parts;
  if (!first?.image || !parts.some(({ stage }) => isGlow(stage))) return {};

  const baseUvs = uvTransformOf(base);
  const sharesUvs = uvTransformOf(first.stage).every((value, index) => value === baseUvs[index]);
  if (parts.length === 1 && sharesUvs && first.stage.blend[0] === 'one') {
    const [red, green, blue] = tintOf(first.stage);
    const glowColor = formatColor(red * 255, green * 255, blue * 255);
    return { glowImage: images.add(first.image), ...(glowColor !== '#ffffff' && { glowColor }) };
  }

  const largest = (side: 'width' | 'height') =>
    Math.min(LARGEST_PAINTED_SIDE, Math.max(...picturesOf(parts).map((picture) => picture[side])));
  const size = { width: largest('width'), height: largest('height') };
  const picture = lazyPicture(size, async () => {
    const layers = (await decodeLayers(parts)).map((layer, index) => ({
      ...layer,
      transform: composeUvs(layer.transform, invertUvs(baseUvs)),
      ...(!isGlow(parts[index]!.stage) && { tint: [0, 0, 0, layer.tint[3]] as const }),
    }));
    return paintLayers(size, wholeImageUvs(size), layers);
  });
  return { glowImage: images.blobs.addImage(`images/${name}-glow`, picture) };
}
