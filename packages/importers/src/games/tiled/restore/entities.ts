import { type FlatEntity, groupBy, mapById, UniqueNames } from '@levelport/core';
import {
  COMPANIONS,
  companionId,
  isOnMap,
  namesOfHeld,
  type TiledObject,
  toXmlCharacters,
  withoutHints,
} from '@levelport/core/formats/tiled';
import { objectsOf, walkTiledLayers } from '../read/layers.js';
import type { MapContext, ObjectLookup } from './context.js';
import { lookUp, ownerOf, storedId } from './edits.js';
import { restoreEntity } from './entity.js';

/** The objects that are only the range, path or shape of another. */
function findCompanions(objects: TiledObject[], { lose }: MapContext): Map<number, TiledObject> {
  const named = new Set(
    objects.flatMap(({ properties }) =>
      properties
        .filter(({ name, type }) => type === 'object' && COMPANIONS.some((kind) => kind === name))
        .map(({ value }) => value),
    ),
  );
  const isCompanion = (object: TiledObject) =>
    ownerOf(object) !== undefined ||
    (named.has(object.id) && !object.gid && storedId(object) === undefined);
  const companions = objects.filter(isCompanion);
  // One that a deleted object has left behind is no edit, but a copy of one is.
  const byOwner = groupBy(companions, (each) => `${each.type} ${ownerOf(each)}`);
  for (const [, ...copies] of byOwner.values()) {
    for (const { id, type } of copies.filter((copy) => !named.has(copy.id)))
      lose(`object ${id}, a ${type} that no object names as its own`);
  }
  return mapById(companions);
}

/**
 * The exported entity that each object is. Copying an object copies its stored id too, so the one
 * that also has the exported object's number comes first.
 */
function matchObjects(objects: TiledObject[], { dialect, model, kinship }: MapContext) {
  const matches = new Map<TiledObject, FlatEntity>();
  if (kinship === 'new') return matches;
  const free = new Map(
    model.area.entities.filter(isOnMap).map((entity) => [toXmlCharacters(entity.id), entity]),
  );
  const byNumber = new Map(
    model.record.objects.map(([entity, object]) => [object, toXmlCharacters(entity)]),
  );
  const idOf = (object: TiledObject) => {
    const stored = dialect.addsFacts ? storedId(object) : byNumber.get(object.id);
    return stored === undefined ? undefined : toXmlCharacters(stored);
  };
  for (const mustKeepNumber of [true, false]) {
    for (const object of objects) {
      const id = idOf(object);
      const entity = id === undefined ? undefined : free.get(id);
      if (!entity || matches.has(object)) continue;
      if (mustKeepNumber ? byNumber.get(object.id) !== id : entity.class !== object.type) continue;
      matches.set(object, entity);
      free.delete(id!);
    }
  }
  return matches;
}

/** The entity that an object was copied from, perhaps on another map. */
function sourceOfCopy(
  object: TiledObject,
  ownEntities: ReadonlyMap<FlatEntity, unknown>,
  { entitiesById, dialect }: MapContext,
) {
  const id = dialect.addsFacts ? storedId(object) : undefined;
  const sources = (entitiesById.get(id as string) ?? []).filter(
    (entity) => entity.class === object.type && isOnMap(entity),
  );
  return sources.find((entity) => ownEntities.has(entity)) ?? sources[0];
}

/** What is held off the map stays for as long as its holder does. */
function withoutOrphans(entities: FlatEntity[]): FlatEntity[] {
  const ids = new Set(entities.map(({ id }) => id));
  const held = groupBy(
    entities.filter((entity) => !isOnMap(entity) && entity.parent !== undefined),
    ({ parent }) => parent!,
  );
  const gone = new Set([...held.keys()].filter((holder) => !ids.has(holder)));
  for (const holder of gone) for (const { id } of held.get(holder) ?? []) gone.add(id);
  return entities.filter(({ id }) => !gone.has(id));
}

/** @param entityLayers The id of each entity layer, by Tiled's. */
export function restoreEntities(
  context: MapContext,
  entityLayers: Map<number, string>,
): { entities: FlatEntity[]; numbers: Map<string, number> } {
  const { map, model, kinship, dialect } = context;
  const all = objectsOf(map.layers);
  const companions = findCompanions(dialect.addsFacts ? all : [], context);
  for (const companion of companions.values()) {
    const added = withoutHints(companion.properties, dialect.hints.object(companion));
    if (companion.name || added.some(({ name }) => name !== 'ownerId'))
      context.lose("the name and properties of an object's range, path or shape");
  }
  const objects = all.filter(({ id }) => !companions.has(id));
  const matches = matchObjects(objects, context);
  const before = kinship === 'new' ? [] : model.area.entities;
  const names = new UniqueNames(before.map(({ id }) => id));
  const newId = ({ id }: TiledObject) => names.take(dialect.idPrefix + id);
  const ids = new Map(
    objects.map((object) => [object.id, matches.get(object)?.id ?? newId(object)]),
  );
  const offMap = before.filter((entity) => !isOnMap(entity));
  const held = groupBy(offMap, ({ parent }) => parent);
  const lookup: ObjectLookup = {
    holdingsOf: (id) => (id === undefined ? undefined : namesOfHeld(held.get(id))),
    entityOf: (objectId) => ids.get(objectId),
    companion: (objectId) => companions.get(objectId),
    offMap: new Set(offMap.map(({ id }) => id)),
  };

  // Within a layer the map's order wins. Across layers, entities keep the places that they had.
  const ranks = new Map(before.map((entity, index) => [entity, index]));
  const ranked = offMap.map((entity) => ({ entity: { ...entity }, rank: ranks.get(entity)! }));
  for (const layer of walkTiledLayers(map.layers)) {
    if (layer.type !== 'objectgroup') continue;
    const own = layer.objects.filter(({ id }) => !companions.has(id));
    const places = own
      .map((object) => ranks.get(matches.get(object)!) ?? before.length)
      .sort((a, b) => a - b);
    own.forEach((object, index) => {
      const model = matches.get(object) ?? sourceOfCopy(object, ranks, context);
      const entity = restoreEntity(object, model, ids.get(object.id)!, lookup, context);
      if (entityLayers.has(layer.id)) entity.layer = entityLayers.get(layer.id);
      else delete entity.layer;
      ranked.push({ entity, rank: places[index]! });
    });
  }
  const layerIds = new Set(entityLayers.values());
  for (const { entity } of ranked) if (!layerIds.has(entity.layer as string)) delete entity.layer;
  const entities = withoutOrphans(
    ranked.sort((a, b) => a.rank - b.rank).map(({ entity }) => entity),
  );

  const numbers = new Map<string, number>();
  for (const { id, properties } of objects) {
    numbers.set(ids.get(id)!, id);
    for (const kind of companions.size > 0 ? COMPANIONS : []) {
      const companion = companions.get(lookUp(properties).number(kind) ?? 0);
      if (companion) numbers.set(companionId(kind, ids.get(id)!), companion.id);
    }
  }
  return { entities, numbers };
}
