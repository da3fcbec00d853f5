import type { Node, Scene } from '@gltf-transform/core';
import {
  groupBy,
  type MeshData,
  type SpatialArea,
  type SpatialEntity,
  UniqueNames,
} from '@levelport/core';
import { animate } from './clips.js';
import { colliderMesh, colliderNode } from './colliders.js';
import { carry, entityNode } from './entities.js';
import { meshesOf, nodeShowing } from './meshes.js';
import type { Models } from './models.js';
import { buildSky } from './sky.js';
import { buildSurfaces, readSurface } from './surfaces.js';
import type { SceneOptions, Workshop } from './workshop.js';

const GROUP_NAMES = ['world', 'sky', 'entities', 'colliders'];

/** An area as up to four nodes: `world`, `sky`, `entities` and `colliders`. */
export async function buildScene(
  area: SpatialArea,
  { lighting, colliders }: SceneOptions,
  models: Models,
  workshop: Workshop,
): Promise<Scene> {
  const { document, blobs, materialsById } = workshop;
  const { id, metresPerUnit, toGame, player, properties } = area;
  const scene = document
    .createScene(area.name)
    .setExtras({ id, metresPerUnit, toGame, player, properties });
  const names = new UniqueNames(GROUP_NAMES);
  const addGroup = (name: string, children: readonly Node[]) => {
    if (children.length === 0) return;
    scene.addChild(
      children.reduce((group, child) => group.addChild(child), document.createNode(name)),
    );
  };

  const [surfaces, shell]: [MeshData[], MeshData[]] = [[], []];
  for (const record of area.meshes) {
    if (record.triangleCount === 0) continue;
    const material = materialsById.get(record.material)!;
    (material.blend === 'sky' ? shell : surfaces).push(
      await readSurface(blobs, record, material, lighting),
    );
  }

  const entities = new Map<string | undefined, { entity: SpatialEntity; node: Node }>(
    area.entities.map((entity) => [
      entity.id,
      { entity, node: entityNode(document, entity, metresPerUnit, names) },
    ]),
  );
  const built = await buildSurfaces(surfaces, area, lighting, workshop);
  for (const [id, parts] of groupBy(built, ({ owner }) => owner)) {
    const owner = entities.get(id);
    const name = owner ? names.take(`${owner.node.getName()} mesh`) : 'world';
    const primitives = parts.map(({ primitive }) => primitive);
    const meshes = meshesOf(document, name, primitives);
    const node = nodeShowing(document, name, meshes, names);
    if (owner) carry(owner.node, owner.entity, node, metresPerUnit);
    else scene.addChild(node);
  }
  for (const { node, entity } of entities.values()) {
    await models.dress(node, entity, names);
    animate(node, entity, workshop);
  }

  const sky = buildSky(shell, surfaces, area, workshop);
  if (sky) scene.addChild(sky);
  const entityNodes = [...entities.values()].map(({ node }) => node);
  addGroup('entities', entityNodes);

  const worldColliders = [];
  for (const collider of colliders ? area.colliders : []) {
    const mesh = await colliderMesh(collider, workshop);
    if (!mesh) continue;
    const owner = entities.get(collider.entity);
    const node = colliderNode(collider, mesh, owner?.node.getName() ?? 'world', names, workshop);
    if (owner) carry(owner.node, owner.entity, node, metresPerUnit);
    else worldColliders.push(node);
  }
  addGroup('colliders', worldColliders);
  // The library writes an empty list of nodes, which glTF does not allow.
  if (scene.listChildren().length === 0) scene.addChild(document.createNode('world'));
  return scene;
}
