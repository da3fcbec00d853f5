import {
  type Blobs,
  copyPixels,
  createPixels,
  LIMITS,
  lazyPicture,
  type Tileset,
} from '@levelport/core';

const DEFAULT_COLUMNS = 16;

/**
 * Gives renumbered tiles a new sheet on which each id is its cell again, as engines expect.
 * Tiles of unequal size stay rectangles of their old images.
 */
export function repack(tileset: Tileset, blobs: Blobs): void {
  const columns = tileset.sheet?.columns || DEFAULT_COLUMNS;
  const tiles = tileset.tiles.sort((a, b) => a.id - b.id);
  const largest = (side: 'width' | 'height') =>
    tiles.reduce((most, { rect }) => Math.max(most, rect[side]), 1);
  const [width, height] = [largest('width'), largest('height')];
  Object.assign(tileset, { tileWidth: width, tileHeight: height });
  delete tileset.sheet;
  const size = {
    width: columns * width,
    height: Math.ceil(((tiles.at(-1)?.id ?? 0) + 1) / columns) * height,
  };
  const isEven = tiles.every(({ rect }) => rect.width === width && rect.height === height);
  if (!isEven || size.width * size.height > LIMITS.imagePixels.most) return;

  const cellOf = (id: number) => ({
    x: (id % columns) * width,
    y: Math.floor(id / columns) * height,
    width,
    height,
  });
  const sources = tiles.map(({ id, image, rect }) => ({ image, rect, cell: cellOf(id) }));
  const picture = lazyPicture(size, async () => {
    const sheet = createPixels(size.width, size.height);
    for (const { image, rect, cell } of sources)
      copyPixels(await blobs.pixels(image), rect, sheet, cell.x, cell.y);
    return sheet;
  });
  const image = blobs.addImage(`images/${tileset.id}-remapped`, picture);
  for (const tile of tiles) Object.assign(tile, { image, rect: cellOf(tile.id) });
  tileset.sheet = { image, columns, margin: 0, spacing: 0 };
}
