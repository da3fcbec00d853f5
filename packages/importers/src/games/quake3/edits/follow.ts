import {
  isSame,
  type Level,
  type LevelData,
  mapById,
  type Reporter,
  type SpatialArea,
  type SpatialEntity,
} from '@levelport/core';
import { fallOnto, solidsIn } from '../models/floor.js';
import { isSuspended, restingItem } from '../models/place-models.js';
import { pathOf } from '../models/shapes.js';
import { itemOf } from '../play/items.js';
import { deriveFrom } from './derive.js';
import { areSameKeys, keysOf, modelOf, ownersOf, settleKeys } from './keys.js';

/** An edit to one of these is one to the keys. */
const SPELT_FIELDS = ['class', 'name', 'team', 'position', 'rotation', 'light', 'links'] as const;

export const RULE_FIELDS = ['motion', 'launch', 'arrival', 'relay', 'touch'] as const;

/** These follow from the keys, and an edit to them has no way back. */
export const DERIVED_FIELDS = ['role', 'camera', 'halfExtents', ...RULE_FIELDS, 'texts'] as const;

const isRemapped = ({ original }: SpatialEntity) =>
  Boolean(original?.class ?? original?.propertyNames);

/** It has the model of its like, if the level has one, and comes to rest so far below its place. */
function dropItem(entity: SpatialEntity, { models = [] }: Level, fall: number) {
  const [item, light] = [itemOf(entity), entity.model?.light];
  const ids = item ? [pathOf(item.models[0]), `stand-in/${item.kind}`] : [];
  const id = ids.find((wanted) => models.some((model) => model.id === wanted));
  delete entity.model;
  if (id && entity.position)
    entity.model = { id, ...restingItem(entity, fall), ...(light && { light }) };
}

/** Drops those that were edited, and those under which a mover has come or gone. */
async function dropItems(
  area: SpatialArea,
  edited: Set<SpatialEntity>,
  { level, blobs }: LevelData,
) {
  const formerMovers = await solidsIn(level.areas[0] as SpatialArea, 'movers', blobs);
  const movers = await solidsIn(area, 'movers', blobs);
  const solids = [...(await solidsIn(area, 'world', blobs)), ...movers];
  for (const entity of area.entities) {
    const { position } = entity;
    const falls = position && itemOf(entity) && !isSuspended(entity);
    const isUnsettled =
      falls && fallOnto(formerMovers, position, -1) !== fallOnto(movers, position, -1);
    if (edited.has(entity) || isUnsettled)
      dropItem(entity, level, falls ? fallOnto(solids, position) : 0);
  }
}

function takeShape(entity: SpatialEntity, area: SpatialArea, before: SpatialArea): void {
  const owner = ownersOf(before.entities).get(String(entity.properties.model));
  const swapped = <Part extends { entity?: string }>(now: Part[], old: Part[]) => [
    ...now.filter((part) => part.entity !== entity.id),
    ...old.flatMap((part) =>
      owner && part.entity === owner.id ? { ...part, entity: entity.id } : [],
    ),
  ];
  area.meshes = swapped(area.meshes, before.meshes);
  area.colliders = swapped(area.colliders, before.colliders);
}

/** Brings keys and fields of an edited level into line. What no edit touches stays as it is. */
export async function followEdits(
  level: Omit<Level, 'images'>,
  original: LevelData,
  report: Reporter,
): Promise<void> {
  const [area, old] = [level.areas[0], original.level.areas[0]] as [SpatialArea, SpatialArea];
  if (old.entities.some(isRemapped)) return;
  const byId = mapById(old.entities);
  const all = area.entities.map((entity) => ({ entity, before: byId.get(entity.id) }));
  const settled = settleKeys(all, old.entities, report);
  const isChanged = ({ entity, before }: (typeof all)[number]) =>
    !before || !areSameKeys(keysOf(before), settled.get(entity)!);
  if (all.length === old.entities.length && !all.some(isChanged)) return;

  const was = await deriveFrom(new Map(old.entities.map((each) => [each, keysOf(each)])), original);
  const now = await deriveFrom(settled, original);
  const items = new Set<SpatialEntity>();
  for (const each of all) {
    const [{ entity }, model] = [each, modelOf(each, old.entities)];
    const [from, to] = [was.entities.get(model?.id as string), now.entities.get(entity.id)!];
    const unedited = DERIVED_FIELDS.filter(
      (field) => !model || isSame(entity[field], model[field]),
    );
    for (const field of [...SPELT_FIELDS, ...unedited]) {
      if (isSame(from?.[field], to[field])) continue;
      if (to[field] === undefined) delete entity[field];
      else Object.assign(entity, { [field]: to[field] });
    }
    if (!isChanged(each)) continue;
    entity.properties = to.properties;
    for (const field of ['propertyTypes', 'original', 'tiled'] as const) delete entity[field];
    if (to.properties.noise !== model?.properties.noise) delete entity.sounds;
    if (to.properties.model !== model?.properties.model) takeShape(entity, area, old);
    if (itemOf(entity) || (model && itemOf(model))) items.add(entity);
  }
  if (now.hasItems) await dropItems(area, items, original);
  if (now.texts.length > 0) level.texts = now.texts;
  else delete level.texts;
}
