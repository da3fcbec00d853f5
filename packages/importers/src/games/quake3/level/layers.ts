import type { Blobs, Picture, Pixels, Size } from '@levelport/core';
import type { Layer } from '../shaders/paint.js';
import { hasImage } from '../shaders/reduce.js';
import type { Stage } from '../shaders/script.js';
import { tintOf, uvTransformOf } from '../shaders/still.js';
import type { Images, OpenImage } from './images.js';

/** A stage whose image has been found, and not yet decoded. */
export interface OpenStage<Image = Pick<OpenImage, 'picture'>> {
  stage: Stage;
  image?: Image;
}

/** Leaves out the stages whose image is not there. */
export async function openStages(
  stages: readonly Stage[],
  images: Images,
): Promise<OpenStage<OpenImage>[]> {
  const opened = [];
  for (const stage of stages) {
    const image = hasImage(stage) ? await images.find(stage.image!) : undefined;
    if (image || !hasImage(stage)) opened.push({ stage, image });
  }
  return opened;
}

export const picturesOf = (stages: readonly OpenStage[]): Picture[] =>
  stages.flatMap(({ image }) => image?.picture ?? []);

/** All but their images that painting takes from some stages. */
export const recipeOf = (stages: readonly OpenStage[]) =>
  stages.map(({ stage, image }) => [
    [!image, stage.blend, stage.clamp, stage.alphaFunc],
    [tintOf(stage), uvTransformOf(stage)],
  ]);

function decodeWithin(picture: Picture, { width, height }: Size, blobs: Blobs): Promise<Pixels> {
  return blobs.cache.decode(picture, {
    width: Math.min(width, picture.width),
    height: Math.min(height, picture.height),
  });
}

/** @param largest Images that are larger than this are shrunk, which saves them from aliasing. */
export function decodeLayers(
  stages: readonly OpenStage[],
  largest: Size,
  blobs: Blobs,
): Promise<Layer[]> {
  return Promise.all(
    stages.map(async ({ stage, image }) => ({
      blend: stage.blend,
      clamp: stage.clamp,
      alphaFunc: stage.alphaFunc,
      pixels: image && (await decodeWithin(image.picture, largest, blobs)),
      tint: tintOf(stage),
      transform: uvTransformOf(stage),
    })),
  );
}
