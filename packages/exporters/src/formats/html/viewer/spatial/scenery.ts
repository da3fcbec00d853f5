import {
  carriedTransform,
  type Mesh,
  modelTransform,
  moverPose,
  type Placed,
  placedIn,
  roundSeconds,
  type SpatialArea,
  type SpatialEntity,
  type Transform,
  type Vec3,
} from '@levelport/core';
import * as three from 'three';
import type { WorldData } from '../../page-data.js';
import type { Surface, Surfaces } from './surfaces.js';

function put(object: three.Object3D, { position, rotation, scale }: Transform): void {
  object.position.set(...position);
  object.quaternion.set(...rotation);
  object.scale.set(...scale);
}

/** A world's surfaces and models in their places, of which one mover and its team can be played. */
export class Scenery {
  readonly group = new three.Group();
  readonly #shown: Map<Surface, Placed<Mesh>>;
  #playing?: { movers: Set<SpatialEntity | undefined>; sinceMs: number; seconds: number };

  constructor(
    { meshes, models }: WorldData,
    private readonly area: SpatialArea,
    surfaces: Surfaces,
  ) {
    const placed = placedIn({ ...area, meshes }, 'meshes', models);
    this.#shown = new Map(placed.map((each) => [surfaces.of(each), each]));
    for (const [object, { transform }] of this.#shown) {
      put(object, transform);
      this.group.add(object);
    }
    this.group.updateMatrixWorld();
  }

  get hasStandIns(): boolean {
    return [...this.#shown.values()].some(({ model }) => model?.standIn);
  }

  get isPlaying(): boolean {
    return this.#playing !== undefined;
  }

  showStandIns(visible: boolean): void {
    for (const [object, { model }] of this.#shown) if (model?.standIn) object.visible = visible;
  }

  /** The first surface along a ray that is drawn, and the id of the entity that it belongs to. */
  hit(ray: three.Raycaster, cutHeight: number): { entity?: string } | undefined {
    const first = ray
      .intersectObject<Surface>(this.group)
      .find(({ object, point }) => object.visible && point.z <= cutHeight);
    return first && { entity: this.#shown.get(first.object)!.entity?.id };
  }

  /** How far along a ray the first solid surface lies that is drawn, and is not the entity's own. */
  obstacle(from: Vec3, way: Vec3, most: number, entity: string, cutHeight = Infinity) {
    const others = [...this.#shown].flatMap(([object, placed]) =>
      object.visible && !object.material.transparent && placed.entity?.id !== entity ? object : [],
    );
    return new three.Raycaster(new three.Vector3(...from), new three.Vector3(...way), 0, most)
      .intersectObjects(others)
      .find(({ point }) => point.z <= cutHeight)?.distance;
  }

  /** Around what is drawn for an entity. */
  boxOf(id: string): three.Box3 {
    const box = new three.Box3();
    for (const [object, { entity }] of this.#shown)
      if (entity?.id === id) box.expandByObject(object);
    return box;
  }

  /** One round of its motion. */
  play(mover: SpatialEntity): void {
    this.stop();
    const ids = [mover.id, ...((mover.motion?.kind === 'travel' && mover.motion.team) || [])];
    const movers = this.area.entities.filter(({ id, motion }) => motion && ids.includes(id));
    const seconds = Math.max(...movers.map(({ motion }) => roundSeconds(motion!)));
    this.#playing = { movers: new Set(movers), sinceMs: performance.now(), seconds };
  }

  stop(): void {
    this.#pose(0);
    this.#playing = undefined;
  }

  advance(nowMs: number): void {
    if (!this.#playing) return;
    const seconds = Math.max(0, nowMs - this.#playing.sinceMs) / 1000;
    if (seconds < this.#playing.seconds) this.#pose(seconds);
    else this.stop();
  }

  #pose(seconds: number): void {
    for (const [object, { entity, model }] of this.#shown) {
      if (!entity?.motion || !this.#playing?.movers.has(entity)) continue;
      const pose = moverPose(entity.motion, seconds < roundSeconds(entity.motion) ? seconds : 0);
      put(object, (model ? modelTransform : carriedTransform)(entity, pose));
    }
  }
}
