import type { Entity, FlatEntity, Light, Tile } from '@levelport/core';
import { isRole } from '@levelport/core/document';
import {
  COMPANIONS,
  ENTITY_RULES,
  fieldsOf,
  fromTiledColor,
  linkNames,
  RESERVED_NAMES,
  type TiledObject,
  withLinkSuffixes,
  withoutHints,
} from '@levelport/core/formats/tiled';
import { placeObject, remainderOfObject, roleOfForm } from '../level/entity.js';
import type { MapContext, ObjectLookup } from './context.js';
import {
  isAlike,
  lookUp,
  setField,
  takeColorEdit,
  takeEdit,
  takePropertyEdits,
  takeRemainder,
} from './edits.js';
import { takeGeometryEdits } from './geometry.js';
import { restoreLinks } from './links.js';
import { ruleLosses, takeRuleEdits } from './rules.js';

const LIGHT_TYPES: Light['type'][] = ['point', 'spot', 'directional'];

/** An object that was given another tile gives up what it had from the old one. */
function followTile(entity: FlatEntity, before: Tile, now: Tile): void {
  if (now.class && entity.class === before.class) entity.class = now.class;
  const kept = Object.entries(entity.properties).flatMap(([name, value]) => {
    if (!Object.hasOwn(before.properties, name) || !isAlike(before.properties[name], value))
      return [[name, value]];
    return Object.hasOwn(now.properties, name) ? [[name, now.properties[name]]] : [];
  });
  entity.properties = Object.fromEntries(kept);
}

const AMOUNTS = [
  'headingDegrees',
  'planHeight',
  'lightIntensity',
  'lightRange',
  'lightConeDegrees',
];

/** The names of those properties that levelport reads, but whose values it cannot. */
export function unusableFacts(
  { properties }: TiledObject,
  reserved: ReadonlySet<string>,
): string[] {
  const { text, number, amount } = lookUp(properties);
  const isUsable = (name: string) => {
    if (AMOUNTS.includes(name)) return amount(name) !== undefined;
    if (name === 'holder' || COMPANIONS.some((kind) => kind === name))
      return number(name) !== undefined;
    if (name === 'role') return isRole(text(name));
    if (name === 'lightType') return LIGHT_TYPES.some((type) => type === text(name));
    return name === 'lightColor' ? fromTiledColor(text(name) ?? '') : text(name) !== undefined;
  };
  return properties
    .filter(({ name, value }) => reserved.has(name) && value !== '' && !isUsable(name))
    .map(({ name }) => name);
}

export function takeFactEdits(
  entity: Entity,
  object: TiledObject,
  lookup: Pick<ObjectLookup, 'entityOf' | 'offMap'>,
): void {
  const { text, number, amount } = lookUp(object.properties);
  const role = text('role');
  if (isRole(role)) entity.role = role;
  takeEdit(entity, 'team', text('team'));
  if (!lookup.offMap.has(entity.parent as string) || number('holder')) {
    const holder = lookup.entityOf(number('holder') ?? 0);
    setField(entity, 'parent', holder === entity.id ? undefined : holder);
  }
  // To take a light's type away puts it out, but a new one needs none.
  const isLit =
    !entity.light && (text('lightColor') || amount('lightRange') || amount('lightIntensity'));
  const type =
    LIGHT_TYPES.find((candidate) => candidate === text('lightType')) ??
    (isLit ? 'point' : undefined);
  const light: Light | undefined = type && { color: '#ffffff', ...entity.light, type };
  setField(entity, 'light', light);
  if (!light) return;
  takeColorEdit(light, 'color', fromTiledColor(text('lightColor') ?? '') ?? '#ffffff');
  takeEdit(light, 'intensity', amount('lightIntensity'));
  takeEdit(light, 'range', amount('lightRange'));
  takeEdit(light, 'coneDegrees', amount('lightConeDegrees'));
}

/** @param model The exported entity that the object is, or is a copy of. A new object has none. */
export function restoreEntity(
  object: TiledObject,
  model: FlatEntity | undefined,
  id: string,
  lookup: ObjectLookup,
  context: MapContext,
): FlatEntity {
  const { level, dialect, space } = context;
  const found = context.gids.find(object.gid ?? 0);
  const kind = object.type || (found?.tile.class ?? '');
  const kin = model ? undefined : context.kindred().closestTo(kind, found);
  const entity: FlatEntity = model
    ? { ...model, id }
    : {
        id,
        role: kin?.role ?? roleOfForm(placeObject(object, found, space)),
        class: kind || (kin?.class ?? ''),
        links: [],
        properties: found?.tile.properties ?? {},
        ...(found?.tile.propertyTypes && { propertyTypes: found.tile.propertyTypes }),
      };
  if (model) takeEdit(entity, 'class', isAlike(model.class, object.type) ? model.class : kind);
  takeEdit(entity, 'name', object.name || undefined, '');
  takeEdit(entity, 'hidden', !object.visible || undefined, false);
  takeEdit(entity, 'opacity', object.opacity === 1 ? undefined : object.opacity, 1);
  takeGeometryEdits(entity, object, found, lookup, space);
  const hints = dialect.hints.object(object);
  // A shape that the user drew may well be meant as a wall, and is given no hints.
  const isAuthored = model ? model.tiled?.isAuthored : hints.length > 0;
  const stated = withoutHints(object.properties, isAuthored ? [] : hints, model?.properties);
  const rest =
    dialect.keepsForm || isAuthored
      ? remainderOfObject(object, entity, found, space)
      : object.tiled;
  takeRemainder(entity, rest, { isAuthored });

  const reserved = dialect.reserved.object;
  const names = reserved ? linkNames(entity.links, fieldsOf(entity, reserved)) : [];
  const forLinks = withLinkSuffixes(names);
  const unlinked = stated.filter(({ name }) => !forLinks.has(name));
  const own = takeRuleEdits(dialect.addsFacts ? ENTITY_RULES : [], entity, unlinked, {
    tiles: context.tileNames,
    space,
    // A copy that was given another class still shows the rules of its original.
    sources: model ? [model] : (context.entitiesById.get(lookUp(stated).text('entityId')!) ?? []),
    ...ruleLosses(context.library, context.map.file),
  });
  entity.links = restoreLinks(entity, names, object.properties, lookup, context);
  const inherited = model ? (entity.tiled?.inherited ?? []) : Object.keys(entity.properties);
  const ofTile = fieldsOf(found?.tile ?? {}, reserved).filter(
    ({ name, path }) => inherited.includes(path[0]!) && !own.some((each) => each.name === name),
  );
  takePropertyEdits(entity, [...ofTile, ...own], { reserved, kin });
  if (dialect.addsFacts) {
    takeFactEdits(entity, object, lookup);
    takeEdit(entity, 'headingDegrees', lookUp(object.properties).amount('headingDegrees'));
    for (const name of unusableFacts(object, RESERVED_NAMES.object))
      context.lose(`the value of ${name} in object ${object.id}`);
    const holds = lookUp(object.properties).text('holds');
    if (holds !== undefined && !isAlike(holds, lookup.holdingsOf(model?.id)))
      context.lose(`an edit of what object ${object.id} holds`);
  }

  const { tileset, tile } = model?.sprite ?? {};
  if (!found || (tileset === found.ref.tileset && tile === found.ref.tile)) return entity;
  const { tiles } = level.tilesets.find((each) => each.id === tileset) ?? {};
  const before = tiles?.find((each) => each.id === tile);
  if (before) followTile(entity, before, found.tile);
  return entity;
}
