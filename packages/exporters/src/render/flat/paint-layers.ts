import {
  type Blobs,
  createPixels,
  type EntityLayer,
  expand,
  type FlatArea,
  type ImageLayer,
  mapLimited,
  overlaps,
  type Rect,
  type Rgba,
  type TileLayer,
} from '@levelport/core';
import { cellLookOf, reachOf } from './cell-looks.js';
import { visitCells } from './cells.js';
import { shownSprites } from './shown-layers.js';
import { Stamp } from './stamp.js';
import type { StampStore } from './stamp-store.js';
import { Surface } from './surface.js';
import type { TileIndex } from './tiles.js';
import type { Projection } from './viewport.js';

/** Enough to keep the decoder's threads busy, and few enough to bound memory. */
const DECODES_IN_FLIGHT = 24;

const MOST_FINE_PIXELS = 2 ** 22;

/** All that painting one layer on one band takes. */
export interface LayerJob {
  area: FlatArea;
  blobs: Blobs;
  tiles: TileIndex;
  stamps: StampStore;
  surface: Surface;
  /** From the layer's pixels, its offset included. */
  projection: Projection;
  tint: Rgba;
}

export async function paintTiles(layer: TileLayer, job: LayerJob): Promise<void> {
  const { area, surface, projection } = job;
  if (layer.palette.length === 0) return;
  if (area.grid.orientation === 'orthogonal' || projection.scale >= 1) return drawCells(layer, job);
  // Diamonds that are shrunk one by one leave seams. So the layer is drawn finer, and shrunk whole.
  const { clip } = surface;
  const affordable = Math.floor(Math.sqrt(MOST_FINE_PIXELS / (clip.width * clip.height)));
  const factor = Math.max(2, Math.min(Math.ceil(1 / projection.scale), affordable, 4));
  const fine = createPixels(clip.width * factor, clip.height * factor);
  await drawCells(layer, {
    ...job,
    surface: new Surface(fine, 0, { x: 0, y: 0, width: fine.width, height: fine.height }),
    projection: projection.magnified(clip, factor),
  });
  surface.draw(new Stamp(fine), clip);
}

async function drawCells(layer: TileLayer, job: LayerJob): Promise<void> {
  const { area, tiles, stamps, surface, projection, tint } = job;
  const { grid } = area;
  const looks = await mapLimited(layer.palette, DECODES_IN_FLIGHT, async (tile) => {
    const { reference, x, y, width, height, degrees } = cellLookOf(tile, grid, tiles);
    return { stamp: await stamps.tile(reference, tint), x, y, width, height, degrees };
  });
  const near = expand(projection.source(surface.clip), reachOf(looks));
  const isSampled = grid.orientation !== 'orthogonal' && projection.scale !== 1;
  visitCells(grid, layer.cells, near, (index, cellX, cellY) => {
    const { stamp, x, y, width, height, degrees } = looks[layer.cells[index]! - 1]!;
    if (isSampled && degrees === 0) {
      const corner = projection.point([cellX + x, cellY + y]);
      return surface.sample(stamp, corner[0], corner[1], projection.scale);
    }
    const box = projection.rect({ x: cellX + x, y: cellY + y, width, height });
    if (degrees === 0) surface.draw(stamp, box);
    else surface.drawTurned(stamp, box, [box.x + box.width / 2, box.y + box.height / 2], degrees);
  });
}

/** Where the copies of a repeating image start, along one axis of the visible part. */
function* repeats(start: number, step: number, from: number, length: number): Generator<number> {
  const first = start + Math.floor((from - start) / step) * step;
  for (let count = 0; count <= Math.ceil(length / step); count++) yield first + count * step;
}

export async function paintImages(layer: ImageLayer, job: LayerJob): Promise<void> {
  const { blobs, stamps, surface, projection, tint } = job;
  const visible = projection.source(surface.clip);
  const shown = layer.pieces.flatMap(({ image, x, y }) => {
    const { width, height } = blobs.picture(image);
    const rect: Rect = { x, y, width, height };
    const reach = {
      ...rect,
      ...(layer.repeatX && { x: visible.x }),
      ...(layer.repeatY && { y: visible.y }),
    };
    return overlaps(reach, visible) ? { image, rect } : [];
  });
  const decoded = await mapLimited(shown, DECODES_IN_FLIGHT, ({ image }) =>
    stamps.image(image, projection.scale, tint),
  );
  // A pattern finer than a pixel is drawn once for each pixel.
  const least = 1 / projection.scale;
  shown.forEach(({ rect }, index) => {
    const width = layer.repeatX ? Math.max(rect.width, least) : rect.width;
    const height = layer.repeatY ? Math.max(rect.height, least) : rect.height;
    for (const y of layer.repeatY ? repeats(rect.y, height, visible.y, visible.height) : [rect.y]) {
      for (const x of layer.repeatX ? repeats(rect.x, width, visible.x, visible.width) : [rect.x]) {
        surface.draw(decoded[index]!, projection.rect({ x, y, width, height }));
      }
    }
  });
}

export async function paintSprites(layer: EntityLayer | undefined, job: LayerJob): Promise<void> {
  const { area, tiles, stamps, surface, projection, tint } = job;
  for (const entity of shownSprites(area, layer)) {
    const stamp = await stamps.tile(entity.sprite!, tint);
    const own = projection.shifted(...entity.position!);
    const box = own.rect(tiles.spriteBox(entity)!);
    if (entity.rotationDegrees)
      surface.drawTurned(stamp, box, own.point([0, 0]), entity.rotationDegrees);
    else surface.draw(stamp, box);
  }
}
