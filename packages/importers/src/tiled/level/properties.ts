import type { Annotated, Json, PropertyType, TiledProperties } from '@levelport/core';
import type { TiledProperty } from '@levelport/core/formats/tiled';

export function valueOfProperty({ type, value }: TiledProperty): Json {
  if (!Array.isArray(value)) return value;
  return type === 'list' ? value.map(valueOfProperty) : annotate(value).properties;
}

/** What the value cannot say about itself, if anything. */
export function typeOfProperty({
  type,
  propertytype,
  value,
}: TiledProperty): PropertyType | undefined {
  if (!propertytype && ['string', 'int', 'bool'].includes(type)) return undefined;
  const members = Array.isArray(value) ? annotate(value).propertyTypes : undefined;
  return { type, ...(propertytype && { customType: propertytype }), ...(members && { members }) };
}

/** @param inherited What a tile object gets from its tile. */
export function annotate(properties: readonly TiledProperty[], inherited?: Annotated): Annotated {
  const values = new Map(Object.entries(inherited?.properties ?? {}));
  const types = new Map(Object.entries(inherited?.propertyTypes ?? {}));
  for (const property of properties) {
    const type = typeOfProperty(property);
    values.set(property.name, valueOfProperty(property));
    if (type) types.set(property.name, type);
    else types.delete(property.name);
  }
  const own: TiledProperties = Object.fromEntries(values);
  return {
    properties: own,
    ...(types.size > 0 && { propertyTypes: Object.fromEntries(types) }),
  };
}
