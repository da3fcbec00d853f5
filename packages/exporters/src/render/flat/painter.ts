import { type LevelData, type Pixels, packRgba, parseColor } from '@levelport/core';
import { type LayerJob, paintImages, paintSprites, paintTiles } from './paint-layers.js';
import { placedView, type Scene } from './scenes.js';
import { type LayerChoice, shownLayers } from './shown-layers.js';
import { StampStore } from './stamp-store.js';
import { Surface } from './surface.js';
import { TileIndex } from './tiles.js';
import type { Projection } from './viewport.js';

/** Tiled rounds an opacity down twice: to 256ths, and then to 255ths. */
const inTiledSteps = (opacity: number) => (Math.floor(opacity * 256) * 255) >> 8;

/** Paints a scene's art, as the game would show it, one band at a time. */
export class ScenePainter {
  readonly #tiles: TileIndex;
  readonly #stamps: StampStore;

  constructor(
    private readonly data: LevelData,
    private readonly scene: Scene,
    private readonly projection: Projection,
    private readonly choice: LayerChoice,
  ) {
    this.#tiles = new TileIndex(data.level.tilesets);
    this.#stamps = new StampStore(data.blobs, this.#tiles);
  }

  /** @param top The band's first row in the picture. */
  async paint(band: Pixels, top: number): Promise<void> {
    this.#stamps.nextBand();
    for (const placed of this.scene.areas) {
      const surface = new Surface(band, top, this.projection.rect(placedView(placed)));
      if (surface.clip.width === 0 || surface.clip.height === 0) continue;
      const { area, x, y } = placed;
      if (area.backgroundColor) surface.fill(packRgba(...parseColor(area.backgroundColor)));
      const base: LayerJob = {
        area,
        blobs: this.data.blobs,
        tiles: this.#tiles,
        stamps: this.#stamps,
        surface,
        projection: this.projection.shifted(x, y),
        tint: [255, 255, 255, 255],
      };
      for (const { layer, offset, tint, opacity } of shownLayers(area, this.choice)) {
        surface.opacity = inTiledSteps(opacity);
        if (surface.opacity === 0) continue;
        const job = { ...base, projection: base.projection.shifted(...offset), tint };
        if (layer.kind === 'tiles') await paintTiles(layer, job);
        else if (layer.kind === 'images') await paintImages(layer, job);
        else await paintSprites(layer, job);
      }
      surface.opacity = 255;
      await paintSprites(undefined, base);
    }
  }
}
