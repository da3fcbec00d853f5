// The light on what moves, which the compiler samples at even steps through the world's box.
import {
  add,
  type Box,
  clamp,
  formatColor,
  type ModelUse,
  normalize,
  scale,
  type Vec3,
} from '@levelport/core';
import type { MapFile } from '../bsp/map-file.js';
import { lightGridCell, lightGridSize } from '../bsp/read-tree.js';
import { brighten } from '../level/stored-lightmaps.js';
import { saneVector } from '../play/keys.js';
import { unpackDirection } from './md3.js';

type Light = NonNullable<ModelUse['light']>;

interface Grid {
  samples: Uint8Array;
  size: Vec3;
  /** What stored light is multiplied by. */
  factor: number;
}

const SAMPLE_BYTES = 8;
const AMBIENT_SHARE = 0.6;
/** The game adds this, so that no item is lost in the dark. */
const LEAST_AMBIENT: Vec3 = [32, 32, 32];

function lightOf(ambient: Vec3, directed: Vec3, direction: Vec3): Light {
  const color = (channels: Vec3) =>
    formatColor(...(channels.map((value) => Math.min(255, value)) as Vec3));
  return {
    ambient: color(add(ambient, LEAST_AMBIENT)),
    directed: color(directed),
    direction: saneVector(normalize(direction)),
  };
}

/** As the game lights a model in a map without a grid. */
const plainLight = () => lightOf([150, 150, 150], [150, 150, 150], [0.45, 0.3, 0.9]);

/** @param gridsize The world's key of that name. */
export function lightGridOf(map: MapFile, world: Box | undefined, gridsize: string | undefined) {
  const { reader, count } = map.lump('lightGrid');
  const cell = lightGridCell(map, gridsize);
  const size = world && (lightGridSize(world, cell) as Vec3);
  if (!size || count === 0 || size[0] * size[1] * size[2] !== count) return plainLight;
  const grid = { samples: reader.data, size, factor: map.variant.lightFactor };
  return (point: Vec3): Light => {
    const steps = point.map((value, axis) => {
      const step = value / cell[axis]! - Math.ceil(world.min[axis]! / cell[axis]!);
      return clamp(step, 0, size[axis]! - 1);
    });
    return lightAt(steps as Vec3, grid);
  };
}

function colorAt(offset: number, { samples, factor }: Grid): Vec3 {
  const shown = new Uint8Array(4);
  brighten(samples.subarray(offset), 3, shown, factor);
  return [shown[0]!, shown[1]!, shown[2]!];
}

/** Blends the eight samples around a place, which is counted in the grid's steps. */
function lightAt([u, v, w]: Vec3, grid: Grid): Light {
  const { abs, floor } = Math;
  const { samples, size } = grid;
  let ambient: Vec3 = [0, 0, 0];
  let [directed, direction] = [ambient, ambient];
  let total = 0;
  for (let corner = 0; corner < 8; corner++) {
    const x = floor(u) + (corner & 1);
    const y = floor(v) + ((corner >> 1) & 1);
    const z = floor(w) + (corner >> 2);
    const weight = (1 - abs(x - u)) * (1 - abs(y - v)) * (1 - abs(z - w));
    const offset = ((z * size[1] + y) * size[0] + x) * SAMPLE_BYTES;
    if (weight === 0) continue;
    const color = colorAt(offset, grid);
    // A black sample lies in a wall.
    if (!color.some(Boolean)) continue;
    total += weight;
    ambient = add(ambient, scale(color, weight));
    directed = add(directed, scale(colorAt(offset + 3, grid), weight));
    const toLight = unpackDirection(samples[offset + 6]!, samples[offset + 7]!);
    direction = add(direction, scale(toLight, weight));
  }
  const share = total > 0 ? 1 / total : 0;
  return lightOf(scale(ambient, share * AMBIENT_SHARE), scale(directed, share), direction);
}
