import {
  cross,
  groupBy,
  lazyPicture,
  listSome,
  type MeshData,
  magnitude,
  type Reporter,
  resizePixels,
  SKY_SIDES,
  type Sky,
  type SkySide,
  subtract,
  sumOf,
  type Vec3,
} from '@levelport/core';
import { cloudUvs, parseCloudHeight, spanOverhead } from '../shaders/clouds.js';
import { paintLayers } from '../shaders/paint.js';
import { hasImage } from '../shaders/reduce.js';
import { directive, type Shader, shaderKey } from '../shaders/script.js';
import { tintOf, uvTransformOf } from '../shaders/still.js';
import type { Images, OpenImage } from './images.js';
import { decodeLayers, type OpenStage, openStages, picturesOf, recipeOf } from './layers.js';
import type { FinishedMesh } from './meshes.js';

const STAND_IN = '#8098b8';
const SMALLEST_PAINTED_SIDE = 128;
const LARGEST_CLOUD_SIDE = 192;
const LARGEST_CLOUD_IMAGE = { width: 512, height: 512 };
const LARGEST_PAINTED_SIDE = 512;

const SUFFIXES: Readonly<Record<SkySide, string>> = {
  positiveX: 'rt',
  negativeX: 'lf',
  positiveY: 'bk',
  negativeY: 'ft',
  up: 'up',
  down: 'dn',
};

/** Enough pixels for the box, and for the texels of the clouds that pass straight overhead. */
function paintedSide(clouds: readonly OpenStage[], cloudHeight: number, boxSide: number): number {
  const span = spanOverhead(cloudHeight);
  const texels = clouds.map(
    ({ stage, image }) => span * Math.abs(uvTransformOf(stage)[0]) * (image?.picture.width ?? 0),
  );
  const wanted = Math.max(
    SMALLEST_PAINTED_SIDE,
    boxSide,
    Math.min(LARGEST_CLOUD_SIDE, Math.max(...texels)),
  );
  return Math.min(LARGEST_PAINTED_SIDE, Math.round(wanted / 64) * 64);
}

/** A sky box's six images as they are, or with the shader's cloud layers painted over them. */
async function skyOf(shader: Shader | undefined, images: Images): Promise<Sky> {
  const [box = '-', height] = (shader && directive(shader, 'skyparms')) ?? [];
  const cloudStages = shader?.stages.filter(hasImage) ?? [];
  const clouds = await openStages(cloudStages, images);
  const boxImages: (OpenImage | undefined)[] = [];
  for (const side of SKY_SIDES) {
    boxImages.push(box === '-' ? undefined : await images.find(`${box}_${SUFFIXES[side]}`));
  }
  const anyOfBox = boxImages.find(Boolean);
  const absent = cloudStages.flatMap((stage) =>
    clouds.some((open) => open.stage === stage) ? [] : stage.image!,
  );
  // Beside clouds, many shaders name a box such as `full` that never existed.
  if (box !== '-' && !anyOfBox && cloudStages.length === 0) absent.push(`${box}_rt`);
  for (const name of absent) await images.noteMissing(name);
  // A sky that asks for nothing is black, as in the game.
  if (!anyOfBox && clouds.length === 0)
    return { color: shader && absent.length === 0 ? '#000000' : STAND_IN };

  const cloudHeight = parseCloudHeight(height);
  const side = paintedSide(clouds, cloudHeight, anyOfBox?.picture.width ?? 0);
  const size = { width: side, height: side };
  const faces = SKY_SIDES.map((name, index) => {
    const image = boxImages[index];
    if (image && (clouds.length === 0 || name === 'down')) return [name, images.add(image)];
    const picture = lazyPicture(size, async () => {
      const under = image && resizePixels(await image.picture.decode(size), side, side);
      return paintLayers(
        size,
        cloudUvs(name, cloudHeight),
        await decodeLayers(clouds, LARGEST_CLOUD_IMAGE, images.blobs),
        under,
      );
    });
    const sources = [...picturesOf(clouds), ...(image ? [image.picture] : [])];
    images.blobs.cache.share(picture, sources, [name, side, cloudHeight, recipeOf(clouds)]);
    return [name, images.blobs.addImage(`images/sky/${name}`, picture)];
  });
  return { faces: Object.fromEntries(faces) };
}

function surfaceOf({ positions, indices }: MeshData): number {
  const corner = (at: number) =>
    [0, 1, 2].map((axis) => positions[indices[at]! * 3 + axis]!) as Vec3;
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const first = corner(at);
    sum += magnitude(cross(subtract(corner(at + 1), first), subtract(corner(at + 2), first))) / 2;
  }
  return sum;
}

/** Shaders that differ only in the light that they give the compiler are one sky. */
function lookOf(shader: Shader | undefined): string {
  const [box = '-', height] = (shader && directive(shader, 'skyparms')) ?? [];
  const clouds = shader?.stages
    .filter(hasImage)
    .map((stage) => [shaderKey(stage.image!), stage.blend, tintOf(stage), uvTransformOf(stage)]);
  return JSON.stringify([shaderKey(box), clouds, clouds?.length && parseCloudHeight(height)]);
}

/** An area has one sky. Of several, it gets the one that covers most. */
export async function mainSky(
  meshes: readonly FinishedMesh[],
  images: Images,
  report: Reporter,
  file: string,
): Promise<Sky | undefined> {
  const windows = meshes.filter(({ finish }) => finish.material.blend === 'sky');
  const [main, ...others] = [...groupBy(windows, ({ finish }) => lookOf(finish.shader)).values()]
    .map((alike) => ({
      finish: alike[0]!.finish,
      surface: sumOf(alike, ({ mesh }) => surfaceOf(mesh)),
    }))
    .sort((a, b) => b.surface - a.surface);
  if (!main) return undefined;
  if (others.length > 0) {
    const names = listSome(others.map(({ finish }) => finish.material.name));
    const message = `A level has one sky, so ${main.finish.material.name}, which covers most, also shows in place of ${names}.`;
    report.warn('not-imported', message, { file });
  }
  return skyOf(main.finish.shader, images);
}
