import type { AreaRemainder, Grid, Properties, Rect, TiledRemainder } from '../../level/types.js';

// Tiled's files, under the names of its JSON syntax. Both syntaxes are read into these, and written
// from them.

export interface TiledPart {
  properties: TiledProperty[];
  tiled?: TiledRemainder;
}

export interface TiledProperty {
  name: string;
  type: string;
  /** The name of the user's enum or class. */
  propertytype?: string;
  /** A class has its members here, and a list its items. */
  value: string | number | boolean | TiledProperty[];
  fields?: Properties;
}

export interface TiledMap extends TiledPart {
  class?: string;
  orientation: Grid['orientation'];
  renderorder?: Grid['renderOrder'];
  width: number;
  height: number;
  tilewidth: number;
  tileheight: number;
  hexsidelength?: number;
  staggeraxis?: Grid['staggerAxis'];
  staggerindex?: Grid['staggerIndex'];
  parallaxoriginx?: number;
  parallaxoriginy?: number;
  backgroundcolor?: string;
  infinite: boolean;
  nextlayerid: number;
  nextobjectid: number;
  tilesets: { firstgid: number; source: string; tileset: TiledTileset }[];
  layers: TiledLayer[];
  tiled?: AreaRemainder;
}

export interface TiledLayerBase extends TiledPart {
  id: number;
  name: string;
  class?: string;
  visible: boolean;
  opacity: number;
  offsetx?: number;
  offsety?: number;
  parallaxx?: number;
  parallaxy?: number;
  tintcolor?: string;
  mode?: string;
}

export type TiledLayer = TiledLayerBase &
  (
    | ({ type: 'tilelayer' } & TiledCells)
    | ({ type: 'objectgroup'; color?: string } & TiledObjectGroup)
    | ({ type: 'imagelayer'; repeatx?: boolean; repeaty?: boolean } & TiledImage)
    | { type: 'group'; layers: TiledLayer[] }
  );

export interface TiledCells {
  width: number;
  height: number;
  /** A layer of a finite map is one chunk. */
  chunks: TiledChunk[];
}

/** A block of cells, with its gids row by row. */
export interface TiledChunk extends Rect {
  data: Uint32Array;
  /** What is written in place of the numbers, if anything. */
  base64?: string;
}

export interface TiledObjectGroup {
  draworder: 'index' | 'topdown';
  objects: TiledObject[];
}

export interface TiledImage {
  image?: string;
  imagewidth?: number;
  imageheight?: number;
}

export interface TiledPoint {
  x: number;
  y: number;
}

/** With none of the marks from `point` on, it is a rectangle or a tile. */
export interface TiledGeometry extends TiledPoint {
  width: number;
  height: number;
  rotation: number;
  point?: boolean;
  ellipse?: boolean;
  capsule?: boolean;
  polygon?: TiledPoint[];
  polyline?: TiledPoint[];
  text?: { text: string; [style: string]: string | number | boolean };
}

export interface TiledObject extends TiledGeometry, TiledPart {
  id: number;
  name: string;
  /** Its class. */
  type: string;
  gid?: number;
  visible: boolean;
  opacity?: number;
}

export interface TiledTileset extends TiledImage, TiledPart {
  name: string;
  class?: string;
  tilewidth: number;
  tileheight: number;
  spacing: number;
  margin: number;
  tilecount: number;
  columns: number;
  objectalignment?: string;
  tilerendersize?: 'grid';
  fillmode?: 'preserve-aspect-fit';
  tileoffset?: TiledPoint;
  tiles: TiledTile[];
}

export interface TiledTile extends TiledImage, TiledPart {
  id: number;
  type?: string;
  /** The part of the tile's own image that it shows. */
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  objectgroup?: TiledObjectGroup;
  animation?: { tileid: number; duration: number }[];
}
