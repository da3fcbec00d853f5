import { add, clamp, SKY_AXES, type SkySide, scale, type Vec3 } from '@levelport/core';
import { parseNumber } from '../text/values.js';

/** Clouds lie on a sphere around a centre this far below the eye. */
const PLANET_RADIUS = 4096;
const DEFAULT_CLOUD_HEIGHT = 512;
const HIGHEST_CLOUDS = 2 ** 20;
const CLOUD_CELLS = 8;

/** From the second argument of `skyParms`. */
export function parseCloudHeight(text: string | undefined): number {
  return clamp(parseNumber(text) || DEFAULT_CLOUD_HEIGHT, 1, HIGHEST_CLOUDS);
}

/** Where a ray from the eye meets the cloud layer, as texture coordinates. */
function cloudUv([x, y, z]: Vec3, cloudHeight: number): [s: number, t: number] {
  const radius = PLANET_RADIUS + cloudHeight;
  const [rise, squared] = [z * PLANET_RADIUS, x * x + y * y + z * z];
  const reach =
    (Math.sqrt(rise ** 2 + squared * (radius ** 2 - PLANET_RADIUS ** 2)) - rise) / squared;
  return [Math.acos((x * reach) / radius), Math.acos((y * reach) / radius)];
}

/** For each pixel of a face. As in the game, they are exact on a coarse grid and blended between. */
export function cloudUvs(side: SkySide, size: number, cloudHeight: number): Float32Array {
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

/** How much of a cloud image the top face of the sky shows, from side to side. */
export function spanOverhead(cloudHeight: number): number {
  return cloudUv([-1, 0, 1], cloudHeight)[0] - cloudUv([1, 0, 1], cloudHeight)[0];
}
