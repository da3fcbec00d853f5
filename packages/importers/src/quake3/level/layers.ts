import type { Picture } from '@levelport/core';
import type { Layer } from '../shaders/paint.js';
import { hasImage } from '../shaders/reduce.js';
import type { Stage } from '../shaders/script.js';
import { tintOf, uvTransformOf } from '../shaders/still.js';
import type { Images, OpenImage } from './images.js';

/** A stage whose image has been found, and not yet decoded. */
export interface OpenStage {
  stage: Stage;
  image?: OpenImage;
}

/** Leaves out the stages whose image is not there. */
export async function openStages(stages: readonly Stage[], images: Images): Promise<OpenStage[]> {
  const opened = [];
  for (const stage of stages) {
    const image = hasImage(stage) ? await images.find(stage.image!) : undefined;
    if (image || !hasImage(stage)) opened.push({ stage, image });
  }
  return opened;
}

export const picturesOf = (stages: readonly OpenStage[]): Picture[] =>
  stages.flatMap(({ image }) => image?.picture ?? []);

export function decodeLayers(stages: readonly OpenStage[]): Promise<Layer[]> {
  return Promise.all(
    stages.map(async ({ stage, image }) => ({
      ...stage,
      pixels: await image?.picture.decode(),
      tint: tintOf(stage),
      transform: uvTransformOf(stage),
    })),
  );
}
