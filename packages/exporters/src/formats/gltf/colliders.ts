import type { Mesh, Node } from '@gltf-transform/core';
import { type Collider, kept, readCollider, type UniqueNames } from '@levelport/core';
import type { Workshop } from './workshop.js';

/** Godot makes a static body of a node named so, and drops its mesh. */
const BODY_SUFFIX = '-colonly';

/** Colliders that share a buffer share a mesh. `undefined` for one with no triangles. */
export function colliderMesh(
  collider: Collider,
  { document, blobs, materials, primitives, colliderMeshes }: Workshop,
): Promise<Mesh | undefined> {
  return kept(colliderMeshes, collider.buffer, async () => {
    const positions = await readCollider(blobs, collider);
    if (positions.length === 0) return undefined;
    const primitive = primitives.create({ positions }, materials.undrawn());
    return document.createMesh(collider.kind).addPrimitive(primitive);
  });
}

/** Only what stops a player becomes a body. */
export function colliderNode(
  { kind, closed, touch }: Collider,
  mesh: Mesh,
  ownerName: string,
  names: UniqueNames,
  { document }: Workshop,
): Node {
  const suffix = kind === 'solid' || kind === 'clip' ? BODY_SUFFIX : '';
  return document
    .createNode(names.take(`${ownerName} ${kind}`, suffix))
    .setMesh(mesh)
    .setExtras({ collider: kind, closed, touch });
}
