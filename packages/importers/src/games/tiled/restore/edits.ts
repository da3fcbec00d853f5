import type { Annotated, AreaRemainder, Color, Json, Properties } from '@levelport/core';
import {
  BUILT_IN_NAMES,
  type Field,
  fieldsOf,
  fromTiledColor,
  isRecord,
  remainder,
  type TiledObject,
  type TiledPart,
  type TiledProperty,
  toldByMap,
  toTiledColor,
  toXmlCharacters,
} from '@levelport/core/formats/tiled';
import { convertProperty } from '../level/properties.js';

// Tiled rounds numbers, respells colours and drops what it does not know each time it saves. So what
// comes back counts as an edit only where it differs from the export by more than that.

/** Tiled's XML keeps six significant digits. */
const ROUNDING = 5.1e-6;

const plainText = (text: string) => toXmlCharacters(text).replace(/\r\n?/g, '\n');

/** Whether `found` can be `written` after a save by Tiled. */
export function isAlike(written: unknown, found: unknown): boolean {
  if (written === found) return true;
  if (typeof written === 'number' && typeof found === 'number') {
    const isExact = Number.isInteger(written) && Math.abs(written) < 1e6;
    return Math.abs(written - found) <= (isExact ? 0 : ROUNDING * Math.abs(written)) + 1e-8;
  }
  if (typeof written === 'string' && typeof found === 'string')
    return plainText(written) === plainText(found);
  if (!written || !found || typeof written !== 'object' || typeof found !== 'object') return false;
  const [a, b] = [written as Properties, found as Properties];
  return Object.keys({ ...a, ...b }).every((key) => isAlike(a[key], b[key]));
}

export function setField<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  value: Owner[Key] | undefined,
) {
  if (value === undefined) delete owner[key];
  else owner[key] = value;
}

/** Takes `found` if it is an edit. `usual` is what an absent value means. */
export function takeEdit<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  found: Owner[Key] | undefined,
  usual?: Owner[Key],
): void {
  if (!isAlike(owner[key] ?? usual, found ?? usual)) setField(owner, key, found);
}

export function takeColorEdit<Key extends string>(
  owner: { [key in Key]?: Color },
  key: Key,
  found?: Color,
) {
  const written = owner[key];
  if ((written && fromTiledColor(toTiledColor(written))) !== found) setField(owner, key, found);
}

/** Tiled drops the name of an enum or a class when it saves without the project. */
const isRetyped = (written: Field, { type, propertytype = written.propertytype }: TiledProperty) =>
  !written.isJson && (type !== written.type || propertytype !== written.propertytype);

function isSameProperty(written: Field, found: TiledProperty): boolean {
  // Tiled before 1.12 saves a list as an empty string.
  if (written.type === 'list' && found.value === '') return true;
  if (isRetyped(written, found)) return false;
  if (written.type === 'color')
    return fromTiledColor(`${written.value}`) === fromTiledColor(`${found.value}`);
  if (written.type === 'int') return written.value === found.value;
  return isAlike(convertProperty(written).value, convertProperty(found).value);
}

function parseOrKeep(value: Json): Json {
  try {
    const finite = (_: string, item: Json) =>
      item === Infinity || item === -Infinity ? null : item;
    return typeof value === 'string' ? JSON.parse(value, finite) : value;
  } catch {
    return value;
  }
}

/** A copy of `record` with the value at `path` replaced, or removed. */
function withValue<Value>(record: Record<string, Value>, [name, ...rest]: string[], value?: Value) {
  const entries = new Map(Object.entries(record));
  const inner = entries.get(name!);
  const own =
    rest.length > 0
      ? (withValue(isRecord(inner) ? inner : {}, rest, value as Json) as Value)
      : value;
  if (own === undefined) entries.delete(name!);
  else entries.set(name!, own);
  return Object.fromEntries(entries) as Record<string, Value>;
}

function write(
  owner: Annotated,
  field: Pick<Field, 'path' | 'isJson'>,
  found?: TiledProperty,
  isNew = false,
) {
  const { value, type } = found ? convertProperty(found) : {};
  owner.properties = withValue(
    owner.properties,
    field.path,
    field.isJson && found ? parseOrKeep(value!) : value,
  );
  if (field.path.length > 1 || (found && !isNew)) return;
  const types = withValue(owner.propertyTypes ?? {}, field.path, type);
  setField(owner, 'propertyTypes', Object.keys(types).length > 0 ? types : undefined);
}

