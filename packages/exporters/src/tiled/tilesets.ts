import {
  type Blobs,
  type Collision,
  type Level,
  safeName,
  type Tile,
  type Tileset,
  UniqueNames,
  type Vec2,
} from '@levelport/core';
import {
  ALIGNMENTS,
  addsCollides,
  facts,
  fieldsOf,
  isFromTiled,
  ObjectSpace,
  reservedNames,
  type TiledImage,
  type TiledObject,
  type TiledTile,
  type TiledTileset,
} from '@levelport/core/formats/tiled';
import { composePicture, LONGEST_SIDE } from './art.js';
import { layOutSheet } from './sheet-layout.js';

export interface ExportedTileset {
  tileset: Tileset;
  document: TiledTileset;
  file: string;
  /** By the level's ids: each tile, with Tiled's number for it. */
  tiles: Map<number, { tile: Tile; number: number }>;
  /** How many global ids it takes up. */
  span: number;
  alignment: Vec2;
}

/** Where Tiled finds a tileset's pictures: in one sheet, or in an image for each tile. */
interface TileArt {
  sheet?: Pick<TiledTileset, keyof TiledImage | 'columns' | 'margin' | 'spacing' | 'tilecount'>;
  numbers?: Map<number, number>;
  imageOf?(tile: Tile): Partial<TiledTile>;
}

export function imageFields(blobs: Blobs, image: string): TiledImage {
  const { width, height } = blobs.picture(image);
  return { image, imagewidth: width, imageheight: height };
}

function ownSheet({ sheet, tileHeight }: Tileset, blobs: Blobs): TileArt | undefined {
  if (!sheet) return undefined;
  const { image, columns, margin, spacing } = sheet;
  const rows = Math.floor(
    (blobs.picture(image).height - margin + spacing) / (tileHeight + spacing),
  );
  const tilecount = Math.max(0, columns * rows) || 0;
  return { sheet: { ...imageFields(blobs, image), columns, margin, spacing, tilecount } };
}

/** Tiles of one size go on a sheet, since many loaders take nothing else in a tile layer. */
function packedSheet(tileset: Tileset, blobs: Blobs): TileArt | undefined {
  const { tiles, tileWidth, tileHeight } = tileset;
  const fits = ({ rect }: Tile) => rect.width === tileWidth && rect.height === tileHeight;
  if (tiles.length * tileWidth * tileHeight === 0 || !tiles.every(fits)) return undefined;
  const layout = layOutSheet(tiles);
  const count = [...layout.cells.values()].reduce((most, cell) => Math.max(most, cell + 1), 0);
  const columns = Math.min(layout.columns, count);
  const rows = Math.ceil(count / columns);
  const box = { x: 0, y: 0, width: columns * tileWidth, height: rows * tileHeight };
  if (Math.max(box.width, box.height) > LONGEST_SIDE) return undefined;
  const stamps = tiles.map(({ id, image, rect }) => {
    const cell = layout.cells.get(id)!;
    return {
      image,
      rect,
      x: (cell % columns) * tileWidth,
      y: Math.floor(cell / columns) * tileHeight,
    };
  });
  const image = blobs.addImage(`art/${safeName(tileset.id)}`, composePicture(blobs, stamps, box));
  const cells = { columns, margin: 0, spacing: 0, tilecount: columns * rows };
  return { sheet: { ...imageFields(blobs, image), ...cells }, numbers: layout.cells };
}

/** @param mayShareImages A tile may be part of an image, which Tiled reads since version 1.9. */
function collection(tileset: Tileset, blobs: Blobs, mayShareImages: boolean): TileArt {
  const imageOf = ({ id, image, rect }: Tile) => {
    const { width, height } = blobs.picture(image);
    const isWhole = rect.x === 0 && rect.y === 0 && rect.width === width && rect.height === height;
    if (isWhole || mayShareImages) return { ...imageFields(blobs, image), ...(!isWhole && rect) };
    const box = { ...rect, width: Math.ceil(rect.width) || 1, height: Math.ceil(rect.height) || 1 };
    const cut = composePicture(blobs, [{ image, x: 0, y: 0 }], box);
    return imageFields(blobs, blobs.addImage(`art/${safeName(tileset.id)}/${id}`, cut));
  };
  return { imageOf };
}

