// Where each tile of a tileset lies in a TileSetAtlasSource.
import {
  createPixels,
  cropPixels,
  encodePng,
  groupBy,
  pastePixels,
  resizePixels,
  type Size,
  type Tile,
  type Tileset,
  type Vec2,
} from '@levelport/core';
import { fileName, type LevelFolder } from '../level-folder.js';
import { type Fields, wholeVector } from '../text/values.js';

/** In pixels. Any graphics card takes a texture of this width. */
const WIDEST_SHEET = 4096;

export interface Atlas {
  fields: Fields;
  /** Each with its column and row, and for an animation the number of frames in a row. */
  tiles: { tile: Tile; cell: Vec2; columns?: number }[];
}

/** What a tile shows, frame by frame, and at what size. */
export interface Film extends Size {
  tile: Tile;
  frames: Tile[];
}

/** Godot wants frames side by side, in cells that are no tiles themselves, so they get a new sheet. */
function newSheet(films: Film[], tileset: Tileset, folder: LevelFolder): Atlas {
  const { width, height } = films[0]!;
  const longest = films.reduce((most, { frames }) => Math.max(most, frames.length), 1);
  const wanted = longest * Math.ceil(Math.sqrt(films.length / longest));
  const columns = Math.max(1, Math.min(wanted, Math.floor(WIDEST_SHEET / width)));
  let next = 0;
  const tiles = films.map(({ tile, frames }) => {
    const fits = (next % columns) + frames.length <= columns;
    const first = fits ? next : Math.ceil(next / columns) * columns;
    next = first + frames.length;
    const cell: Vec2 = [first % columns, Math.floor(first / columns)];
    return { tile, frames, first, cell, columns: frames.length > columns ? columns : undefined };
  });
  const draw = async () => {
    const sheet = createPixels(columns * width, Math.ceil(next / columns) * height);
    for (const { frames, first } of tiles) {
      for (const [index, { image, rect }] of frames.entries()) {
        const frame = cropPixels(await folder.data.blobs.pixels(image), rect);
        const [x, y] = [(first + index) % columns, Math.floor((first + index) / columns)];
        pastePixels(resizePixels(frame, width, height), sheet, x * width, y * height);
      }
    }
    return encodePng(sheet);
  };
  const texture = folder.file('Texture2D', `tiles/${fileName(tileset.id)}-frames.png`, draw);
  return { fields: { texture, texture_region_size: wholeVector([width, height]) }, tiles };
}

/** The sheet as it is, one atlas for each tile that lies elsewhere, and new sheets for the rest. */
export function atlasesOf(tileset: Tileset, films: Film[], folder: LevelFolder): Atlas[] {
  const { sheet, tileWidth, tileHeight } = tileset;
  const { margin = 0, spacing = 0 } = sheet ?? {};
  const cellOf = ({ rect }: Tile): Vec2 => [
    (rect.x - margin) / (tileWidth + spacing),
    (rect.y - margin) / (tileHeight + spacing),
  ];
  const homeOf = ({ tile, frames, width, height }: Film) => {
    const { image, rect } = tile;
    const whole = folder.data.blobs.picture(image);
    const isWithin =
      Math.min(rect.x, rect.y, whole.width - rect.x - width, whole.height - rect.y - height) >= 0;
    const isAsStored =
      frames.length === 1 && frames[0] === tile && rect.width === width && rect.height === height;
    if (!isAsStored || !isWithin) return `${width}x${height}`;
    const isCell = image === sheet?.image && width === tileWidth && height === tileHeight;
    return isCell && cellOf(tile).every((at) => Number.isInteger(at) && at >= 0) ? sheet : tile;
  };
  return [...groupBy(films, homeOf)].map(([home, some]): Atlas => {
    if (typeof home === 'string') return newSheet(some, tileset, folder);
    const { tile, width, height } = some[0]!;
    const isSheet = home === sheet;
    return {
      fields: {
        texture: folder.texture(tile.image),
        margins: isSheet ? wholeVector([margin, margin]) : wholeVector([tile.rect.x, tile.rect.y]),
        separation: isSheet ? wholeVector([spacing, spacing]) : undefined,
        texture_region_size: wholeVector([width, height]),
      },
      tiles: some.map(({ tile }) => ({ tile, cell: isSheet ? cellOf(tile) : [0, 0] })),
    };
  });
}
