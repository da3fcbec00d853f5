import {
  add,
  type Box,
  boxOfPoints,
  type Collider,
  carriedTransform,
  composeRotation,
  groupBy,
  kept,
  type Mesh,
  type Model,
  modelOnEntity,
  placePoints,
  readMesh,
  rotate,
  type SpatialEntity,
  scale,
  type Transform,
  UNPLACED,
  UNTURNED,
} from '@levelport/core';
import { joinArrays } from '../../../engines/join-arrays.js';
import { yUpPositions, yUpScale } from '../../../engines/y-up.js';
import { type EntityNode, entityNode, scripted } from '../entities.js';
import type { SceneNode } from '../text/documents.js';
import { color, type Fields, vector } from '../text/values.js';
import { fittingsOf, nameNode, pathNode, signNode } from './fittings.js';
import { meshNode } from './meshes.js';
import { actsOnTouch, commonRules, ownRules } from './rules.js';
import { boxNode, colliderNode, isSolid, LAYERS, shapeNodes } from './shapes.js';
import { directionOf, ORIGIN, undone } from './space.js';
import type { Workshop } from './workshop.js';

/** In metres. Anything smaller would be hard to point at. */
const LEAST_USABLE = 0.3;

/**
 * The entity's node is placed as its model is, so that a class can share one scene.
 * @returns That place, and where its model and what it carries are from there.
 */
function framesOf(entity: SpatialEntity, carries: boolean) {
  const { motion, model } = entity;
  const carrier = carriedTransform(
    motion?.kind === 'swing' ? { ...entity, motion: undefined } : entity,
  );
  const worn = modelOnEntity(entity);
  const turn = carries && !model ? UNTURNED : worn.rotation;
  // A motion turns about the entity's own position.
  const [outer, inner] = motion ? [ORIGIN, worn.position] : [worn.position, ORIGIN];
  const back = undone(turn);
  return {
    root: {
      ...UNPLACED,
      position: add(carrier.position, outer),
      rotation: composeRotation(carrier.rotation, turn),
    },
    carried: { ...UNPLACED, position: rotate(back, scale(outer, -1)), rotation: back },
    worn: { ...UNPLACED, position: rotate(back, inner), scale: worn.scale },
  } satisfies Record<string, Transform>;
}

function modelFields({ model }: SpatialEntity, { folder }: Workshop): Fields {
  const { scale, light, spinDegreesPerSecond } = model!;
  return scripted(folder, 'spatial/model', {
    model_scale: scale && vector(yUpScale(scale).map((factor) => factor || 0.001)),
    spin_degrees_per_second: spinDegreesPerSecond,
    is_lit: light && true,
    ambient: light && color(light.ambient),
    directed: light?.directed && color(light.directed),
    direction: light?.direction && directionOf(light.direction),
  });
}

const isUsable = ({ touch, texts, motion }: SpatialEntity) =>
  Boolean(touch ? touch.byUse : texts) ||
  (motion?.kind === 'travel' && motion.startedBy.includes('use'));

/** It may have no shape and must still be used, as a guard without a model who carries a key. */
const isAtHand = ({ touch, position, parent }: SpatialEntity) =>
  touch?.byUse && position && parent === undefined;

/** Builds the entities of one area. */
export class Entities {
  readonly #models = new Map<Model, Promise<SceneNode | undefined>>();
  readonly #modelShapes = new Map<string, Promise<SceneNode[]>>();
  readonly #meshes: Map<string | undefined, Mesh[]>;
  readonly #colliders: Map<string | undefined, Collider[]>;
  readonly #starts: Set<string | undefined>;

  constructor(private readonly shop: Workshop) {
    const { meshes, colliders, entities } = shop.area;
    this.#meshes = groupBy(meshes, ({ entity }) => entity);
    this.#colliders = groupBy(colliders, ({ entity }) => entity);
    this.#starts = new Set(entities.filter(({ role }) => role === 'start').map(({ id }) => id));
  }

