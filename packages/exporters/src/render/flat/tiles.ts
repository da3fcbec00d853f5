import type { FlatEntity, Rect, Tile, TileRef, Tileset } from '@levelport/core';

export interface FoundTile {
  tileset: Tileset;
  tile: Tile;
  /** What a still picture shows: the first frame, or else the tile itself. */
  still: Tile;
}

/** Looks up the tiles of a valid level. */
export class TileIndex {
  readonly #tilesets: Map<string, { tileset: Tileset; tiles: Map<number, Tile> }>;

  constructor(tilesets: readonly Tileset[]) {
    this.#tilesets = new Map(
      tilesets.map((tileset) => {
        const tiles = new Map(tileset.tiles.map((tile) => [tile.id, tile]));
        return [tileset.id, { tileset, tiles }];
      }),
    );
  }

  find(reference: TileRef): FoundTile {
    const { tileset, tiles } = this.#tilesets.get(reference.tileset)!;
    const tile = tiles.get(reference.tile)!;
    return { tileset, tile, still: tiles.get(tile.animation?.[0]?.tile ?? tile.id)! };
  }

  /** Where an entity's sprite lies, from the entity's position and before its rotation. */
  spriteBox({ sprite }: FlatEntity): Rect | undefined {
    if (!sprite) return undefined;
    const { tileset, tile } = this.find(sprite);
    const { width, height } = sprite.size ?? tile.rect;
    const [anchorX, anchorY] = tileset.anchor ?? [0, 0];
    const [offsetX, offsetY] = tileset.offset ?? [0, 0];
    return {
      x: (offsetX * width) / (tile.rect.width || 1) - anchorX * width,
      y: (offsetY * height) / (tile.rect.height || 1) - anchorY * height,
      width,
      height,
    };
  }
}
