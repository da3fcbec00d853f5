import { lazyPicture, type Material } from '@levelport/core';
import { colorOfFractions } from '../../../shared/colors.js';
import { paintLayers } from '../shaders/paint.js';
import {
  hasImage,
  isAdditive,
  isLightmap,
  isReflection,
  type Reduced,
  replaces,
} from '../shaders/reduce.js';
import { WHOLE_IMAGE } from '../shaders/sampler.js';
import type { Stage } from '../shaders/script.js';
import { composeUvs, invertUvs, type Tint, tintOf, uvTransformOf } from '../shaders/still.js';
import type { Images } from './images.js';
import { decodeLayers, openStages, picturesOf, recipeOf } from './layers.js';

const LARGEST_PAINTED_SIDE = 128;

/** What is added before the lightmap is multiplied by it. A glow is not, so it takes a mean light. */
const MEAN_LIGHT = 0.6;

/** Whether it hides part of what earlier stages drew, as a jump pad's grille hides its pulse. */
const covers = (stage: Stage) =>
  hasImage(stage) && !isAdditive(stage) && !['dst_color', 'zero'].includes(stage.blend[0]);

/** The stages that make up the glow: those that add to it, and in black those that hide it. */
function glowTints(stages: readonly Stage[], base: Stage): Map<Stage, Tint> {
  const tints = new Map<Stage, Tint>();
  const shown = stages
    .slice(stages.findLastIndex(replaces) + 1)
    .filter((stage) => !isReflection(stage));
  for (const [index, stage] of shown.entries()) {
    const [red, green, blue, alpha] = tintOf(stage);
    const isLit = shown.slice(index).some(isLightmap);
    // Shiny metal adds its own image to a reflection, and gives off nothing.
    const isBase = stage === base || (isLit && stage.image === base.image);
    if (isAdditive(stage) && hasImage(stage) && !isBase) {
      const light = isLit ? MEAN_LIGHT : 1;
      tints.set(stage, [red * light, green * light, blue * light, alpha]);
    } else if (tints.size > 0 && covers(stage)) tints.set(stage, [0, 0, 0, alpha]);
  }
  return tints;
}

/** The light that an opaque shader's additive stages give off, in the UVs of its base stage. */
export async function glowOf(
  name: string,
  { stages, base }: Reduced,
  images: Images,
): Promise<Pick<Material, 'glowImage' | 'glowColor'>> {
  if (!base) return {};
  const tints = glowTints(stages, base);
  const parts = await openStages([...tints.keys()], images);
  const [first] = parts;
  if (!first?.image || !parts.some(({ stage }) => isAdditive(stage))) return {};

  const baseUvs = uvTransformOf(base);
  const sharesUvs = uvTransformOf(first.stage).every((value, index) => value === baseUvs[index]);
  if (parts.length === 1 && sharesUvs && first.stage.blend[0] === 'one') {
    const glowColor = colorOfFractions(tints.get(first.stage)!.slice(0, 3));
    return { glowImage: images.add(first.image), ...(glowColor !== '#ffffff' && { glowColor }) };
  }

  const largest = (side: 'width' | 'height') =>
    Math.min(LARGEST_PAINTED_SIDE, Math.max(...picturesOf(parts).map((picture) => picture[side])));
  const size = { width: largest('width'), height: largest('height') };
  const picture = lazyPicture(size, async () => {
    const layers = (await decodeLayers(parts, size, images.blobs)).map((layer, index) => ({
      ...layer,
      transform: composeUvs(layer.transform, invertUvs(baseUvs)),
      tint: tints.get(parts[index]!.stage)!,
    }));
    return paintLayers(size, WHOLE_IMAGE, layers);
  });
  const recipe = [recipeOf(parts), baseUvs, parts.map(({ stage }) => tints.get(stage))];
  images.blobs.cache.share(picture, picturesOf(parts), recipe);
  return { glowImage: images.blobs.addImage(`images/${name}-glow`, picture) };
}
