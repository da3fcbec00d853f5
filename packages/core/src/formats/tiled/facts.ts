import type { FlatEntity, Json, Link, Properties } from '../../level/types.js';
import { toTiledColor } from './colors.js';
import type { TiledProperty } from './documents.js';
import { toProperty } from './fields.js';
import { COMPANIONS } from './tile-objects.js';

// The properties that levelport adds to maps, for what the level holds in typed fields. Exported
// folders are read back by these names, so they must never change.

export const NEIGHBORS = ['neighborLeft', 'neighborRight', 'neighborUp', 'neighborDown'] as const;

export const LEFT_OUT = ['tilesLeftOut', 'shapesLeftOut'] as const;

export const RESERVED_NAMES = {
  world: new Set(['firstMap']),
  map: new Set([
    'areaId',
    'title',
    'toGame',
    'originColumn',
    'originRow',
    'firstMap',
    ...NEIGHBORS,
  ]),
  layer: new Set(['purpose', 'variant']),
  tileset: new Set(['firstgid', 'columns', 'margin', 'spacing', 'tilecount', ...LEFT_OUT]),
  tile: new Set(['frames', 'colliders']),
  object: new Set([
    ...['entityId', 'role', 'team', 'headingDegrees', 'holder', 'holds', 'ownerId'],
    ...['lightType', 'lightColor', 'lightIntensity', 'lightRange', 'lightConeDegrees'],
    ...COMPANIONS,
  ]),
};

/** Those of a map's properties that follow from the level, and have no way back into it. */
export const toldByMap = (properties: readonly TiledProperty[]): Properties =>
  Object.fromEntries(
    properties
      .filter(({ name }) => RESERVED_NAMES.map.has(name) && name !== 'title')
      .map(({ name, value }) => [name, value as Json]),
  );

export type OwnerKind = keyof typeof RESERVED_NAMES;

/** The property `holds`, which only shows what an entity has off the map. */
export const namesOfHeld = (
  held?: readonly { name?: string; class: string }[],
): string | undefined => held?.map((each) => each.name ?? each.class).join(', ');

/** A property for each value that is there. */
export function facts(
  values: Record<string, string | number | boolean | undefined>,
  type?: string,
): TiledProperty[] {
  const properties: TiledProperty[] = [];
  for (const [name, value] of Object.entries(values))
    if (value !== undefined) properties.push(toProperty(name, value, type ? { type } : undefined));
  return properties;
}

export function entityFacts({ id, role, team, headingDegrees, light }: FlatEntity) {
  const { type, color, intensity, range, coneDegrees } = light ?? {};
  const amounts = { lightIntensity: intensity, lightRange: range, lightConeDegrees: coneDegrees };
  return [
    ...facts({ entityId: id, role, team, lightType: type }),
    ...facts({ lightColor: color && toTiledColor(color.padEnd(9, 'f')) }, 'color'),
    ...facts({ headingDegrees, ...amounts }, 'float'),
  ];
}

/** A link within a map goes by its name alone. The others add these; a script the last two. */
const LINK_SUFFIXES = ['', 'Map', 'Object', 'Entity', 'Level', 'Id', 'Text'];

export const withLinkSuffixes = (names: readonly string[]): Set<string> =>
  new Set(names.flatMap((name) => LINK_SUFFIXES.map((suffix) => name + suffix)));

/** The name of each link's property: `target`, `exit.north`, and then `targetLink` or `target2`. */
export function linkNames(links: readonly Link[], fields: readonly TiledProperty[]): string[] {
  if (links.length === 0) return [];
  const taken = new Set([...RESERVED_NAMES.object, ...fields.map(({ name }) => name)]);
  const nextNumber = new Map<string, number>();
  return links.map(({ type, label }) => {
    const wanted = label && label !== type ? `${type}.${label}` : type;
    const stem = fields.some(({ name }) => name === wanted) ? `${wanted}Link` : wanted;
    let number = nextNumber.get(stem) ?? 1;
    const name = () => (number === 1 ? stem : `${stem}${number}`);
    while (LINK_SUFFIXES.some((suffix) => taken.has(name() + suffix))) number++;
    taken.add(name());
    nextNumber.set(stem, number + 1);
    return name();
  });
}

/** What a `file` property says in the level if it names one of the level's own maps. */
export const linkToMap = (area: string) => `${area}.tmx`;
