import {
  type Annotated,
  compareText,
  groupBy,
  type Json,
  kept,
  type Properties,
  walkLayers,
} from '@levelport/core';
import {
  AREA_RULES,
  ENTITY_RULES,
  fieldsOf,
  isRecord,
  MADE_TYPES,
  type Member,
  markOfType,
  type RuleClass,
  type RuleOwner,
  TILE_RULES,
  type TiledProperty,
  typeOfMember,
} from '@levelport/core/formats/tiled';
import { colorOf } from '../../render/colors.js';
import type { FolderContext } from './context.js';

const GREY = '#a0a0a4';
const MOST_VALUES = 1024;

const EMPTY_VALUES = new Map<string, Json>([
  ['string', ''],
  ['color', ''],
  ['file', ''],
  ['int', 0],
  ['float', 0],
  ['object', 0],
  ['bool', false],
]);

interface ClassSummary {
  color: string;
  uses: Set<string>;
  members: Map<string, TiledProperty>;
}

/** The classes of objects and tiles, each with the properties that all of its instances have. */
function classesOf({ level, dialect }: FolderContext): Properties[] {
  const classes = new Map<string, ClassSummary>();
  const note = (name: string | undefined, use: string, color: string, fields: TiledProperty[]) => {
    if (!name) return;
    const own = new Map(fields.map((field) => [field.name, field]));
    const summary = kept(classes, name, () => ({ color, uses: new Set(), members: own }));
    summary.uses.add(use);
    for (const [member, { type }] of summary.members) {
      if (own.get(member)?.type !== type || !EMPTY_VALUES.has(type)) summary.members.delete(member);
    }
  };
  for (const entity of level.areas.flatMap((area) => [...area.entities])) {
    note(entity.class, 'object', colorOf(entity), fieldsOf(entity, dialect.reserved.object));
  }
  for (const tile of level.tilesets.flatMap(({ tiles }) => tiles)) {
    note(tile.class, 'tile', GREY, fieldsOf(tile, dialect.reserved.tile));
  }
  return [...classes].map(([name, { color, uses, members }]) =>
    describeClass(name, color, [...uses], [...members.values()]),
  );
}

function describeClass(
  name: string,
  color: string,
  useAs: string[],
  members: TiledProperty[],
): Properties {
  return {
    ...{ name, type: 'class', color, drawFill: true, useAs },
    members: members.map(({ name, type, propertytype }) => ({
      ...{ name, type, ...(propertytype && { propertyType: propertytype }) },
      value: EMPTY_VALUES.get(type) ?? (type === 'list' ? [] : {}),
    })),
  };
}

/** The classes of the rules of play, where the level has any: also those that a user may yet add. */
function ruleClassesOf({ level, dialect }: FolderContext): Properties[] {
  const types: RuleClass[] = [...AREA_RULES, ...ENTITY_RULES, ...TILE_RULES];
  const owners: RuleOwner[] = [
    ...level.areas.flatMap((area) => [area, ...area.entities]),
    ...level.tilesets.flatMap(({ tiles }) => tiles),
  ];
  if (!dialect.addsFacts || !owners.some((owner) => types.some(({ name }) => owner[name])))
    return [];
  const blankOf = (member: Member) => ({
    name: member.name,
    type: typeOfMember(member),
    value: '',
  });
  return types.map(({ className, members }) =>
    describeClass(className, GREY, ['property'], members.map(blankOf)),
  );
}

/** An enum stores a value's place in its list, so numbers need a name for each below them. */
function describeEnum(name: string, uses: TiledProperty[]): Properties {
  const storageType = uses[0]!.type === 'int' ? 'int' : 'string';
  const words = uses.flatMap(({ value }) => String(value).split(',')).filter(Boolean);
  const highest = uses.reduce((most, { value }) => Math.max(most, Number(value) || 0), 0);
  const numbers = Array.from({ length: Math.min(highest + 1, MOST_VALUES) }, (_, at) => `${at}`);
  return {
    ...{ name, type: 'enum', storageType },
    values: storageType === 'int' ? numbers : [...new Set(words)],
    valuesAsFlags: uses.some(({ value }) => String(value).includes(',')),
  };
}

function* withMembers(properties: TiledProperty[]): Generator<TiledProperty> {
  for (const property of properties) {
    yield property;
    if (Array.isArray(property.value)) yield* withMembers(property.value);
  }
}

/** The enums and classes that properties name, as far as their values show them. */
function propertyTypesOf({ level }: FolderContext): Properties[] {
  const owners: Partial<Annotated>[] = [
    level,
    ...level.areas.flatMap((area) => [
      area,
      ...area.entities,
      ...('layers' in area ? walkLayers(area.layers) : []),
    ]),
    ...level.tilesets.flatMap((tileset) => [
      tileset,
      ...tileset.tiles.flatMap((tile) => [tile, ...(tile.collision ?? [])]),
    ]),
  ];
  const typed = owners
    .flatMap((owner) => (owner.propertyTypes ? [...withMembers(fieldsOf(owner))] : []))
    .filter(({ propertytype }) => propertytype);
  return [...groupBy(typed, ({ propertytype }) => propertytype!)].map(([name, uses]) => {
    if (uses[0]!.type !== 'class') return describeEnum(name, uses);
    const all = uses.flatMap(({ value }) => (Array.isArray(value) ? value : []));
    const members = new Map(all.map((member) => [member.name, member]));
    return describeClass(name, GREY, ['property', 'object', 'tile'], [...members.values()]);
  });
}

/**
 * A project with the types of the level's own project, and then a colour
 * and the usual properties for each other class.
 */
export function describeProject(folder: FolderContext): Properties {
  const { propertyTypes, properties, compatibilityVersion } = folder.level.tiled?.project ?? {};
  const own = Array.isArray(propertyTypes) ? propertyTypes.filter(isRecord) : [];
  const types = [...classesOf(folder), ...propertyTypesOf(folder), ...ruleClassesOf(folder)];
  const made = new Map(types.map((type) => [type.name, type]));
  for (const { name } of own) made.delete(name);
  const lastId = own.reduce((most, { id }) => Math.max(most, Number(id) || 0), 0);
  const added = [...made.values()]
    .sort((a, b) => compareText(String(a.name), String(b.name)))
    .map((type, index) => ({ id: lastId + index + 1, ...type }));
  return {
    // These of the level's own project are not copied, since they can name programs to run.
    ...{ folders: ['.'], extensionsPath: 'extensions', automappingRulesFile: '', commands: [] },
    propertyTypes: [...own, ...added],
    [MADE_TYPES]: added.map(markOfType),
    ...(properties && { properties }),
    ...(compatibilityVersion && { compatibilityVersion }),
  };
}
