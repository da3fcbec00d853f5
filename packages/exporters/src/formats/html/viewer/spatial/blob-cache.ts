import type { BlobKey } from '@levelport/core';
import * as three from 'three';

/** Decodes each of a page's inline images and buffers once. */
export class BlobCache {
  readonly #textures = new Map<string, three.Texture>();
  readonly #buffers = new Map<BlobKey, ArrayBuffer>();
  readonly #loader: three.TextureLoader;
  isComplete = true;

  constructor(onLoaded: () => void) {
    const manager = new three.LoadingManager(() => {
      this.isComplete = true;
      onLoaded();
    });
    this.#loader = new three.TextureLoader(manager);
  }

  texture(key: BlobKey | undefined, use: 'repeat' | 'clamp' | 'exact'): three.Texture | undefined {
    if (key === undefined) return undefined;
    let texture = this.#textures.get(use + key);
    if (!texture) {
      this.isComplete = false;
      texture = this.#loader.load(window.levelportWorlds!.blobs[key]!);
      Object.assign(texture, { flipY: false, anisotropy: 4 });
      if (use === 'repeat')
        Object.assign(texture, { wrapS: three.RepeatWrapping, wrapT: three.RepeatWrapping });
      // Mipmaps would mix the neighbours on a lightmap's page.
      if (use === 'exact')
        Object.assign(texture, {
          generateMipmaps: false,
          minFilter: three.LinearFilter,
          anisotropy: 1,
        });
      this.#textures.set(use + key, texture);
    }
    return texture;
  }

  buffer(key: BlobKey): ArrayBuffer {
    let buffer = this.#buffers.get(key);
    if (!buffer) {
      const text = atob(window.levelportWorlds!.blobs[key]!);
      const bytes = new Uint8Array(text.length);
      for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
      buffer = bytes.buffer;
      this.#buffers.set(key, buffer);
    }
    return buffer;
  }
}
