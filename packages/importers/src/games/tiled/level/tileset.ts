import {
  type Blobs,
  type Collision,
  mapById,
  type Sheet,
  type Tile,
  type Tileset,
} from '@levelport/core';
import {
  geometryRemainder,
  ObjectSpace,
  remainder,
  type TiledObject,
  type TiledTile,
  type TiledTileset,
} from '@levelport/core/formats/tiled';
import { annotate } from './properties.js';

/** Tiled counts a sheet's cells from its image, whatever the file says they are. */
export function measureSheet(
  tileset: TiledTileset,
  blobs: Blobs,
): (Sheet & { rows: number }) | undefined {
  const { image, margin, spacing } = tileset;
  if (!image) return undefined;
  const { width, height } = blobs.picture(image);
  const fit = (length: number, tile: number) =>
    Math.max(0, Math.floor((length - margin + spacing) / (tile + spacing)));
  return {
    image,
    columns: fit(width, tileset.tilewidth),
    margin,
    spacing,
    rows: fit(height, tileset.tileheight),
  };
}

export function toCollision(object: TiledObject, index: number): Collision {
  const { id, visible, opacity = 1 } = object;
  const space = new ObjectSpace();
  const figure = space.figureOf(object);
  const fields = {
    ...(id !== index + 1 && { id }),
    ...(!visible && { visible }),
    ...(opacity !== 1 && { opacity }),
  };
  return {
    ...figure,
    ...(object.type && { class: object.type }),
    ...(object.name && { name: object.name }),
    ...(object.properties.length > 0 && annotate(object.properties)),
    ...remainder(object.tiled, geometryRemainder(object, space.geometryOf(figure)), { fields }),
  };
}

/** All that a tile has but its picture. */
export function tileDetails(tile: TiledTile | undefined): Omit<Tile, 'id' | 'image' | 'rect'> {
  if (!tile) return { properties: {} };
  const animation = tile.animation?.map(({ tileid, duration }) => ({
    tile: tileid,
    durationMs: duration,
  }));
  return {
    ...(tile.type && { class: tile.type }),
    ...annotate(tile.properties),
    ...(animation && { animation }),
    ...(tile.objectgroup && { collision: tile.objectgroup.objects.map(toCollision) }),
    ...remainder(tile.tiled),
  };
}

function sheetTiles(tileset: TiledTileset, sheet: Sheet, rows: number): Tile[] {
  const { tilewidth: width, tileheight: height } = tileset;
  const { image, columns, margin, spacing } = sheet;
  const described = mapById(tileset.tiles);
  return Array.from({ length: columns * rows }, (_, id) => {
    const x = margin + (id % columns) * (width + spacing);
    const y = margin + Math.floor(id / columns) * (height + spacing);
    return { id, image, rect: { x, y, width, height }, ...tileDetails(described.get(id)) };
  });
}

function collectionTiles(tileset: TiledTileset, blobs: Blobs): Tile[] {
  const tiles = mapById(tileset.tiles);
  return [...tiles.values()]
    .sort((a, b) => a.id - b.id)
    .flatMap((tile) => {
      const { id, image } = tile;
      if (!image) return [];
      const whole = blobs.picture(image);
      const { x = 0, y = 0, width = whole.width, height = whole.height } = tile;
      return { id, image, rect: { x, y, width, height }, ...tileDetails(tile) };
    });
}

export function toTileset(tileset: TiledTileset, id: string, blobs: Blobs): Tileset {
  const { rows = 0, ...sheet } = measureSheet(tileset, blobs) ?? {};
  const isSheet = 'image' in sheet;
  const { x = 0, y = 0 } = tileset.tileoffset ?? {};
  return {
    id,
    name: tileset.name,
    ...(tileset.class && { class: tileset.class }),
    tileWidth: tileset.tilewidth,
    tileHeight: tileset.tileheight,
    ...(isSheet && { sheet: sheet as Sheet }),
    ...((x || y) && { offset: [x, y] }),
    ...(tileset.tilerendersize && { fitsGrid: true }),
    ...(tileset.fillmode && { keepsAspect: true }),
    ...annotate(tileset.properties),
    ...remainder(tileset.tiled),
    tiles: isSheet ? sheetTiles(tileset, sheet as Sheet, rows) : collectionTiles(tileset, blobs),
  };
}
