import {
  add,
  lazyPicture,
  resizePixels,
  SKY_AXES,
  SKY_SIDES,
  type Sky,
  type SkySide,
  scale,
  type Vec3,
} from '@levelport/core';
import { paintLayers } from '../shaders/paint.js';
import { hasImage } from '../shaders/reduce.js';
import { directive, type Shader } from '../shaders/script.js';
import { uvTransformOf } from '../shaders/still.js';
import { parseNumber } from '../text/tokens.js';
import type { Images, OpenImage } from './images.js';
import { decodeLayers, type OpenStage, openStages } from './layers.js';

const STAND_IN = '#8098b8';
const SMALLEST_PAINTED_SIDE = 128;
const LARGEST_CLOUD_SIDE = 192;
const LARGEST_CLOUD_IMAGE = { width: 512, height: 512 };
const CLOUD_CELLS = 8;
const LARGEST_PAINTED_SIDE = 512;

/** Clouds lie on a sphere around a centre this far below the eye. */
const PLANET_RADIUS = 4096;
const DEFAULT_CLOUD_HEIGHT = 512;

const SUFFIXES: Readonly<Record<SkySide, string>> = {
  positiveX: 'rt',
  negativeX: 'lf',
  positiveY: 'bk',
  negativeY: 'ft',
  up: 'up',
  down: 'dn',
};

/** Where a ray from the eye meets the cloud layer, as texture coordinates. */
function cloudUv([x, y, z]: Vec3, cloudHeight: number): [s: number, t: number] {
  const radius = PLANET_RADIUS + cloudHeight;
  const [rise, squared] = [z * PLANET_RADIUS, x * x + y * y + z * z];
  const reach =
    (Math.sqrt(rise ** 2 + squared * (radius ** 2 - PLANET_RADIUS ** 2)) - rise) / squared;
  return [Math.acos((x * reach) / radius), Math.acos((y * reach) / radius)];
}

/** For each pixel of a face. As in the game, they are exact on a coarse grid and blended between. */
function cloudUvs(side: SkySide, size: number, cloudHeight: number): Float32Array {
  const { centre, right, top } = SKY_AXES[side];
  const stride = (CLOUD_CELLS + 1) * 2;
  const grid = new Float32Array(stride * (CLOUD_CELLS + 1));
  for (let row = 0; row <= CLOUD_CELLS; row++) {
    const start = add(centre, scale(top, 1 - (2 * row) / CLOUD_CELLS));
    for (let column = 0; column <= CLOUD_CELLS; column++) {
      const ray = add(start, scale(right, (2 * column) / CLOUD_CELLS - 1));
      grid.set(cloudUv(ray, cloudHeight), row * stride + column * 2);
    }
  }
  return enlarge(grid, stride, size);
}

function enlarge(grid: Float32Array, stride: number, size: number): Float32Array {
  const uvs = new Float32Array(size * size * 2);
  const line = new Float32Array(stride);
  const step = CLOUD_CELLS / size;
  for (let y = step / 2, out = 0; y < CLOUD_CELLS; y += step) {
    for (let at = 0, from = (y | 0) * stride; at < stride; at++, from++) {
      line[at] = grid[from]! + (grid[from + stride]! - grid[from]!) * (y - (y | 0));
    }
    for (let x = step / 2; x < CLOUD_CELLS; x += step) {
      const at = (x | 0) * 2;
      uvs[out++] = line[at]! + (line[at + 2]! - line[at]!) * (x - (x | 0));
      uvs[out++] = line[at + 1]! + (line[at + 3]! - line[at + 1]!) * (x - (x | 0));
    }
  }
  return uvs;
}

/** Enough pixels for the box, and for the texels of the clouds that pass straight overhead. */
function paintedSide(clouds: readonly OpenStage[], cloudHeight: number, boxSide: number): number {
  const span = cloudUv([-1, 0, 1], cloudHeight)[0] - cloudUv([1, 0, 1], cloudHeight)[0];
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
export async function skyOf(shader: Shader | undefined, images: Images): Promise<Sky> {
  const [box = '-', height] = (shader && directive(shader, 'skyparms')) ?? [];
  const cloudStages = shader?.stages.filter(hasImage) ?? [];
  const clouds = await openStages(cloudStages, images);
  const boxImages: (OpenImage | undefined)[] = [];
  for (const side of SKY_SIDES) {
    boxImages.push(box === '-' ? undefined : await images.find(`${box}_${SUFFIXES[side]}`));
  }
  const anyOfBox = boxImages.find(Boolean);
  if (!anyOfBox && clouds.length === 0) {
    const wanted = cloudStages[0]?.image ?? (box === '-' ? undefined : `${box}_rt`);
    if (wanted) images.noteMissing(wanted);
    // A sky that asks for nothing is black, as in the game.
    return { color: shader && !wanted ? '#000000' : STAND_IN };
  }

  const cloudHeight = Math.abs(parseNumber(height)) || DEFAULT_CLOUD_HEIGHT;
  const side = paintedSide(clouds, cloudHeight, anyOfBox?.picture.width ?? 0);
  const size = { width: side, height: side };
  const faces = SKY_SIDES.map((name, index) => {
    const image = boxImages[index];
    if (image && (clouds.length === 0 || name === 'down')) return [name, images.add(image)];
    const picture = lazyPicture(size, async () => {
      const under = image && resizePixels(await image.picture.decode(size), side, side);
      return paintLayers(
        size,
        cloudUvs(name, side, cloudHeight),
        await decodeLayers(clouds, LARGEST_CLOUD_IMAGE),
        under,
      );
    });
    return [name, images.blobs.addImage(`images/sky/${name}`, picture)];
  });
  return { faces: Object.fromEntries(faces) };
}