  async node(entity: SpatialEntity): Promise<EntityNode> {
    const { shop } = this;
    const { folder, area, space } = shop;
    const model = entity.position && shop.modelsById.get(entity.model?.id);
    const meshes = this.#meshes.get(entity.id) ?? [];
    const carried = this.#colliders.get(entity.id) ?? [];
    const frames = framesOf(entity, meshes.length + carried.length > 0);
    const stem = `${entity.class}-${entity.id}`;

    const colliders = [...carried, ...(model?.colliders ?? [])];
    const type = this.#typeOf(entity, colliders, model);
    const isOwnShape = (collider: Collider) =>
      type === 'Area3D'
        ? !collider.touch && ['trigger', 'hazard'].includes(collider.kind)
        : isSolid(collider);
    const physics: SceneNode[] = [];
    for (const collider of colliders) {
      const shapes = await (collider.entity === undefined
        ? kept(this.#modelShapes, JSON.stringify([collider, frames.worn]), () =>
            shapeNodes(collider, frames.worn, model!.name, shop),
          )
        : shapeNodes(collider, frames.carried, stem, shop));
      physics.push(...(isOwnShape(collider) ? shapes : [colliderNode(collider, shapes, shop)]));
    }
    if (!colliders.some(isOwnShape))
      physics.push(...(await this.#feeler(entity, type, frames.worn)));

    const look = model && (await this.#modelNode(model));
    const geometry = await meshNode('Geometry', stem, meshes, shop);
    const placed = (node: SceneNode | undefined, { position, rotation }: Transform) =>
      node ? [{ ...node, fields: { ...space.placed(position, rotation), ...node.fields } }] : [];
    const isUnseen = isAtHand(entity) && !geometry;
    const isSigned = (shop.showsSigns || isUnseen) && entity.position && !look && !entity.path;
    const body = {
      type,
      fields: {
        ...(type === 'Area3D' && { collision_layer: LAYERS[isUsable(entity) ? 'usable' : 'none'] }),
        ...(look && modelFields(entity, shop)),
      },
      children: [
        ...placed(look, frames.worn),
        ...(model ? physics : []),
        ...(isSigned ? [signNode(entity)] : []),
        ...fittingsOf(entity, shop),
        ...commonRules(entity, shop),
      ],
    };
    const isNamed = isSigned && entity.emphasis !== 'minor' && !entity.backdrop;
    const node = entityNode(folder, area, entity, body, {
      fields: space.placed(frames.root.position, frames.root.rotation),
      children: [
        ...placed(geometry, frames.carried),
        ...(model ? [] : physics),
        ...pathNode(entity, frames.root, shop),
        ...(isNamed ? [nameNode(entity, shop)] : []),
        ...ownRules(entity, frames.root, shop),
      ],
    });
    // The player begins with what the start holds.
    if (this.#starts.has(entity.parent)) node.groups!.push('held');
    return node;
  }

  #typeOf(entity: SpatialEntity, colliders: Collider[], model: Model | undefined): string {
    if (entity.motion) return 'AnimatableBody3D';
    const hasSize = colliders.length > 0 || model?.meshes.length || entity.halfExtents;
    const isFelt = colliders.some(({ kind }) => kind === 'trigger');
    if (hasSize && (actsOnTouch(entity) || isUsable(entity) || isFelt)) return 'Area3D';
    if (colliders.some(isSolid)) return 'StaticBody3D';
    return model || hasSize || !entity.position ? 'Node3D' : 'Marker3D';
  }

  #modelNode(model: Model): Promise<SceneNode | undefined> {
    return kept(this.#models, model, () =>
      meshNode('Model', model.name, model.meshes, this.shop, model),
    );
  }

  /** What is touched or pointed at, for an entity with no collider to that end. */
  async #feeler(entity: SpatialEntity, type: string, worn: Transform): Promise<SceneNode[]> {
    const usable = isUsable(entity);
    const box = (type === 'Area3D' || usable) && (await this.#boxOf(entity, worn));
    if (!box) return [];
    const children = [boxNode(box, usable ? LEAST_USABLE : undefined)];
    const fields = { collision_layer: LAYERS.usable };
    return type === 'Area3D' ? children : [{ name: 'Handle', type: 'Area3D', fields, children }];
  }

  /** In Godot's terms, from the entity's node. */
  async #boxOf(entity: SpatialEntity, worn: Transform): Promise<Box | undefined> {
    const { halfExtents = isAtHand(entity) ? ORIGIN : undefined, model: use } = entity;
    const { folder, space, modelsById } = this.shop;
    const model = modelsById.get(use?.id);
    if (!model?.meshes.length) {
      const max = halfExtents && space.point(halfExtents);
      return max && { min: scale(max, -1), max };
    }
    const meshes = await Promise.all(model.meshes.map((mesh) => readMesh(folder.data.blobs, mesh)));
    const { positions } = joinArrays(
      meshes.map(({ positions, indices }) => ({ positions, indices })),
    );
    const points = yUpPositions(placePoints(positions, worn), space.metresPerUnit);
    return points.length > 0 ? boxOfPoints(points) : undefined;
  }
}
