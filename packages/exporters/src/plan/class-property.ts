import type { Annotated, Json, PropertyType } from '@levelport/core';

type Typed = [value: Json, type: PropertyType];

const PLAIN_TYPES: Record<string, PropertyType['type']> = {
  number: 'float',
  boolean: 'bool',
  string: 'string',
};

/** A point is three numbers, a list of stops one class for each, and a list of words one text. */
function asClass(customType: string, fact: object): Typed {
  const values: Record<string, Json> = {};
  const members: Record<string, PropertyType> = {};
  addMembers(values, members, '', fact);
  return [values, { type: 'class', customType, members }];
}

function addMembers(
  values: Record<string, Json>,
  types: Record<string, PropertyType>,
  name: string,
  value: unknown,
): void {
  const type = PLAIN_TYPES[typeof value];
  if (type) {
    values[name] = value as Json;
    types[name] = { type };
  } else if (!Array.isArray(value)) {
    for (const [key, part] of Object.entries(value ?? {}))
      addMembers(values, types, name ? name + key[0]!.toUpperCase() + key.slice(1) : key, part);
  } else if (name === 'stops') {
    for (const [at, stop] of value.entries())
      [values[`stop${at + 1}`], types[`stop${at + 1}`]] = asClass('LevelportStop', stop);
  } else if (typeof value[0] === 'number') {
    addMembers(values, types, name, { x: value[0], y: value[1], z: value[2] });
  } else addMembers(values, types, name, value.join(','));
}

/** An owner's properties, and before them the facts that are there, each of its class. */
export function withClassProperties(
  owner: Annotated,
  facts: Record<string, [className: string, fact: object | undefined]>,
): Pick<Annotated, 'properties' | 'propertyTypes'> {
  const typed = Object.entries(facts).flatMap(([name, [className, fact]]) =>
    fact && !Object.hasOwn(owner.properties, name) ? [{ name, as: asClass(className, fact) }] : [],
  );
  const values = Object.fromEntries(typed.map(({ name, as: [value] }) => [name, value]));
  const types = Object.fromEntries(typed.map(({ name, as: [, type] }) => [name, type]));
  const propertyTypes = { ...types, ...owner.propertyTypes };
  return {
    properties: { ...values, ...owner.properties },
    ...(Object.keys(propertyTypes).length > 0 && { propertyTypes }),
  };
}
