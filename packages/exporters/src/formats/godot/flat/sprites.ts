import { centreOf, kept, type Rect, type Tile, type TileRef } from '@levelport/core';
import type { TileIndex } from '../../../render/flat/tiles.js';
import type { LevelFolder } from '../level-folder.js';
import type { SceneNode } from '../text/documents.js';
import { numbers, Resource, stringName, vector } from '../text/values.js';

export const rect2 = ({ x, y, width, height }: Rect) => numbers('Rect2', [x, y, width, height]);

/** A point, or nothing for the origin, which is Godot's default. */
export const positionOf = (point: readonly number[] = []) =>
  point.some(Boolean) ? vector(point) : undefined;

/** Makes sprites of tiles. Those with the same animations share their frames. */
export class Sprites {
  readonly #frames = new Map<string, Resource>();

  constructor(
    private readonly tiles: TileIndex,
    private readonly folder: LevelFolder,
  ) {}

  /**
   * @param box Where it lies, from its parent.
   * @param poses Its other animations, by name.
   */
  node(shown: TileRef, box: Rect, poses: Record<string, TileRef> = {}): SceneNode {
    const { tile, still } = this.tiles.find(shown);
    const { flipX, flipY, flipDiagonal } = shown;
    const [across, down] = flipDiagonal ? [box.height, box.width] : [box.width, box.height];
    const scale = [across / (still.rect.width || 1), down / (still.rect.height || 1)];
    const place = {
      position: positionOf(centreOf(box)),
      rotation: flipDiagonal ? Math.PI / 2 : undefined,
      scale: scale.some((factor) => factor !== 1) ? vector(scale) : undefined,
      flip_h: (flipDiagonal ? flipY : flipX) || undefined,
      flip_v: (flipDiagonal ? !flipX : flipY) || undefined,
    };
    if (!tile.animation && Object.keys(poses).length === 0) {
      return {
        name: 'Sprite',
        type: 'Sprite2D',
        fields: { ...place, texture: this.#texture(tile) },
      };
    }
    const frames = this.#framesOf({ default: shown, ...poses });
    const fields = { ...place, sprite_frames: frames, autoplay: 'default' };
    return { name: 'Sprite', type: 'AnimatedSprite2D', fields };
  }

  #texture({ image, rect }: Tile) {
    const atlas = this.folder.texture(image);
    const { width, height } = this.folder.data.blobs.picture(image);
    const isWhole = rect.width === width && rect.height === height;
    return isWhole ? atlas : new Resource('AtlasTexture', { atlas, region: rect2(rect) });
  }

  #framesOf(poses: Record<string, TileRef>): Resource {
    const key = JSON.stringify(
      Object.entries(poses).map(([pose, { tileset, tile }]) => [pose, tileset, tile]),
    );
    return kept(this.#frames, key, () => {
      const animations = Object.entries(poses).map(([pose, reference]) => {
        const own = this.tiles.find(reference).tile.animation ?? [];
        const frames = own.length > 0 ? own : [{ tile: reference.tile, durationMs: 1000 }];
        // A frame's duration is a multiple of the first one's.
        const beat = Math.max(1, frames[0]!.durationMs);
        return {
          frames: frames.map(({ tile, durationMs }) => ({
            duration: durationMs / beat,
            texture: this.#texture(this.tiles.find({ ...reference, tile }).tile),
          })),
          loop: true,
          name: stringName(pose),
          speed: 1000 / beat,
        };
      });
      return new Resource('SpriteFrames', { animations });
    });
  }
}
