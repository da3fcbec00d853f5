// The shapes that the game puts together from MD3 files.
import { add, normalize, placePoints, scale, UNPLACED, type Vec3 } from '@levelport/core';
import { mapPoints } from '../level/placement.js';
import type { Item } from '../play/items.js';
import type { Md3, Md3Surface, Tag } from './md3.js';

/** Gives `undefined` for a file that is damaged, or is not there. */
export type OpenModel = (path: string, isOptional?: boolean) => Promise<Md3 | undefined>;

const WEAPON_SCALE = 1.5;
const RING_HEIGHT = 12;
const WITH_BARREL = /\/(gauntlet|machinegun|bfg|grapple|vulcan)$/;

export const pathOf = (name: string) => `models/${name}.md3`;

const moved = (surfaces: Md3Surface[], factor: number, position: Vec3): Md3Surface[] =>
  surfaces.map((surface) => ({
    ...surface,
    positions: placePoints(surface.positions, {
      ...UNPLACED,
      scale: [factor, factor, factor],
      position,
    }),
  }));

function attached(surfaces: Md3Surface[], { origin, axes }: Tag): Md3Surface[] {
  const turn = ([x, y, z]: Vec3) =>
    add(add(scale(axes[0], x), scale(axes[1], y)), scale(axes[2], z));
  return surfaces.map((surface) => ({
    ...surface,
    positions: mapPoints(surface.positions, (point) => add(origin, turn(point))),
    normals: mapPoints(surface.normals, (normal) => normalize(turn(normal))),
  }));
}

/** An item as it lies in the map, with its barrel, sphere or ring. */
export async function shapeOf(item: Item, open: OpenModel): Promise<Md3Surface[] | undefined> {
  const [name, second] = item.models;
  const main = await open(pathOf(name));
  if (!main) return undefined;
  if (item.kind === 'weapon') {
    const tag = WITH_BARREL.test(name) ? main.tags.get('tag_barrel') : undefined;
    const barrel = tag && (await open(pathOf(`${name}_barrel`)));
    const whole = [...main.surfaces, ...(barrel ? attached(barrel.surfaces, tag) : [])];
    return moved(whole, WEAPON_SCALE, scale(main.centre, -1));
  }
  if (name.endsWith('kamikazi')) return moved(main.surfaces, 2, [0, 0, 0]);
  // OpenArena itself lacks one of the rings.
  const trim = second ? await open(pathOf(second), true) : undefined;
  const height = item.kind === 'powerup' ? RING_HEIGHT : 0;
  return [...main.surfaces, ...moved(trim?.surfaces ?? [], 1, [0, 0, height])];
}

/** A box round the origin, with no shader. */
export function cubeOf(reach: number): Md3Surface {
  const [positions, normals, indices]: [number[], number[], number[]] = [[], [], []];
  for (const axis of [0, 1, 2]) {
    for (const sign of [1, -1]) {
      const inAxes = (values: number[]) => values.map((_, at) => values[(at + 3 - axis) % 3]!);
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
      for (const [u, v] of [
        [-1, -1],
        [-1, 1],
        [1, 1],
        [1, -1],
      ] as const) {
        positions.push(...inAxes([sign * reach, u * sign * reach, v * reach]));
        normals.push(...inAxes([sign, 0, 0]));
      }
    }
  }
  return {
    shader: '',
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    uvs: new Float32Array((positions.length / 3) * 2),
    indices: new Int32Array(indices),
  };
}
