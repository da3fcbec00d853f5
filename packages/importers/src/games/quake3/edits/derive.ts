// What loading a map makes of its entities' keys, worked out from a level, without the map.
import {
  add,
  type Box,
  boxOfBoxes,
  boxOfPoints,
  type LevelData,
  mapById,
  Reporter,
  readCollider,
  type SpatialArea,
  type SpatialEntity,
  subtract,
  tidyVector,
} from '@levelport/core';
import { FORMATS, type FormatName } from '../bsp/signatures.js';
import { aimAtTargets, entityOf } from '../level/entities.js';
import { linkEntities } from '../level/links.js';
import { applyRules } from '../play/rules.js';
import { gatherMessages } from '../play/sounds.js';
import { World } from '../play/world.js';
import { blockOf, isWorldspawn } from '../text/blocks.js';
import { parseVector } from '../text/tokens.js';
import { anchorOf, type Keys, ownersOf } from './keys.js';

/** As it is stored. */
async function boxOf(
  owner: SpatialEntity,
  { colliders }: SpatialArea,
  blobs: LevelData['blobs'],
): Promise<Box | undefined> {
  const [anchor, { halfExtents }] = [anchorOf(owner), owner];
  if (halfExtents) return { min: subtract(anchor, halfExtents), max: add(anchor, halfExtents) };
  const own = colliders.filter(({ entity }) => entity === owner.id);
  const corners = await Promise.all(own.map((collider) => readCollider(blobs, collider)));
  const { min, max } = boxOfBoxes(corners.map(boxOfPoints));
  return min[0] <= max[0] ? { min: add(anchor, min), max: add(anchor, max) } : undefined;
}

/** @param original Its entities tell where the brush models lie, and how large they are. */
export async function deriveFrom(keys: Map<SpatialEntity, Keys>, { level, blobs }: LevelData) {
  const area = level.areas[0] as SpatialArea;
  const owners = ownersOf(area.entities);
  const entities: SpatialEntity[] = [];
  const brushModels: { entity: SpatialEntity; box?: Box }[] = [];
  for (const [{ id }, own] of keys) {
    const block = blockOf(own);
    const [owner, origin] = [owners.get(own.get('model') as string), own.get('origin')];
    const isPlaced = (owner || origin !== undefined) && !isWorldspawn(block);
    const place = parseVector(origin ?? '');
    const position = owner ? tidyVector(add(place, anchorOf(owner))) : place;
    const entity = entityOf(block, id, isPlaced ? position : undefined);
    entities.push(entity);
    if (owner?.halfExtents) entity.halfExtents = owner.halfExtents;
    if (owner) brushModels.push({ entity, box: await boxOf(owner, area, blobs) });
  }
  const unheard = new Reporter();
  linkEntities(entities, {}, unheard, false);
  aimAtTargets(entities);
  const world = new World(entities, brushModels, unheard, {});
  const { format } = level.source;
  const hasItems =
    Object.hasOwn(FORMATS, format) && applyRules(world, format as FormatName, unheard, {});
  return {
    entities: mapById(entities),
    hasItems,
    texts: gatherMessages(entities),
  };
}
