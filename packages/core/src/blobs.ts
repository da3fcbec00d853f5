import { Cache } from './cache.js';
import { attemptAsync, LevelportError, type Reporter } from './diagnostics.js';
import { extensionOf, safePath, UniqueNames } from './files/names.js';
import type { Address } from './files/tree.js';
import { encodeLossy } from './images/coding.js';
import { ImageCache } from './images/image-cache.js';
import type { Picture } from './images/picture.js';
import { type Pixels, plainPixels } from './images/pixels.js';
import { encodePng } from './images/png-writer/index.js';
import { resizePixels } from './images/resize.js';
import type { BlobKey, Image, Level, Properties, Size } from './level/types.js';

/** A level with the blobs that its keys point into: all that an exporter sees. */
export interface LevelData {
  level: Level;
  blobs: Blobs;
}

type BytesSource = Uint8Array | (() => Uint8Array | Promise<Uint8Array>);

/** The images, buffers and attachments of one level, read and decoded only when asked for. */
export class Blobs {
  #images = new Map<BlobKey, { picture: Picture; record: Image }>();
  #bytes = new Map<BlobKey, () => Promise<Uint8Array>>();
  #names = new UniqueNames();
  #remembered = new Map<string, { inputs: string; value: unknown }>();
  /** @internal */
  cache: ImageCache;
  /** @internal What the level was read from, so that the writer can tell sources apart and spare inputs. */
  origin?: { home(): Address; filesRead: ReadonlySet<string> };
  /** @internal How the level's game works out what follows from an edit. */
  review?: {
    /** The level as JSON, when it was last up to date. */
    reviewed: string;
    run(edited: LevelData, before: Level, report: Reporter): Promise<void>;
  };
  /** @internal The level as it was loaded and validated, where nobody will edit it. */
  unedited?: Level;
  /** @internal Set by a remap: the level in the game's own names, and the user's scene for each class. */
  unmapped?: { data: LevelData; remapped: string; scenes?: Record<string, string> };
  /** @internal */
  isReleased = false;

  /**
   * @param report Hears of images that turn out to be damaged when they are first used.
   * @param cache Given where levels share their images.
   * @internal
   */
  constructor(
    private readonly report: Reporter,
    cache = new Cache(),
  ) {
    this.cache = new ImageCache(cache);
  }

  /**
   * @param name The wanted key without an extension, such as `images/tiles`. It may be any text.
   * @returns The key: `name` made safe and unique, with `.png` or `.jpg`.
   */
  addImage(name: string, picture: Picture, properties?: Properties): BlobKey {
    const extension = picture.file?.extension ?? '.png';
    const key = this.#takeKey(name + extension);
    const { width, height } = picture;
    this.#images.set(key, {
      picture,
      record: { width, height, ...(properties && { properties }) },
    });
    return key;
  }

  /** @param name The wanted key with its extension. A function runs at most once. */
  addBytes(name: string, source: BytesSource): BlobKey {
    const key = this.#takeKey(name);
    let bytes: Promise<Uint8Array> | undefined;
    const load = async () => (typeof source === 'function' ? source() : source);
    this.#bytes.set(key, () => (bytes ??= load()));
    return key;
  }

  /** @internal The value of `Level.images`. */
  images(): Level['images'] {
    return Object.fromEntries([...this.#images].map(([key, { record }]) => [key, record]));
  }

  keys(): BlobKey[] {
    return [...this.#images.keys(), ...this.#bytes.keys()];
  }

  has(key: BlobKey): boolean {
    return this.#images.has(key) || this.#bytes.has(key);
  }

  picture(key: BlobKey): Picture {
    const image = this.#images.get(key);
    if (!image) throw new LevelportError('invalid-level', `The level has no image "${key}".`);
    return image.picture;
  }

  /** An image's pixels, at `size` if given. They are shared: do not write to them. */
  async pixels(key: BlobKey, size?: Size): Promise<Pixels> {
    const picture = this.picture(key);
    const { width, height } = size ?? picture;
    try {
      return await this.cache.decode(picture, { width, height });
    } catch (error) {
      if (!(error instanceof LevelportError) || error.code === 'missing-dependency') throw error;
      const rest = await attemptAsync(async () => picture.salvage?.());
      const loss = rest ? 'What can be read of it is kept.' : 'A grey image stands in for it.';
      this.report.warn(error.code, `${error.message} ${loss}`, error.place, error.hint);
      return rest ? resizePixels(rest, width, height) : plainPixels({ width, height }, '#808080');
    }
  }

  /** A blob as a file. A PNG or JPEG is not encoded anew, unless viewers could not read it. */
  async bytes(key: BlobKey): Promise<Uint8Array> {
    const bytes = this.#bytes.get(key);
    if (bytes) return bytes();
    const picture = this.picture(key);
    const { file } = picture;
    const untouched = file && (await this.report.salvageAsync('It is encoded anew.', file.read));
    if (untouched) return untouched;
    if (file?.extension === '.jpg') return encodeLossy(await this.pixels(key), 'jpeg');
    // `pixels` reports a damaged image, and makes the best of it.
    return this.cache.encode(picture).catch(async () => encodePng(await this.pixels(key)));
  }

  /** @internal Work that several exports share. It is done anew when `inputs` is not what it was. */
  remember<T>(name: string, inputs: string, make: () => T): T {
    if (this.#remembered.get(name)?.inputs !== inputs) {
      this.#remembered.set(name, { inputs, value: make() });
    }
    return this.#remembered.get(name)!.value as T;
  }

  /** @internal A copy that an exporter can add to, leaving the level's own blobs as they are. */
  fork(): Blobs {
    const copy = new Blobs(this.report);
    const { cache, origin, review, unmapped } = this;
    Object.assign(copy, { cache, origin, review, unmapped });
    // Each export makes a copy of its own, and is to find what the one before worked out.
    copy.#remembered = this.#remembered;
    copy.#images = new Map(this.#images);
    copy.#bytes = new Map(this.#bytes);
    copy.#names = new UniqueNames(this.keys());
    return copy;
  }

  /** @internal Lets go of every blob, and of the files and buffers behind them. */
  release(): void {
    this.isReleased = true;
    this.cache.release();
    this.cache = new ImageCache(new Cache());
    this.unmapped = undefined;
    this.origin = undefined;
    this.review = undefined;
    this.unedited = undefined;
    this.#remembered.clear();
    this.#images.clear();
    this.#bytes.clear();
  }

  #takeKey(name: string): BlobKey {
    const path = safePath(name);
    const stemLength = path.length - extensionOf(path).length;
    return this.#names.take(path.slice(0, stemLength), path.slice(stemLength));
  }
}
