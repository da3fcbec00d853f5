// A lightmap of Call of Duty 2 or 4 is layers of light from several directions, for bump maps, and
// then a mask of where the sun reaches. The game adds the sun as it draws.
import {
  clamp,
  createPixels,
  DEGREE,
  type Pixels,
  type SpatialEntity,
  scale,
  type Vec3,
} from '@levelport/core';
import type { Geometry, Surface } from '../bsp/records.js';
import { parseNumber, parseVector } from '../text/tokens.js';

const SIDE = 512;
const LAYER_BYTES = SIDE * SIDE * 4;
/** The mask is twice as fine as the layers. */
const MASK_ROW = 2 * SIDE;
/** Triangles do not overlap in a lightmap, so only a damaged map has this many texels to visit. */
const MOST_VISITS = 200 * SIDE * SIDE;

export const LAYERED_SIZE = { width: SIDE, height: SIDE };

interface Sun {
  toward: Vec3;
  /** On a surface that faces it, where 1 is full light. */
  color: Vec3;
}

export function sunOf(world: SpatialEntity | undefined): Sun {
  const setting = (key: string) => String(world?.properties[key] ?? '');
  const [pitch, yaw] = scale(parseVector(setting('sundirection')), DEGREE);
  const tint = parseVector(setting('suncolor'));
  const diffuse = parseNumber(setting('diffusefraction') || '0.5');
  const strength =
    (parseNumber(setting('sunlight')) - parseNumber(setting('ambient'))) * (1 - diffuse);
  return {
    toward: [Math.cos(pitch) * Math.cos(yaw), Math.cos(pitch) * Math.sin(yaw), -Math.sin(pitch)],
    color: scale(tint, Math.max(0, strength) / (Math.max(...tint) || 1)),
  };
}

/** How squarely each texel faces the sun. One beside a triangle counts as part of the nearest. */
function facingOf(surfaces: readonly Surface[], { vertices, indices }: Geometry, [x, y, z]: Vec3) {
  const { lightmapUvs: uvs, normals } = vertices;
  const facing = new Float32Array(SIDE * SIDE);
  const depths = new Float32Array(SIDE * SIDE).fill(-1.5);
  const span = (values: Vec3) =>
    [
      Math.max(0, Math.floor(Math.min(...values)) - 1),
      Math.min(SIDE - 1, Math.ceil(Math.max(...values)) + 1),
    ] as const;
  let visits = 0;
  const paint = (corners: Vec3, isSunlit: boolean) => {
    const each = (read: (vertex: number) => number) => corners.map(read) as Vec3;
    const s = each((vertex) => uvs[vertex * 2]! * SIDE - 0.5);
    const t = each((vertex) => uvs[vertex * 2 + 1]! * SIDE - 0.5);
    const lit = each(
      (at) => x * normals[at * 3]! + y * normals[at * 3 + 1]! + z * normals[at * 3 + 2]!,
    );
    const area = (s[1] - s[0]) * (t[2] - t[0]) - (s[2] - s[0]) * (t[1] - t[0]);
    const height = (from: 0 | 1 | 2, to: 0 | 1 | 2) =>
      Math.abs(area) / Math.hypot(s[to] - s[from], t[to] - t[from]);
    const heights: Vec3 = [height(1, 2), height(2, 0), height(0, 1)];
    const [[left, right], [top, bottom]] = [span(s), span(t)];
    for (let row = top; row <= bottom && visits++ < MOST_VISITS; row++) {
      for (let column = left; column <= right; column++, visits++) {
        const b = ((column - s[0]) * (t[2] - t[0]) - (s[2] - s[0]) * (row - t[0])) / area;
        const c = ((s[1] - s[0]) * (row - t[0]) - (column - s[0]) * (t[1] - t[0])) / area;
        const a = 1 - b - c;
        const depth = Math.min(a * heights[0], b * heights[1], c * heights[2]);
        const texel = row * SIDE + column;
        if (!(depth > depths[texel]!)) continue;
        depths[texel] = depth;
        facing[texel] = isSunlit ? clamp(a * lit[0] + b * lit[1] + c * lit[2], 0, 1) || 0 : 0;
      }
    }
  };
  for (const surface of surfaces) {
    const [first, count] = surface.indices;
    const vertex = (at: number) => surface.vertices[0] + indices[at]!;
    for (let at = first; at < first + count; at += 3) {
      paint([vertex(at), vertex(at + 1), vertex(at + 2)], surface.liveLight === 1);
    }
  }
  return facing;
}

/** A layer for each channel, where a texel's first byte is the light from straight ahead. */
const secondGamesLight = (stored: Uint8Array, at: number, channel: number) =>
  stored[channel * LAYER_BYTES + at]!;

/** Light from all round, then light from one side, blue first. Their alphas are that side's slope. */
function fourthGamesLight(stored: Uint8Array, at: number, channel: number): number {
  const slopeS = stored[at + 3]! / 64 - 2;
  const slopeT = stored[LAYER_BYTES + at + 3]! / 64 - 2;
  const share = 1 / Math.sqrt(1 + slopeS ** 2 + slopeT ** 2);
  return stored[at + 2 - channel]! + share * stored[LAYER_BYTES + at + 2 - channel]!;
}

/** The light on surfaces without bumps. @param surfaces Those that use this page. */
export function flattenLayers(
  stored: Uint8Array,
  generation: 2 | 4,
  sun: Sun,
  surfaces: readonly Surface[],
  geometry: Geometry,
): Pixels {
  const pixels = createPixels(SIDE, SIDE);
  const shown = new Uint8ClampedArray(pixels.data.buffer, pixels.data.byteOffset, LAYER_BYTES).fill(
    255,
  );
  const lightOf = generation === 2 ? secondGamesLight : fourthGamesLight;
  const mask = stored.subarray(-LAYER_BYTES);
  const facing = facingOf(surfaces, geometry, sun.toward);
  for (let texel = 0; texel < facing.length; texel++) {
    const at = 2 * (Math.floor(texel / SIDE) * MASK_ROW + (texel % SIDE));
    const reach = (mask[at]! + mask[at + 1]! + mask[at + MASK_ROW]! + mask[at + MASK_ROW + 1]!) / 4;
    for (let channel = 0; channel < 3; channel++) {
      shown[texel * 4 + channel] =
        lightOf(stored, texel * 4, channel) + reach * facing[texel]! * sun.color[channel]!;
    }
  }
  return pixels;
}
