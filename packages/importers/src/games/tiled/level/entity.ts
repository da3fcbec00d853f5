import type { FlatEntity, Link, Role, TiledRemainder } from '@levelport/core';
import {
  anchorToAlignment,
  entityGeometry,
  type Figure,
  geometryRemainder,
  type Hanging,
  type ObjectSpace,
  remainder,
  shiftPoint,
  type TiledObject,
  type TiledProperty,
  tidy,
} from '@levelport/core/formats/tiled';
import type { FoundTile } from './gid-table.js';
import { annotate } from './properties.js';

export const hangingOf = ({ tileset, alignment }: FoundTile, size: Hanging['size']): Hanging => ({
  size,
  anchor: tileset.anchor ?? [0, 0],
  alignment,
});

/** Where an object is, and what shows there. */
export function placeObject(
  object: TiledObject,
  found: FoundTile | undefined,
  space: ObjectSpace,
): Figure & Pick<FlatEntity, 'sprite'> {
  if (!found) return space.figureOf(object);
  const { rect } = found.tile;
  const size = {
    width: Math.abs(object.width) || rect.width,
    height: Math.abs(object.height) || rect.height,
  };
  const figure = space.figureOf({ ...object, point: true });
  const [dx, dy] = anchorToAlignment(hangingOf(found, size));
  const [x, y] = shiftPoint(figure.position, [-dx, -dy], object.rotation);
  const isScaled = size.width !== rect.width || size.height !== rect.height;
  return {
    ...figure,
    position: [tidy(x), tidy(y)],
    sprite: { ...found.ref, ...(isScaled && { size }) },
  };
}

/** Tiled has no word for what an object is for, so its form has to tell. */
export function roleOfForm({ sprite, shape }: Pick<FlatEntity, 'sprite' | 'shape'>): Role {
  if (sprite) return 'prop';
  if (!shape || shape.kind === 'text') return 'marker';
  return shape.kind === 'polyline' ? 'path' : 'region';
}

/** A link for each property that points at an object. */
export function referenceLinks(
  properties: readonly TiledProperty[],
  entityOf: (objectId: number) => string | undefined,
): Link[] {
  return properties.flatMap(({ name, type, value }) => {
    const entity = type === 'object' && typeof value === 'number' ? entityOf(value) : undefined;
    return entity === undefined ? [] : { type: 'target', entity, label: name };
  });
}

/** What an object has that the entity which it became would not give back. */
export function remainderOfObject(
  object: TiledObject,
  entity: FlatEntity,
  found: FoundTile | undefined,
  space: ObjectSpace,
): TiledRemainder | undefined {
  const hanging = found && hangingOf(found, entity.sprite?.size ?? found.tile.rect);
  const stated = new Set(object.properties.map(({ name }) => name));
  const inherited = Object.keys(found?.tile.properties ?? {}).filter((name) => !stated.has(name));
  const geometry = geometryRemainder(object, entityGeometry(entity, space, hanging));
  const inheritsClass = object.type === '' && entity.class !== '';
  return remainder(object.tiled, geometry, { inherited, inheritsClass }).tiled;
}

export function toEntity(
  object: TiledObject,
  found: FoundTile | undefined,
  space: ObjectSpace,
  entityOf: (objectId: number) => string | undefined,
): FlatEntity {
  const place = placeObject(object, found, space);
  const entity: FlatEntity = {
    id: String(object.id),
    role: roleOfForm(place),
    class: object.type || (found?.tile.class ?? ''),
    ...(object.name && { name: object.name }),
    ...place,
    ...(!object.visible && { hidden: true }),
    ...(object.opacity !== 1 && { opacity: object.opacity }),
    links: referenceLinks(object.properties, entityOf),
    ...annotate(object.properties, found?.tile),
  };
  return { ...entity, ...remainder(remainderOfObject(object, entity, found, space)) };
}
