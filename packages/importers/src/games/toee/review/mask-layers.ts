import {
  type Blobs,
  type FlatArea,
  mapById,
  packCells,
  type Tile,
  type TileLayer,
  type TileRef,
  type Tileset,
  UniqueNames,
  type Vec2,
  walkLayers,
} from '@levelport/core';
import { gameFacts } from '../../../shared/game-facts.js';
import { FULL_MASK, SECTOR_SIDE, SUBTILES } from '../coordinates.js';
import { collisionOf, diamondTileset, maskSheet, rectOf } from '../level/diamonds.js';
import { REACHABLE_COLOR } from '../level/tile-layers.js';
import type { Obstacles } from './floor.js';

export const OBSTACLES = ['blocked', 'fly-over'];
const MASK_SHEET = /^(blocked|fly-over|reachable(-\d+)?|fog-[a-z]+)$/;

/** A sheet in which a tile's id is still its mask: no remap has moved a tile to it. */
const isMaskSheet = ({ id, sheet, tiles }: Tileset) =>
  MASK_SHEET.test(id) && sheet?.columns === 32 && !tiles.some(({ original }) => original?.tile);

/** The mask that a tile shows, once its picture has been flipped in an editor. */
function flipMask(mask: number, { flipDiagonal, flipX, flipY }: TileRef): number {
  const last = SUBTILES - 1;
  let flipped = 0;
  for (let bit = 0; bit < SUBTILES * SUBTILES; bit++) {
    let [x, y] = [bit % SUBTILES, Math.floor(bit / SUBTILES)];
    if (flipDiagonal) x = last - x;
    if (flipX) [x, y] = [y, x];
    if (flipY) [x, y] = [last - y, last - x];
    flipped |= ((mask >> bit) & 1) << (x + SUBTILES * y);
  }
  return flipped;
}

/** A tile without a mask, such as one of the user's own, fills its cell. */
export function maskOf(tile: Tile, ref: TileRef): number {
  const { mask } = gameFacts(tile);
  return flipMask(typeof mask === 'number' ? mask : FULL_MASK, ref);
}

/** The layers of an area that divide its tiles into sub-tiles. */
export class MaskLayers {
  readonly #tiles: Map<string, Map<number, Tile>>;

  constructor(
    private readonly tilesets: Tileset[],
    private readonly area: FlatArea,
  ) {
    this.#tiles = new Map(tilesets.map(({ id, tiles }) => [id, mapById(tiles)]));
    // A tile that was first painted in an editor comes without its mask.
    for (const { id, tiles } of tilesets.filter(isMaskSheet)) {
      for (const tile of tiles.filter((each) => gameFacts(each).mask === undefined)) {
        tile.properties = { ...tile.properties, mask: tile.id };
        if (area.player && OBSTACLES.includes(id)) tile.collision ??= collisionOf(tile.id);
      }
    }
  }

  /** Unknown where a remap has made one tile of several. */
  obstacles(): Obstacles | undefined {
    const [blocked, flyOver] = OBSTACLES.map((id) => this.#masks(id));
    return blocked && flyOver && { hasGround: this.#ground(), blocked, flyOver };
  }

  /** A layer that is right already, or has been deleted, stays so. */
  setReachable(masks: Uint16Array, blobs: Blobs): void {
    const [layer, before] = [this.#layer('reachable'), this.#masks('reachable')];
    if (!layer || !before || masks.every((mask, cell) => mask === before[cell])) return;
    const { tilesets } = this;
    let sheet = tilesets.find((each) => each.id.startsWith('reachable') && isMaskSheet(each));
    if (!sheet) {
      const id = new UniqueNames(tilesets.map((each) => each.id)).take('reachable');
      sheet = diamondTileset(maskSheet(id, 'Reachable', REACHABLE_COLOR), [], blobs);
      tilesets.splice(1, 0, sheet);
    }
    const { id: tileset, tiles } = sheet;
    const packed = packCells(masks, (tile) => (tile ? { tileset, tile } : undefined));
    Object.assign(layer, packed);
    for (const { tile: id } of layer.palette) {
      if (tiles.some((tile) => tile.id === id)) continue;
      tiles.push({ id, image: sheet.sheet!.image, rect: rectOf(id), properties: { mask: id } });
    }
    tiles.sort((a, b) => a.id - b.id);
  }

  #layer(id: string): TileLayer | undefined {
    const layer = [...walkLayers(this.area.layers)].find((each) => each.id === id);
    return layer?.kind === 'tiles' ? layer : undefined;
  }

  #masks(id: string): Uint16Array | undefined {
    const { palette = [], cells = [] } = this.#layer(id) ?? {};
    const byCell = [0];
    for (const ref of palette) {
      const tile = this.#tiles.get(ref.tileset)!.get(ref.tile)!;
      if (tile.original?.merged) return undefined;
      byCell.push(maskOf(tile, ref));
    }
    const masks = new Uint16Array(this.area.grid.columns * this.area.grid.rows);
    for (let cell = 0; cell < cells.length; cell++) masks[cell] = byCell[cells[cell]!]!;
    return masks;
  }

  /** A sector is there or not as a whole, so a material that was erased leaves no hole. */
  #ground(): Uint8Array {
    const { columns, rows, origin = [0, 0] } = this.area.grid;
    const cells = this.#layer('material')?.cells;
    const ground = new Uint8Array(columns * rows);
    if (!cells) return ground.fill(1);
    // A grid that has grown in an editor may start in the middle of a sector.
    const [left, top] = origin.map((first) => first & (SECTOR_SIDE - 1)) as Vec2;
    const sectorOf = (cell: number) =>
      (((top + cell / columns) / SECTOR_SIDE) | 0) * columns +
      (((left + (cell % columns)) / SECTOR_SIDE) | 0);
    const sectors = new Uint8Array(ground.length);
    for (let cell = 0; cell < cells.length; cell++) if (cells[cell]) sectors[sectorOf(cell)] = 1;
    return ground.map((_, cell) => sectors[sectorOf(cell)]!);
  }
}
