import { boundsOf, cornersOf, type FlatEntity, type Vec2 } from '@levelport/core';
import {
  COMPANIONS,
  type Companion,
  companionFigure,
  entityGeometry,
  type Figure,
  isOnMap,
  type ObjectSpace,
  shiftPoint,
  type TiledGeometry,
  type TiledObject,
  tidy,
  withFlips,
} from '@levelport/core/formats/tiled';
import { hangingOf, placeObject } from '../level/entity.js';
import type { FoundTile } from '../level/gid-table.js';
import type { ObjectLookup } from './context.js';
import { isAlike, lookUp, setField } from './edits.js';

const BOX = ['x', 'y', 'width', 'height', 'rotation'] as const;
const MARKS = ['point', 'ellipse', 'capsule', 'polygon', 'polyline', 'text'] as const;

const isUnmoved = (written: TiledGeometry, found: TiledGeometry) =>
  [...BOX, ...MARKS].every((key) => isAlike(written[key], found[key]));

/** A figure's corners in the area's coordinates. */
function pointsOf({ position, shape, rotationDegrees }: Figure): Vec2[] {
  const own = !shape
    ? [[0, 0] as Vec2]
    : 'points' in shape
      ? shape.points
      : cornersOf({ x: 0, y: 0, ...shape });
  return own.map((point) => shiftPoint(position, point, rotationDegrees).map(tidy) as Vec2);
}

function pathOf(figure: Figure): FlatEntity['path'] {
  const isClosed = figure.shape !== undefined && figure.shape.kind !== 'polyline';
  return { points: pointsOf(figure), ...(isClosed && { closed: true }) };
}

function setCompanion(entity: FlatEntity, kind: Companion, figure: Figure | undefined): void {
  if (kind === 'range') setField(entity, kind, figure && boundsOf(pointsOf(figure)));
  else if (kind === 'path') setField(entity, kind, figure && pathOf(figure));
  else if (entity.sprite) setField(entity, kind, figure?.shape);
}

function showsSameTile({ sprite, position }: FlatEntity, found: FoundTile | undefined): boolean {
  if (!sprite || !position || !found) return !(sprite && position) && !found;
  const { ref } = found;
  return (
    sprite.tileset === ref.tileset && withFlips(sprite.tile, sprite) === withFlips(ref.tile, ref)
  );
}

/** Takes over an object's place, shape and tile, and those of its range and path. */
export function takeGeometryEdits(
  entity: FlatEntity,
  object: TiledObject,
  found: FoundTile | undefined,
  lookup: ObjectLookup,
  space: ObjectSpace,
): void {
  const before = { ...entity };
  const hanging = found && hangingOf(found, before.sprite?.size ?? found.tile.rect);
  const isSame =
    isOnMap(before) &&
    showsSameTile(before, found) &&
    isUnmoved(entityGeometry(before, space, hanging), object);
  if (isOnMap(before) && !before.position) {
    if (!isSame) entity.path = pathOf(space.figureOf(object));
    return;
  }
  if (!isSame) {
    const now = placeObject(object, found, space);
    entity.position = now.position;
    setField(entity, 'rotationDegrees', now.rotationDegrees);
    setField(entity, 'sprite', now.sprite);
    if (!now.sprite) setField(entity, 'shape', now.shape);
  }
  for (const kind of COMPANIONS) {
    const written = companionFigure(before, kind);
    const companion = lookup.companion(lookUp(object.properties).number(kind) ?? 0);
    if (written ? companion && isUnmoved(space.geometryOf(written), companion) : !companion)
      continue;
    setCompanion(entity, kind, companion && space.figureOf(companion));
  }
}
