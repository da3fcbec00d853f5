import type { Document, Texture } from '@gltf-transform/core';
import {
  type BlobKey,
  type Blobs,
  createPixels,
  encodePng,
  extensionOf,
  mapLimited,
  type Pixels,
  withoutExtension,
} from '@levelport/core';
import { kept } from './kept.js';

/** glTF can only blend by alpha, so an image that is added or multiplied is made over to suit. */
type Treatment = 'add' | 'multiply';

/** What is black adds nothing, and so turns clear. Over black, the result is the same as adding. */
function brightnessAsAlpha({ width, height, data }: Pixels): Pixels {
  const pixels = createPixels(width, height);
  const target = pixels.data;
  const { max } = Math;
  for (let at = 0; at < data.length; at += 4) {
    const largest = max(data[at]!, data[at + 1]!, data[at + 2]!);
    if (largest === 0) continue;
    const scale = 255.001 / largest;
    target[at] = data[at]! * scale;
    target[at + 1] = data[at + 1]! * scale;
    target[at + 2] = data[at + 2]! * scale;
    target[at + 3] = largest;
  }
  return pixels;
}

/** What is white changes nothing, and so turns clear. The rest is a shadow, without its hue. */
function darknessAsAlpha({ width, height, data }: Pixels): Pixels {
  const pixels = createPixels(width, height);
  for (let at = 0; at < data.length; at += 4) {
    // Times 21846 and shifted by 16 divides by 3.
    pixels.data[at + 3] = 255 - (((data[at]! + data[at + 1]! + data[at + 2]!) * 21846) >> 16);
  }
  return pixels;
}

const IMAGES_AT_ONCE = 4;

const TREATMENTS = { add: brightnessAsAlpha, multiply: darknessAsAlpha };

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
    const treated = async (how: Treatment) =>
      encodePng(TREATMENTS[how](await this.blobs.pixels(key)));
    const read = () => (treatment ? treated(treatment) : this.fileOf(key));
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
