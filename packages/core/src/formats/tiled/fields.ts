import type { Annotated, Json, Properties, PropertyType } from '../../level/types.js';
import type { TiledProperty } from './documents.js';

/** A Tiled property, with the way back to the value in `properties` that it shows. */
export interface Field extends TiledProperty {
  path: string[];
  /** Tiled has no type for the value, so it travels as JSON text. */
  isJson?: boolean;
}

/** Loaders that copy properties onto their own objects refuse these names. */
export const BUILT_IN_NAMES = new Set(
  `id name type class x y width height rotation gid visible opacity template properties parent image
   source data color offsetx offsety version orientation layers tilesets filename`.split(/\s+/),
);

/** Larger records would bury the other properties of their owner. */
const MOST_SPREAD_MEMBERS = 24;
const DEEPEST_SPREAD = 3;

/** A value of any other type may be text: a colour, a float such as `inf`, a type yet to come. */
const NEVER_TEXT = new Set(['', 'bool', 'class', 'list']);

export const isRecord = (value: unknown): value is Properties =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const declaredFor = (types: Annotated['propertyTypes'], name: string) =>
  types && Object.hasOwn(types, name) ? types[name] : undefined;

/** A value under its declared type where it fits that, else under its own. */
export function toProperty(
  name: string,
  value: Json,
  declared?: PropertyType,
): Omit<Field, 'path'> {
  const typed = (type: string, shown: TiledProperty['value']) => {
    const property: TiledProperty = { name, type, value: shown };
    if (declared?.type === type && declared.customType) property.propertytype = declared.customType;
    if (declared?.fields) property.fields = declared.fields;
    return property;
  };
  const wanted = declared?.type ?? '';
  if (typeof value === 'boolean') return typed('bool', value);
  if (typeof value === 'string') {
    return typed(NEVER_TEXT.has(wanted) ? 'string' : wanted, value);
  }
  if (typeof value === 'number') {
    if (wanted === 'float' || !Number.isInteger(value)) return typed('float', value);
    if (value === (value | 0) || wanted === 'int')
      return typed(wanted === 'object' ? wanted : 'int', value);
  } else if (value && wanted === (Array.isArray(value) ? 'list' : 'class')) {
    const members: TiledProperty[] = [];
    for (const [key, member] of Object.entries(value))
      members.push(toProperty(key, member, declaredFor(declared?.members, key)));
    return typed(wanted, members);
  }
  return { name, type: 'string', value: JSON.stringify(value), isJson: true };
}

function spread(path: string[], value: Json, declared?: PropertyType): Field[] {
  const members = !declared && isRecord(value) ? Object.entries(value) : [];
  if (
    members.length === 0 ||
    members.length > MOST_SPREAD_MEMBERS ||
    path.length > DEEPEST_SPREAD
  ) {
    return [Object.assign(toProperty(path.join('.'), value, declared), { path })];
  }
  return members.flatMap(([name, member]) => spread([...path, name], member));
}

/**
 * Properties as the scalars that every loader reads: a record is spread out as `speed.x` and
 * `speed.y`, and a name that is not free gets `game_` in front.
 * @param reserved The names that levelport uses on this kind of owner. Without it, as for a level
 * that came from Tiled, no name is changed.
 */
export function fieldsOf(owner: Partial<Annotated>, reserved?: ReadonlySet<string>): Field[] {
  const fields: Field[] = [];
  const taken = new Set<string>();
  const ownNames = new Set(owner.tiled?.ownNames);
  const isRefused = (name: string) => reserved && (reserved.has(name) || BUILT_IN_NAMES.has(name));
  const isFree = (name: string) => !taken.has(name) && (ownNames.has(name) || !isRefused(name));
  for (const [name, value] of Object.entries(owner.properties ?? {})) {
    if (value === undefined) continue;
    for (const field of spread([name], value, declaredFor(owner.propertyTypes, name))) {
      while (!isFree(field.name)) field.name = `game_${field.name}`;
      taken.add(field.name);
      fields.push(field);
    }
  }
  return fields;
}

/** XML cannot hold most control characters, even escaped, nor half a surrogate pair. */
export function toXmlCharacters(text: string): string {
  return text.replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
}
