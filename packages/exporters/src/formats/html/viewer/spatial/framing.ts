// Where to put the camera and the cut, to show a whole level or one thing in it.
import {
  add,
  cornersOf,
  DEGREE,
  type FlatArea,
  rotate,
  type SpatialArea,
  scale,
  type Vec2,
  type Vec3,
  viewOf,
} from '@levelport/core';
import * as three from 'three';
import { carryOver } from '../affine.js';
import { storeysOf } from '../storeys.js';
import type { Placed } from './markers.js';
import { forwardOf, type Pose } from './pose.js';
import type { Scenery } from './scenery.js';

const USUAL = { yaw: 57, pitch: -49 };
const TURNS = [0, 180, 90, -90, 45, -45, 135, -135];
/** In degrees of yaw and pitch: lines of sight around the eye's own. */
const LEEWAY: Vec2[] = [
  [0, 0],
  [12, 8],
  [-12, 8],
];
const UP: Vec3 = [0, 0, 1];

/** Fewer entities than this say little of how high a level is. */
const TELLING_COUNT = 8;

export const floorsOf = (plan: FlatArea) =>
  storeysOf(plan).map(({ name, properties }) => ({ name, height: Number(properties.floorHeight) }));

/**
 * The box around where things happen. Scenery can be far larger than the level that it surrounds,
 * and authors park things in far-off rooms. The plan has left out both.
 */
export function playBox(area: SpatialArea, plan: FlatArea, whole: three.Box3, body: number) {
  const corners = cornersOf(viewOf(plan)).map(
    (corner) => new three.Vector3(...carryOver(corner, plan, area)),
  );
  const box = new three.Box3().setFromPoints(corners);
  [box.min.z, box.max.z] = [whole.min.z, whole.max.z];
  const heights = area.entities.flatMap(({ position, backdrop, role }) =>
    position && !backdrop && role !== 'light' && box.containsPoint(new three.Vector3(...position))
      ? position[2]
      : [],
  );
  const isTelling = heights.length >= TELLING_COUNT;
  heights.push(...floorsOf(plan).map(({ height }) => height));
  heights.sort((a, b) => a - b);
  box.min.z = heights[0]! - body;
  box.max.z = heights.at(-1)! + (isTelling ? 3 * body : box.max.x - box.min.x);
  return box.intersect(whole).isEmpty() ? whole : box;
}

/** @param aspect A narrow screen must stand further back. */
export function overview(box: three.Box3, aspect: number): Pose {
  const { center, radius } = box.getBoundingSphere(new three.Sphere());
  return { ...USUAL, pivot: center.toArray(), distance: (2.4 * radius) / Math.min(1, aspect) || 1 };
}

/** Finds a clear line of sight to one entity. */
export class Sight {
  readonly #box: three.Box3;
  readonly #size: number;

  constructor(
    private readonly entity: Placed,
    private readonly scenery: Scenery,
    private readonly body: number,
  ) {
    this.#box = scenery.boxOf(entity.id).expandByPoint(new three.Vector3(...entity.position));
    this.#size = this.#box.getSize(new three.Vector3()).length();
  }

  /** From above, with what is overhead cut away. The cut is lowered only as far as it must be. */
  orbit(): { pose: Pose; cut?: number } {
    const { body } = this;
    const pivot = this.entity.position;
    const distance = Math.max(7 * body, 2 * this.#size);
    const [lowest, top] = [pivot[2] + body / 16, Math.max(this.#box.max.z, pivot[2] + body / 2)];
    // A door reaches up to its lintel, and the ceiling may be little higher.
    const headroom = this.#freeRun(UP, Infinity);
    const underCeiling = Math.max(
      lowest,
      Math.min(top + body / 2, pivot[2] + headroom - body / 16),
    );
    const tries = [
      ...(headroom === Infinity ? [{ cut: undefined, pitch: USUAL.pitch }] : []),
      { cut: underCeiling, pitch: USUAL.pitch },
      { cut: underCeiling, pitch: -70 },
    ];
    for (const { cut, pitch } of tries) {
      const pose = this.#yaws(30)
        .map((yaw) => ({ pivot, yaw, pitch, distance }))
        .find((each) => this.#isClear(each, cut));
      if (pose) return { pose, cut };
    }
    return { pose: { pivot, yaw: USUAL.yaw, pitch: -80, distance }, cut: lowest };
  }

  /** From a few steps away, on the first side that has room to stand back. */
  flight(): Pose {
    const wanted = Math.max(2 * this.body, this.#size);
    let best = { yaw: 0, pitch: 0, run: -1 };
    for (const pitch of [-10, 25, -50]) {
      for (const yaw of this.#yaws(0)) {
        if (best.run >= wanted) break;
        const run = 0.8 * this.#freeRun(scale(forwardOf({ yaw, pitch }), -1), 1.3 * wanted);
        if (Math.min(run, wanted) > 1.1 * best.run)
          best = { yaw, pitch, run: Math.min(run, wanted) };
      }
    }
    const pivot = add(this.entity.position, scale(forwardOf(best), -best.run));
    return { pivot, yaw: best.yaw, pitch: best.pitch, distance: 0 };
  }

  /** Best first: what is flat is seen from its broad side, and a start from behind. */
  #yaws(slant: number): number[] {
    const { role, rotation } = this.entity;
    const { x, y } = this.#box.getSize(new three.Vector3());
    const [aheadX, aheadY] = rotate(rotation ?? [0, 0, 0, 1], [1, 0, 0]);
    let first = USUAL.yaw;
    if (role === 'start' && slant === 0) first = Math.atan2(aheadY, aheadX) / DEGREE;
    else if (Math.max(x, y) > 2 * Math.min(x, y)) first = x < y ? slant : 90 - slant;
    return TURNS.map((turn) => first + turn);
  }

  /** How far it is from the entity to the first wall that faces it. */
  #freeRun(way: Vec3, most: number): number {
    return this.scenery.obstacle(this.entity.position, way, most, this.entity.id) ?? Infinity;
  }

  /** Whether nothing that is drawn lies between the eye and the entity, or only just misses it. */
  #isClear({ pivot, yaw, pitch, distance }: Pose, cut = Infinity): boolean {
    return LEEWAY.every(([aside, above]) => {
      const forward = forwardOf({ yaw: yaw + aside, pitch: pitch + above });
      const eye = add(pivot, scale(forward, -distance));
      const short = distance - this.body / 16;
      return this.scenery.obstacle(eye, forward, short, this.entity.id, cut) === undefined;
    });
  }
}