/** Loaders expect tile objects by their bottom left, or on an isometric map by their feet. */
function alignmentName({ anchor = [0, 0] }: Tileset, level: Level): string {
  const [own] = [...ALIGNMENTS].find(([, [x, y]]) => x === anchor[0] && y === anchor[1]) ?? [];
  if (own && isFromTiled(level)) return own;
  const isIsometric = level.areas.some(
    (area) => 'grid' in area && area.grid.orientation === 'isometric',
  );
  return isIsometric ? 'bottom' : 'bottomleft';
}

function collisionObject(collision: Collision, index: number): TiledObject {
  return {
    id: index + 1,
    name: collision.name ?? '',
    type: collision.class ?? '',
    ...new ObjectSpace().geometryOf(collision),
    visible: true,
    properties: fieldsOf(collision),
  };
}

function describeTile(tile: Tile, level: Level, art: TileArt): TiledTile {
  const numberOf = (id: number) => art.numbers?.get(id) ?? id;
  const objects = tile.collision?.map(collisionObject) ?? [];
  const frames = tile.animation ?? [];
  const properties = fieldsOf(tile, reservedNames(level, 'tile'));
  return {
    id: numberOf(tile.id),
    ...(tile.class && { type: tile.class }),
    ...art.imageOf?.(tile),
    properties: [...properties, ...facts({ collides: addsCollides(level, tile) || undefined })],
    ...(objects.length > 0 && { objectgroup: { draworder: 'index', objects } }),
    ...(frames.length > 0 && {
      animation: frames.map((frame) => ({
        tileid: numberOf(frame.tile),
        duration: frame.durationMs,
      })),
    }),
  };
}

const saysSomething = (tile: TiledTile) =>
  tile.properties.length > 0 || Object.keys(tile).length > 2;

/** The level's tilesets in Tiled's terms, by id. Sheets that have to be made are added to `blobs`. */
export function exportTilesets(level: Level, blobs: Blobs, files: UniqueNames) {
  const names = new UniqueNames();
  const exported = level.tilesets.map((tileset): ExportedTileset => {
    const art =
      ownSheet(tileset, blobs) ??
      (isFromTiled(level) ? undefined : packedSheet(tileset, blobs)) ??
      collection(tileset, blobs, isFromTiled(level));
    const tiles = tileset.tiles.map((tile) => describeTile(tile, level, art));
    const name = names.take(tileset.name || tileset.id);
    const objectalignment = alignmentName(tileset, level);
    const document: TiledTileset = {
      name,
      class: tileset.class,
      tilewidth: tileset.tileWidth,
      tileheight: tileset.tileHeight,
      ...(art.sheet ?? { columns: 0, margin: 0, spacing: 0, tilecount: tiles.length }),
      objectalignment,
      ...(tileset.offset && { tileoffset: { x: tileset.offset[0], y: tileset.offset[1] } }),
      properties: fieldsOf(tileset, reservedNames(level, 'tileset')),
      tiles: tiles.filter(saysSomething).sort((a, b) => a.id - b.id),
    };
    return {
      tileset,
      document,
      file: files.take(safeName(isFromTiled(level) ? name : tileset.id), '.tsx'),
      tiles: new Map(tileset.tiles.map((tile, at) => [tile.id, { tile, number: tiles[at]!.id }])),
      span: tiles.reduce((most, { id }) => Math.max(most, id + 1), document.tilecount || 1),
      alignment: ALIGNMENTS.get(objectalignment)!,
    };
  });
  return new Map(exported.map((each) => [each.tileset.id, each]));
}
