import type { FlatArea, FlatEntity, Grid, Level, Placement, TileRef, Vec2 } from '@levelport/core';
import type {
  Crop,
  Dialect,
  ObjectSpace,
  SidecarMap,
  TiledObject,
  TileNames,
} from '@levelport/core/formats/tiled';
import type { GidTable } from '../level/gid-table.js';
import type { Library } from '../read/library.js';
import type { ReadMap } from '../read/map.js';
import type { MadePicture } from './blobs.js';
import type { Kindred } from './kindred.js';

/** An area as it was exported. */
export interface Exported {
  area: FlatArea;
  record: SidecarMap;
}

/** A map that the folder holds now. */
export interface Enrolled {
  map: ReadMap;
  /** The area that it is, or else the one that it is a copy of or most like. */
  model: Exported;
  kinship: 'same' | 'copy' | 'new';
  id: string;
  placement?: Placement;
}

/** From the numbers of a map's objects to what they have become. */
export interface ObjectLookup {
  /** The property `holds` of an exported entity. */
  holdingsOf(entity: string | undefined): string | undefined;
  entityOf(objectId: number): string | undefined;
  companion(objectId: number): TiledObject | undefined;
  /** The ids of the area's entities that have no object. */
  offMap: ReadonlySet<string>;
}

/** What the maps of one folder share while they are restored. */
export interface FolderContext {
  /** As it was exported. */
  level: Level;
  dialect: Dialect;
  library: Library;
  exported: Exported[];
  /** The entities of all areas, as they were exported. Areas may share ids. */
  entitiesById: ReadonlyMap<string, FlatEntity[]>;
  /** Made when the first new object needs it. */
  kindred(): Kindred;
  made: Map<string, MadePicture>;
  /** The id that the area of a map has now, by the name of its file. */
  areaOfFile(path: string): string | undefined;
}

/** A tile that was painted at a column and a row beyond the area's grid. */
export interface StrayCell {
  layer: string;
  at: Vec2;
  tile: TileRef;
}

export interface Frame {
  /** Of the whole area. */
  grid: Grid;
  /** The part of that which the map shows. */
  crop?: Crop;
  space: ObjectSpace;
  /** Tiled's Resize Map puts the pictures of an isometric map out of place, which is no edit. */
  isResized?: boolean;
  /** Takes what lies beyond a grid that can grow. */
  beyond?: StrayCell[];
}

export interface MapContext extends FolderContext, Enrolled, Frame {
  gids: GidTable;
  tileNames: TileNames;
  /** Notes something in this map that the level has no place for. */
  lose(what: string): void;
}
