import type { Blobs, Level, Tile, TileRef, Tileset, Vec2 } from '@levelport/core';
import type { Dialect, fieldsOf, TiledTileset, TileNames } from '@levelport/core/formats/tiled';
import type { MapFrame } from './frames.js';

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

/** What the maps of one export share. */
export interface FolderContext {
  level: Level;
  dialect: Dialect;
  blobs: Blobs;
  embedsTilesets: boolean;
  /** Set where several maps embed the tilesets, and a sidecar holds them whole. */
  abridgesTilesets: boolean;
  /** The ids of those that a tile layer of any map uses. */
  paintedTilesets: Set<string>;
  /** As `fieldsOf`, but a property that names one of the level's maps leads to its file. */
  ownFields: typeof fieldsOf;
  tilesets: Map<string, ExportedTileset>;
  tileNames: TileNames;
  /** By the id of each area. */
  frames: Map<string, MapFrame>;
  /** The file of the map on which play starts. */
  firstMap: string;
  /** By placement group. */
  worlds: Map<string, MapFrame[]>;
}

export interface MapContext extends FolderContext {
  frame: MapFrame;
  gidOf(tile: TileRef): number;
}
