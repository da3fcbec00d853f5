import type { Grid } from '../../level/types.js';

// Tiled's files, under the names of its JSON syntax. Both syntaxes are read into these, and written
// from them.

export interface TiledProperty {
  name: string;
  type: string;
  /** The name of the user's enum or class. */
  propertytype?: string;
  /** A class has its members here, and a list its items. */
  value: string | number | boolean | TiledProperty[];
}

export interface TiledMap {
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
  nextlayerid: number;
  nextobjectid: number;
  properties: TiledProperty[];
  tilesets: { firstgid: number; source: string; tileset: TiledTileset }[];
  layers: TiledLayer[];
}

export interface TiledLayerBase {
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
  properties: TiledProperty[];
}

export type TiledLayer = TiledLayerBase &
  (
    | { type: 'tilelayer'; width: number; height: number; data: Uint32Array }
    | ({ type: 'objectgroup'; color?: string } & TiledObjectGroup)
    | ({ type: 'imagelayer'; repeatx?: boolean; repeaty?: boolean } & TiledImage)
    | { type: 'group'; layers: TiledLayer[] }
  );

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

export interface TiledObject extends TiledGeometry {
  id: number;
  name: string;
  /** Its class. */
  type: string;
  gid?: number;
  visible: boolean;
  properties: TiledProperty[];
}

export interface TiledTileset extends TiledImage {
  name: string;
  class?: string;
  tilewidth: number;
  tileheight: number;
  spacing: number;
  margin: number;
  tilecount: number;
  columns: number;
  objectalignment?: string;
  tileoffset?: TiledPoint;
  properties: TiledProperty[];
  tiles: TiledTile[];
}

export interface TiledTile extends TiledImage {
  id: number;
  type?: string;
  /** The part of the tile's own image that it shows. */
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  properties: TiledProperty[];
  objectgroup?: TiledObjectGroup;
  animation?: { tileid: number; duration: number }[];
}
