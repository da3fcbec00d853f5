// Each map of JSON has a copy of its tilesets, which says little of the tiles that it does not use.
// They stay on the sheet, and one that is painted later must still act as it should.
import type { FlatArea, Tile } from '@levelport/core';
import {
  dialectOfPart,
  leftOutFact,
  type TiledTile,
  type TiledTileset,
  usedTiles,
} from '@levelport/core/formats/tiled';
import type { ExportedTileset, FolderContext } from './context.js';

/** Whether `collides` says all that the tile's shape does. */
function isBlock({ collision = [], rect }: Tile, { properties }: TiledTile): boolean {
  const [only, ...others] = collision;
  return (
    only?.shape?.kind === 'rectangle' &&
    others.length === 0 &&
    only.position.every((distance) => distance === 0) &&
    only.shape.width === rect.width &&
    only.shape.height === rect.height &&
    !only.rotationDegrees &&
    properties.some(({ name, value }) => name === 'collides' && value === true)
  );
}

/** The tileset as the map of `area` embeds it. */
export function abridgeTileset(
  { tileset, document, tiles }: ExportedTileset,
  area: FlatArea,
  { paintedTilesets, dialect }: FolderContext,
): TiledTileset {
  // Without a sheet, or in an order of their own, tiles are there only by being listed.
  if (dialectOfPart(tileset, dialect).keepsForm || !document.image || tileset.tiled?.tileOrder)
    return document;
  const used = new Set(
    usedTiles(area).flatMap((ref) => (ref.tileset === tileset.id ? ref.tile : [])),
  );
  const isForPainting = paintedTilesets.has(tileset.id);
  const byNumber = new Map([...tiles.values()].map(({ tile, number }) => [number, tile]));
  const unsaid: number[] = [];
  const shapeless: number[] = [];
  const listed = document.tiles.flatMap((described) => {
    const tile = byNumber.get(described.id)!;
    if (used.has(tile.id) || tile.tiled) return described;
    if (isBlock(tile, described)) {
      shapeless.push(described.id);
      return { ...described, objectgroup: undefined };
    }
    if (isForPainting || tile.collision || tile.surface) return described;
    unsaid.push(described.id);
    return [];
  });
  const properties = [
    ...document.properties,
    ...leftOutFact('tilesLeftOut', unsaid),
    ...leftOutFact('shapesLeftOut', shapeless),
  ];
  return { ...document, properties, tiles: listed };
}
