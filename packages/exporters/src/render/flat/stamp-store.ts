import {
  type BlobKey,
  type Blobs,
  checkLimit,
  cropPixels,
  type Rgba,
  type Size,
  type TileRef,
} from '@levelport/core';
import { Stamp } from './stamp.js';
import type { TileIndex } from './tiles.js';

/** Makes each stamp once, and lets go of those that a whole band has not used. */
export class StampStore {
  #current = new Map<string, Promise<unknown>>();
  #previous = new Map<string, Promise<unknown>>();
  #heldPixels = 0;

  constructor(
    private readonly blobs: Blobs,
    private readonly tiles: TileIndex,
  ) {}

  nextBand(): void {
    this.#previous = this.#current;
    this.#current = new Map();
    this.#heldPixels = 0;
  }

  tile(reference: TileRef, tint: Rgba): Promise<Stamp> {
    const { tileset, tile, flipX, flipY, flipDiagonal } = reference;
    const { image, rect } = this.tiles.find(reference).still;
    const sheet = this.#kept(`sheet ${image}`, this.blobs.picture(image), () =>
      this.blobs.pixels(image),
    );
    const key = `tile ${tile} ${flipX} ${flipY} ${flipDiagonal} ${tint} ${tileset}`;
    return this.#kept(
      key,
      rect,
      async () => new Stamp(cropPixels(await sheet, rect), tint, reference),
    );
  }

  /** A whole image, decoded no larger than it will be drawn. */
  image(image: BlobKey, scale: number, tint: Rgba): Promise<Stamp> {
    const { width, height } = this.blobs.picture(image);
    const shrink = Math.min(1, scale);
    const size = { width: Math.ceil(width * shrink), height: Math.ceil(height * shrink) };
    return this.#kept(
      `image ${tint} ${image}`,
      size,
      async () => new Stamp(await this.blobs.pixels(image, size), tint),
    );
  }

  #kept<T>(key: string, { width, height }: Size, make: () => Promise<T>): Promise<T> {
    if (!this.#current.has(key)) this.#heldPixels += width * height;
    checkLimit('heldPixels', this.#heldPixels, {});
    const value = this.#current.get(key) ?? this.#previous.get(key) ?? make();
    this.#current.set(key, value);
    return value as Promise<T>;
  }
}
