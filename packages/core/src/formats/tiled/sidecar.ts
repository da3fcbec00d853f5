import { host } from '#host';
import { cellTopLeft } from '../../geometry/grid.js';
import type { Count, Grid, Level, Properties, Vec2 } from '../../level/types.js';

export const SIDECAR_FILE = 'levelport.json';
export const SIDECAR_FORMAT = 'levelport-tiled';

/** Holds the level's blobs that no map shows, each under its key. The others lie beside the maps. */
export const SIDECAR_FOLDER = 'levelport';

/**
 * What an exported folder holds beside its maps, so that it can be read back as the level it was.
 * People keep these folders: every version that was ever written must stay readable.
 */
export interface Sidecar {
  format: typeof SIDECAR_FORMAT;
  version: 1;
  worlds: { file: string; group: string }[];
  maps: SidecarMap[];
  tilesets: SidecarTileset[];
  /** The images that were put together for Tiled's sake. */
  pictures: SidecarPicture[];
  /** The project's file. The first exports do not name it. */
  project?: string;
  /** Absent in the first exports, which gave `collides` to every tile with shapes. */
  sparesHazards?: boolean;
  /** As it was exported, but with no `cells`: the maps hold those. */
  level: Level;
}

export interface SidecarMap {
  file: string;
  area: string;
  /** Set where the map shows only a part of the area's grid. */
  crop?: Crop;
  /** The properties that only tell of the level, such as `toGame`. The first exports have none. */
  facts?: Properties;
  /** What its embedded tilesets say that they leave out. */
  leftOut?: SidecarLeftOut[];
  layers: SidecarLayer[];
  /** Each entity's id, with that of its object. */
  objects: [entity: string, object: Count][];
}

export interface SidecarLeftOut {
  /** Its name in Tiled. */
  tileset: string;
  /** The property's name and value. */
  name: string;
  runs: string;
}

export interface SidecarLayer {
  /** Tiled's number for it. */
  id: Count;
  /** Absent for a layer that holds entities without one, or ranges and paths. */
  layer?: string;
  /** The name of such a layer. The first exports have none. */
  added?: string;
  /** The cells outside the crop, row by row over the whole grid, as pairs of a count and a cell. */
  outside?: Count[];
  /** On a plan: the ids of the entities in it. */
  entities?: string[];
  /** On a plan: its `markOfPaint`. */
  paint?: number;
  /** On a plan: that of a storey. */
  floorHeight?: number;
}

export interface SidecarTileset {
  /** Its name in Tiled, unique in the folder. */
  name: string;
  tileset: string;
  /** Where tiles were renumbered: Tiled's number for each of the level's tiles, in their order. */
  numbers?: Count[];
}

export interface SidecarPicture {
  file: string;
  /** Tells whether it has been painted on since. */
  digest: string;
  /** For a piece of an image layer: that layer, and the piece's place in it. */
  piece?: { area: string; layer: string; x: number; y: number };
}

/** A block of cells. */
export interface Crop {
  column: Count;
  row: Count;
  columns: Count;
  rows: Count;
}

/** The pixel of the whole grid at which the picture of a cropped map starts. */
export function cropTopLeft(grid: Grid, { column, row, rows }: Crop): Vec2 {
  if (grid.orientation !== 'isometric' && grid.orientation !== 'orthogonal') return [0, 0];
  return [cellTopLeft(grid, column, row + rows - 1)[0], cellTopLeft(grid, column, row)[1]];
}

export const digestOf = (contents: Uint8Array | string): string => host.digest('sha256', contents);

/**
 * It changes when tiles are painted, and adds up over the blocks of a layer.
 * @param corner The block's first cell.
 */
export function markOfPaint(tiles: ArrayLike<number>, columns: number, [left, top]: Vec2): number {
  let mark = 0;
  for (let at = 0; at < tiles.length; at++) {
    if (tiles[at] === 0) continue;
    const place = Math.imul(
      (top + Math.floor(at / columns)) * 65599 + left + (at % columns),
      0x9e3779b1,
    );
    mark = (mark + Math.imul((place ^ (place >>> 15)) | 1, tiles[at]!)) >>> 0;
  }
  return mark;
}

/** The field of a project that lists the marks of the types that levelport made up. */
export const MADE_TYPES = 'levelportTypes';

/** It changes when the type is edited. */
export const markOfType = (type: unknown): string => digestOf(JSON.stringify(type)).slice(0, 12);
