import {
  add,
  addColliderBuffer,
  type BlobKey,
  type Blobs,
  type Collider,
  kept,
  type MeshArrays,
  rotate,
  type SpatialEntity,
  type Vec3,
} from '@levelport/core';
import type { Inheritance } from '../inheritance.js';
import { readVector } from '../object-properties.js';
import { meshOf } from './pose.js';

/** Along an object's own axes, from its position. */
export interface PhysicsBox {
  size: Vec3;
  offset: Vec3;
}

const BOX_PHYSICS = 0;
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map(
  (corner) => [1, 2, 4].map((bit) => (corner & bit ? 0.5 : -0.5)) as Vec3,
);
const SIDES = ['0264', '1573', '0451', '2376', '0132', '4675'];

/** One foot wide, around the origin. */
export const UNIT_BOX: MeshArrays = meshOf(
  SIDES.map((side) => ({
    corners: [...side].map((vertex) => ({ vertex: Number(vertex), normal: [0, 0, 0] })),
  })),
  CORNERS,
);

/** The box that an object collides as, if it is no sphere. Its scale is already in it. */
export function physicsBoxOf(id: number, inheritance: Inheritance): PhysicsBox | undefined {
  if (inheritance.integerOf(id, 'PhysType') !== BOX_PHYSICS) return undefined;
  const box = inheritance.read(id, 'PhysDims', (data) => ({
    offset: readVector(data.seek(8)),
    size: readVector(data.seek(32)).map(Math.abs) as Vec3,
  }));
  return box?.size.every((side) => side > 0) ? box : undefined;
}

/** Boxes of one size and turn share their buffer. */
export class BoxColliders {
  readonly all: Collider[] = [];
  readonly #buffers = new Map<string, BlobKey>();

  constructor(private readonly blobs: Blobs) {}

  add(kind: Collider['kind'], { id, rotation }: SpatialEntity, { size, offset }: PhysicsBox): void {
    const triangles = () =>
      Float32Array.from(
        [...UNIT_BOX.indices].flatMap((vertex) => {
          const corner = size.map((side, axis) => side * UNIT_BOX.positions[vertex * 3 + axis]!);
          return rotate(rotation!, add(offset, corner as Vec3));
        }),
      );
    const key = [size, offset, rotation].join();
    const buffer = kept(this.#buffers, key, () => addColliderBuffer(this.blobs, id, triangles));
    this.all.push({ kind, entity: id, closed: true, buffer });
  }
}
