import { lazyPicture, resizePixels, type Sky, type SkySide, type Vec3 } from '@levelport/core';
import { paintLayers } from '../shaders/paint.js';
import { hasImage } from '../shaders/reduce.js';
import { directive, type Shader } from '../shaders/script.js';
import { parseNumber } from '../text/tokens.js';
import type { Images, OpenImage } from './images.js';
import { decodeLayers, openStages } from './layers.js';

const STAND_IN = '#8098b8';
const CLOUD_SIDE = 256;
const LARGEST_PAINTED_SIDE = 512;

/** Clouds lie on a sphere around a centre this far below the eye. */
const PLANET_RADIUS = 4096;
const DEFAULT_CLOUD_HEIGHT = 512;

/** Each image's suffix, and the direction to its centre, to its right and to its top. */
const FACES: Readonly<Record<SkySide, [suffix: string, centre: Vec3, right: Vec3, top: Vec3]>> = {
  positiveX: ['rt', [1, 0, 0], [0, -1, 0], [0, 0, 1]],
  negativeX: ['lf', [-1, 0, 0], [0, 1, 0], [0, 0, 1]],
  positiveY: ['bk', [0, 1, 0], [1, 0, 0], [0, 0, 1]],
  negativeY: ['ft', [0, -1, 0], [-1, 0, 0], [0, 0, 1]],
  up: ['up', [0, 0, 1], [0, -1, 0], [-1, 0, 0]],
  down: ['dn', [0, 0, -1], [0, -1, 0], [1, 0, 0]],
};

const SIDES = Object.keys(FACES) as SkySide[];

/** For each pixel of a face, where its view ray meets the cloud layer. */
function cloudUvs(side: SkySide, size: number, cloudHeight: number): Float32Array {
  const { acos, sqrt } = Math;
  const [, centre, right, top] = FACES[side];
  const radius = PLANET_RADIUS + cloudHeight;
  const uvs = new Float32Array(size * size * 2);
  for (let row = 0, at = 0; row < size; row++) {
    const up = 1 - (2 * row + 1) / size;
    for (let column = 0; column < size; column++) {
      const across = (2 * column + 1) / size - 1;
      const x = centre[0] + right[0] * across + top[0] * up;
      const y = centre[1] + right[1] * across + top[1] * up;
      const rise = (centre[2] + top[2] * up) * PLANET_RADIUS;
      const squared = 1 + across * across + up * up;
      const reach =
        (sqrt(rise * rise + squared * (radius ** 2 - PLANET_RADIUS ** 2)) - rise) / squared;
      uvs[at++] = acos((x * reach) / radius);
      uvs[at++] = acos((y * reach) / radius);
    }
  }
  return uvs;
}

/** A sky box's six images as they are, or with the shader's cloud layers painted over them. */
export async function skyOf(shader: Shader | undefined, images: Images): Promise<Sky> {
  const [box = '-', height] = (shader && directive(shader, 'skyparms')) ?? [];
  const cloudStages = shader?.stages.filter(hasImage) ?? [];
  const clouds = await openStages(cloudStages, images);
  const boxImages: (OpenImage | undefined)[] = [];
  for (const side of SIDES) {
    boxImages.push(box === '-' ? undefined : await images.find(`${box}_${FACES[side][0]}`));
  }
  const anyOfBox = boxImages.find(Boolean);
  if (!anyOfBox && clouds.length === 0) {
    const wanted = cloudStages[0]?.image ?? (box === '-' ? undefined : `${box}_rt`);
    if (wanted) images.noteMissing(wanted);
    // A sky that asks for nothing is black, as in the game.
    return { color: shader && !wanted ? '#000000' : STAND_IN };
  }

  const cloudHeight = Math.abs(parseNumber(height)) || DEFAULT_CLOUD_HEIGHT;
  const side = Math.min(LARGEST_PAINTED_SIDE, Math.max(CLOUD_SIDE, anyOfBox?.picture.width ?? 0));
  const size = { width: side, height: side };
  let layers: ReturnType<typeof decodeLayers> | undefined;
  const faces = SIDES.map((name, index) => {
    const image = boxImages[index];
    if (image && (clouds.length === 0 || name === 'down')) return [name, images.add(image)];
    const picture = lazyPicture(size, async () => {
      const under = image && resizePixels(await image.picture.decode(size), side, side);
      layers ??= decodeLayers(clouds);
      return paintLayers(size, cloudUvs(name, side, cloudHeight), await layers, under);
    });
    return [name, images.blobs.addImage(`images/sky/${name}`, picture)];
  });
  return { faces: Object.fromEntries(faces) };
}
