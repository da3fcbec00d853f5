import type { Size, TiledRemainder } from '../../level/types.js';
import { isExactlySame, isSame } from '../../same.js';
import type { TiledGeometry } from './documents.js';
import type { ObjectSpace } from './object-space.js';

// The way into a level and out again rounds numbers, fills in sizes, and on an isometric map can turn
// one form into another. A remainder keeps what the file stated in their place.

const KEYS = ['x', 'y', 'width', 'height', 'ellipse', 'capsule', 'polygon', 'polyline'] as const;

/** Where `stated` differs from what would be written. */
export function geometryRemainder(stated: TiledGeometry, written: TiledGeometry) {
  const keys = KEYS.filter((key) => !isExactlySame(stated[key], written[key]));
  if (keys.length === 0) return undefined;
  return { geometry: Object.fromEntries(keys.map((key) => [key, stated[key] ?? false])) };
}

/**
 * `written` as it was stated, unless its owner has changed since.
 * @param tile For a tile object, the size of its tile.
 */
export function asStated(
  written: TiledGeometry,
  tiled: TiledRemainder | undefined,
  space: ObjectSpace,
  tile?: Size,
): TiledGeometry {
  if (!tiled?.geometry) return written;
  const entries = KEYS.map((key) => [key, tiled.geometry?.[key] ?? written[key]] as const);
  const stated: TiledGeometry = {
    ...written,
    ...Object.fromEntries(
      entries.map(([key, value]) => [key, value === false ? undefined : value]),
    ),
  };
  const { x, y, width, height } = stated;
  const again = tile
    ? {
        ...written,
        x,
        y,
        width: Math.abs(width) || tile.width,
        height: Math.abs(height) || tile.height,
      }
    : space.geometryOf(space.figureOf(stated));
  return isSame(again, written) ? stated : written;
}
