import { add, type ModelUse, type SpatialEntity, subtract, type Vec3 } from '@levelport/core';
import type { MapFile } from '../bsp/map-file.js';
import type { Scenery } from '../level/scenery.js';
import { itemOf } from '../play/items.js';
import { hasFlag, originOf, saneVector, textOf } from '../play/keys.js';
import type { World } from '../play/world.js';
import { fallsFrom } from './floor.js';
import { lightGridOf } from './light-grid.js';
import { ModelSet, type ModelSources } from './model-set.js';

const SUSPENDED = 1;
/** The game draws an item this far above where it lies, and a weapon higher still. */
const HOVER = 4;
const WEAPON_HOVER = 12;
const DEGREES_PER_SECOND = 360 / 2.048;
/** The game has room for 1,024 entities. Each fall is tested against all of the map. */
const MOST_FALLS = 1024;

export const isSuspended = (item: SpatialEntity) => hasFlag(item, SUSPENDED);

/** How the game shows an item that has fallen so far. */
export function restingItem(entity: SpatialEntity, fall: number): Omit<ModelUse, 'id'> {
  const { kind } = itemOf(entity)!;
  const rise = (kind === 'weapon' ? WEAPON_HOVER : HOVER) - fall;
  return {
    ...(rise !== 0 && { offset: saneVector([0, 0, rise]) }),
    ...(entity.rotation && { rotation: [0, 0, 0, 1] }),
    spinDegreesPerSecond: DEGREES_PER_SECOND * (kind === 'health' ? 2 : 1),
  };
}

/**
 * Gives items and movers their models.
 * @param hasItems Whether the map's items are Quake 3's.
 */
export async function placeModels(
  map: MapFile,
  world: World,
  { geometry, brushModels }: Scenery,
  hasItems: boolean,
  sources: ModelSources,
) {
  const set = new ModelSet(sources);
  const lightAt = lightGridOf(map, brushModels[0]!.box, world.setting('gridsize'));
  const use = (entity: SpatialEntity, id: string, offset: Vec3): ModelUse => ({
    id,
    ...(offset.some(Boolean) && { offset: saneVector(offset) }),
    light: lightAt(add(entity.position!, offset)),
  });

  const items = hasItems
    ? world.entities.filter((entity) => entity.position && itemOf(entity))
    : [];
  const falling = items.filter((entity) => !isSuspended(entity));
  if (falling.splice(MOST_FALLS).length > 0) {
    const message = `The game has room for ${MOST_FALLS} entities. Items past those are not dropped to the floor.`;
    sources.report.warn('limit-exceeded', message, map.lump('entities').placeOf(0));
  }
  const falls = fallsFrom(falling.map(originOf), brushModels, geometry);
  const fallOf = new Map(falling.map((entity, index) => [entity, falls[index]]));
  for (const entity of items) {
    const { id } = await set.ofItem(itemOf(entity)!);
    const resting = restingItem(entity, fallOf.get(entity) ?? 0);
    entity.model = { ...use(entity, id, resting.offset ?? [0, 0, 0]), ...resting };
  }

  for (const { entity, turn } of brushModels) {
    const name = entity && /^func_/i.test(entity.class) && textOf(entity, 'model2');
    const model = name && (await set.named(name));
    if (!model) continue;
    const offset = subtract(originOf(entity), entity.position!);
    entity.model = { ...use(entity, model.id, offset), ...(turn && { rotation: turn }) };
  }
  return set.finish();
}
