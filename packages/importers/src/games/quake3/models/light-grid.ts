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

  const shown = new Uint8Array(4);
  const colorAt = (offset: number): Vec3 => {
    brighten(reader.data.subarray(offset), 3, shown, map.variant.lightFactor);
    return [shown[0]!, shown[1]!, shown[2]!];
  };
  return (point: Vec3): Light => {
    const steps = point.map((value, axis) => {
      const step = value / cell[axis]! - Math.ceil(world.min[axis]! / cell[axis]!);
      return clamp(step, 0, size[axis]! - 1);
    });
    let ambient: Vec3 = [0, 0, 0];
    let [directed, direction] = [ambient, ambient];
    let total = 0;
    for (let corner = 0; corner < 8; corner++) {
      const [x, y, z] = steps.map(
        (step, axis) => Math.floor(step) + ((corner >> axis) & 1),
      ) as Vec3;
      const weight = [x, y, z].reduce(
        (share, at, axis) => share * (1 - Math.abs(at - steps[axis]!)),
        1,
      );
      const offset = ((z * size[1] + y) * size[0] + x) * SAMPLE_BYTES;
      // A black sample lies in a wall.
      if (weight === 0 || !colorAt(offset).some(Boolean)) continue;
      total += weight;
      ambient = add(ambient, scale(colorAt(offset), weight));
      directed = add(directed, scale(colorAt(offset + 3), weight));
      const toLight = unpackDirection(reader.data[offset + 6]!, reader.data[offset + 7]!);
      direction = add(direction, scale(toLight, weight));
    }
    const share = total > 0 ? 1 / total : 0;
    return lightOf(scale(ambient, share * AMBIENT_SHARE), scale(directed, share), direction);
  };
}
