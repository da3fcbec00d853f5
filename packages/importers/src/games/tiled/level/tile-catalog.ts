import {
  checkLimit,
  type Grid,
  kept,
  mapById,
  type Tile,
  type Tileset,
  UniqueNames,
  type Vec2,
} from '@levelport/core';
import {
  ALIGNMENTS,
  remainder,
  type TiledTileset,
  usualAlignment,
} from '@levelport/core/formats/tiled';
import type { Library } from '../read/library.js';
import type { ReadMap } from '../read/map.js';
import { standInPicture } from '../read/stand-in.js';
import { type CatalogEntry, GidTable } from './gid-table.js';
import { measureSheet, tileDetails, toTileset } from './tileset.js';

/** Of all tilesets together. A picture of 4096 x 4096 in cells of 8 pixels has half as many. */
const MOST_TILES = 2 ** 19;
const STAND_IN_LOOKS = 32;
const LARGEST_STAND_IN = 256;

/** The tilesets of a level. Maps that share one, or embed equal ones, get the same. */
export class TileCatalog {
  readonly tilesets: Tileset[] = [];
  protected ids = new UniqueNames();
  /** By a tileset's text, and then by its alignment. */
  readonly #byText = new Map<string, Map<string, CatalogEntry>>();
  readonly #byDocument = new WeakMap<TiledTileset, Map<string, CatalogEntry>>();
  #tileCount = 0;

  constructor(readonly library: Library) {}

  /** Looks up the gids of one map. */
  open(map: ReadMap): GidTable {
    const taken = new Set<CatalogEntry | undefined>();
    const entries = map.tilesets.map(({ firstgid, tileset }) => {
      const alignment = ALIGNMENTS.get(tileset.objectalignment ?? usualAlignment(map.grid))!;
      const known = this.#entriesLike(tileset);
      // Equal tilesets of one map stay apart.
      let key = alignment.join();
      if (taken.has(known.get(key))) key += ` at ${firstgid}`;
      const entry = kept(known, key, () => this.admit(tileset, alignment, map));
      taken.add(entry);
      return { firstgid, alignment, entry };
    });
    return new GidTable(entries, map, this.library);
  }

  #entriesLike(document: TiledTileset): Map<string, CatalogEntry> {
    const entries =
      this.#byDocument.get(document) ??
      kept(this.#byText, JSON.stringify(document), () => new Map());
    this.#byDocument.set(document, entries);
    return entries;
  }

  protected admit(document: TiledTileset, anchor: Vec2, map: ReadMap): CatalogEntry {
    const entry = this.convert(document, this.ids.take(document.name || 'tiles'), map);
    entry.tileset.anchor = [...anchor];
    this.tilesets.push(entry.tileset);
    return entry;
  }

  protected convert(document: TiledTileset, id: string, { file, grid }: ReadMap): CatalogEntry {
    const place = { file: file.location, structure: `tileset "${document.name}"` };
    const reserve = (count: number) => {
      this.#tileCount += count;
      checkLimit('gridCells', this.#tileCount, place, MOST_TILES);
    };
    const sheet = measureSheet(document, this.library.blobs);
    reserve(sheet ? sheet.columns * sheet.rows : 0);
    const tileset = toTileset(document, id, this.library.blobs);
    const tiles = mapById(tileset.tiles);
    const described = mapById(document.tiles);
    const hasNoArt = !sheet && tiles.size === 0;
    const tile = (number: number) => {
      if (!tiles.has(number) && (hasNoArt || described.has(number))) {
        reserve(1);
        const details = tileDetails(described.get(number));
        const noImage = { fields: { image: null, imagewidth: null, imageheight: null } };
        const standIn = {
          ...this.#standIn(tileset, grid, number),
          ...details,
          ...remainder(noImage, details.tiled),
        };
        tiles.set(number, { id: number, ...standIn });
        tileset.tiles.push(tiles.get(number)!);
      }
      return tiles.get(number);
    };
    for (const number of described.keys()) tile(number);
    for (const each of tileset.tiles) {
      if (each.animation?.every((frame) => tile(frame.tile)) ?? true) continue;
      const message = `The animation of tile ${each.id} names a tile that is not there, and is left out.`;
      this.library.report.warn('dangling-reference', message, place);
      delete each.animation;
    }
    return { tileset, tile };
  }

  /** The picture of a tile whose own is missing. */
  #standIn(tileset: Tileset, grid: Grid, number: number): Pick<Tile, 'image' | 'rect'> {
    tileset.tileWidth ||= grid.cellWidth;
    tileset.tileHeight ||= grid.cellHeight;
    const width = Math.min(tileset.tileWidth, LARGEST_STAND_IN);
    const height = Math.min(tileset.tileHeight, LARGEST_STAND_IN);
    const name = `images/stand-in-${width}x${height}`;
    const { blobs } = this.library;
    const strip = standInPicture({ width: width * STAND_IN_LOOKS, height }, { width, height });
    const image = blobs.has(`${name}.png`) ? `${name}.png` : blobs.addImage(name, strip);
    return { image, rect: { x: (number % STAND_IN_LOOKS) * width, y: 0, width, height } };
  }
}