/** XML has only text for a number or a flag that levelport does not know. */
const isRespelled = (written: unknown, found: unknown) =>
  ['number', 'boolean'].includes(typeof written) && String(Number(written)) === found;

/** Gives `owner` the remainder that its counterpart has now, made of these parts. */
export function takeRemainder(
  owner: Pick<Annotated, 'tiled'>,
  ...parts: (AreaRemainder | undefined)[]
) {
  const { fields: written = {}, ownNames } = owner.tiled ?? {};
  const { tiled } = remainder({ ownNames }, ...parts);
  const fields = Object.entries(tiled?.fields ?? {}).map(([name, value]) => [
    name,
    isRespelled(written[name], value) ? written[name] : value,
  ]);
  setField(owner, 'tiled', remainder(tiled, { fields: Object.fromEntries(fields) }).tiled);
}

export interface PropertyEdits {
  /** The names that levelport uses for itself on this kind of owner. */
  reserved?: ReadonlySet<string>;
  /** Whether levelport writes no properties under those names, so that any such are the user's. */
  hasNoFacts?: boolean;
  /** Another owner of its kind, which shows what a name such as `speed.x` stands for. */
  kin?: Annotated;
}

/** Brings the properties of `owner` in line with those that its counterpart in Tiled has now. */
export function takePropertyEdits(
  owner: Annotated,
  properties: readonly TiledProperty[],
  { reserved, hasNoFacts, kin }: PropertyEdits,
): void {
  const found = new Map(properties.map((property) => [plainText(property.name), property]));
  for (const field of fieldsOf(owner, reserved)) {
    const now = found.get(plainText(field.name));
    found.delete(plainText(field.name));
    if (now && isSameProperty(field, now)) continue;
    write(owner, field, now, now && isRetyped(field, now));
  }
  const ownNames = new Set(owner.tiled?.ownNames);
  const ofKin = new Map(fieldsOf(kin ?? {}, reserved).map((field) => [field.name, field]));
  for (const property of found.values()) {
    const isReserved = reserved?.has(property.name);
    if (isReserved && !hasNoFacts) continue;
    const known = ofKin.get(property.name);
    write(owner, known ?? { path: [property.name] }, property, !known);
    if (reserved && !known && (isReserved || BUILT_IN_NAMES.has(property.name)))
      ownNames.add(property.name);
  }
  if (ownNames.size > 0) owner.tiled = { ...owner.tiled, ownNames: [...ownNames] };
}

/** Properties by name, each only if it has the wanted kind of value. */
export function lookUp(properties: readonly TiledProperty[]) {
  const values = new Map(properties.map(({ name, value }) => [name, value]));
  return {
    text: (name: string) =>
      typeof values.get(name) === 'string' ? (values.get(name) as string) : undefined,
    number: (name: string) =>
      typeof values.get(name) === 'number' ? (values.get(name) as number) : undefined,
    /** Also a number in text, which is the type that Tiled offers first for a new property. */
    amount(name: string) {
      const value = values.get(name);
      const number = typeof value === 'string' && value.trim() ? Number(value) : value;
      return Number.isFinite(number) ? (number as number) : undefined;
    },
  };
}

export const storedId = ({ properties }: TiledObject) => lookUp(properties).text('entityId');

/** Of a range, a path or a shape. */
export const ownerOf = ({ properties }: TiledObject) => lookUp(properties).text('ownerId');

/** The names under which the two differ, for facts that an edit cannot change. */
export const editedFacts = (written: Record<string, unknown>, found: Record<string, unknown>) =>
  Object.keys({ ...written, ...found }).filter((name) => !isAlike(written[name], found[name]));

/** In words, what was edited among the properties of a map that only tell of the level. */
export const editsOfFacts = (
  written: Properties | undefined,
  { properties }: Pick<TiledPart, 'properties'>,
) =>
  (written ? editedFacts(written, toldByMap(properties)) : []).map(
    (name) => `an edit of ${name}, which levelport works out`,
  );
