import type { Document, Texture } from '@gltf-transform/core';
import {
  type BlobKey,
  type Blobs,
  encodePng,
  extensionOf,
  kept,
  mapLimited,
  mapPixels,
  type Pixels,
  withoutExtension,
} from '@levelport/core';

/** glTF can only blend by alpha, so an image that is added or multiplied is made over to suit. */
type Treatment = 'add' | 'multiply';

/** What is black adds nothing, and so turns clear. Over black, the result is the same as adding. */
function brightnessAsAlpha(word: number): number {
  const red = word & 255;
  const green = (word >> 8) & 255;
  const blue = (word >> 16) & 255;
  const largest = Math.max(red, green, blue);
  const scale = 255.001 / (largest || 1);
  return (red * scale) | ((green * scale) << 8) | ((blue * scale) << 16) | (largest << 24);
}

/** What is white changes nothing, and so turns clear. The rest is a shadow, without its hue. */
function darknessAsAlpha(word: number): number {
  const sum = (word & 255) + ((word >> 8) & 255) + ((word >> 16) & 255);
  // Times 21846 and shifted by 16 divides by 3.
  return (255 - ((sum * 21846) >> 16)) << 24;
}

const IMAGES_AT_ONCE = 4;

const TREATMENTS = { add: brightnessAsAlpha, multiply: darknessAsAlpha };

/** Levels that share an image get the same pixels for as long as they are cached. */
const treatedFiles = new WeakMap<Pixels, Partial<Record<Treatment, Promise<Uint8Array>>>>();

function treated(pixels: Pixels, how: Treatment): Promise<Uint8Array> {
  const files = treatedFiles.get(pixels) ?? {};
  files[how] ??= encodePng(mapPixels(pixels, TREATMENTS[how]));
  treatedFiles.set(pixels, files);
  return files[how];
}

/** The level's images as textures. A PNG or JPEG that needs no treatment goes in byte for byte. */
export class Textures {
  readonly #textures = new Map<string, Texture>();
  readonly #fills: (() => Promise<unknown>)[] = [];
  readonly #files = new Map<BlobKey, Promise<Uint8Array>>();

  constructor(
    private readonly document: Document,
    private readonly blobs: Blobs,
  ) {}

  /** Empty until `fill` has run. */
  of(key: BlobKey, treatment?: Treatment): Texture {
    const name = treatment ? `${withoutExtension(key)}-${treatment}.png` : key;
    const read = async () =>
      treatment ? treated(await this.blobs.pixels(key), treatment) : this.fileOf(key);
    return kept(this.#textures, `${treatment} ${key}`, () => this.create(name, read));
  }

  /** @param name With the extension of what `read` gives. */
  create(name: string, read: () => Promise<Uint8Array>): Texture {
    const texture = this.document
      .createTexture(withoutExtension(name))
      .setMimeType(extensionOf(name) === '.jpg' ? 'image/jpeg' : 'image/png');
    this.#fills.push(async () => texture.setImage(await read()));
    return texture;
  }

  /** Has `fill` encode an image that goes into no texture. */
  prepareFile(key: BlobKey): void {
    this.#fills.push(() => this.fileOf(key));
  }

  /** Encoded at most once. */
  fileOf(key: BlobKey): Promise<Uint8Array> {
    return kept(this.#files, key, () => this.blobs.bytes(key));
  }

  /** Several at a time, since decoding and packing run on other threads. */
  async fill(): Promise<void> {
    await mapLimited(this.#fills.splice(0), IMAGES_AT_ONCE, (fill) => fill());
  }
}
