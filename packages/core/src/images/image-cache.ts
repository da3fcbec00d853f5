import type { Cache } from '../cache.js';
import type { TreeFile } from '../files/tree.js';
import type { Size } from '../level/types.js';
import { openPicture } from './open-picture.js';
import type { Picture } from './picture.js';
import type { Pixels } from './pixels.js';
import { encodePng } from './png-writer/index.js';
import { resizePixels } from './resize.js';

/** Pixels count three times over, as they are slow to be collected. */
const COST_OF_PIXEL = 3 * 4;

/** Even a small file keeps its archive's directory alive. */
const LEAST_COST_OF_FILE = 256 * 1024;
const COST_OF_HEADER = 16 * 1024;

/** A level's own picture that is larger than this is a plan or a mosaic, and is written out once. */
const MOST_PIXELS_TO_KEEP = 2 ** 19;

const SPARE = 'spare room';
/** Enough for the plans of most levels. Only the pages that are used take memory. */
const SPARE_BYTES = 50 * 2 ** 20;

type Decoding = Size & { pixels: Promise<Pixels> };

/** A picture is no key itself, since it can keep a whole level alive. Names are never used twice. */
const names = new WeakMap<Picture, string>();
const shared = new WeakSet<Picture>();
let nameCount = 0;

function nameOf(picture: Picture): string {
  if (!names.has(picture)) names.set(picture, String(nameCount++));
  return names.get(picture)!;
}

function openHeld(file: TreeFile, cache: Cache): Promise<Picture> {
  const opening = cache.get<Promise<Picture>>(file) ?? openPicture(file);
  cache.set(file, opening, Math.max(2 * file.size, LEAST_COST_OF_FILE));
  return opening;
}

/** It holds none of the file's bytes, so that what was made of them can outlast them. */
async function openShared(file: TreeFile, cache: Cache): Promise<Picture> {
  const { width, height, file: stored } = await openHeld(file, cache);
  const picture: Picture = {
    width,
    height,
    decode: async () => (await openHeld(file, cache)).decode(),
    salvage: async () => (await openHeld(file, cache)).salvage?.(),
    file: stored && {
      extension: stored.extension,
      read: async () => (await openHeld(file, cache)).file!.read(),
    },
  };
  shared.add(picture);
  return picture;
}

/** @internal One level's images in a cache, which it may share with other levels. */
export class ImageCache {
  readonly #ownKeys = new Set<string>();

  constructor(private readonly cache: Cache) {}

  /** Each level that opens the file gets the same picture, and so the same pixels. */
  open(file: TreeFile): Promise<Picture> {
    const opening = this.cache.results.get<Promise<Picture>>(file) ?? openShared(file, this.cache);
    this.cache.results.set(file, opening, COST_OF_HEADER);
    return opening;
  }

  /**
   * Lets levels share a picture that each of them makes from the same sources in the same way.
   * @param recipe All else that its pixels depend on, as JSON.
   */
  share(picture: Picture, sources: readonly Picture[], recipe: unknown): Picture {
    if (!sources.every((source) => shared.has(source))) return picture;
    names.set(picture, JSON.stringify([sources.map(nameOf), recipe]));
    shared.add(picture);
    return picture;
  }

  /** The picture's pixels at exactly `size`. They are shared: do not write to them. */
  decode(picture: Picture, { width, height }: Size): Promise<Pixels> {
    const same = this.#decoded(picture, { width, height });
    if (same) return same;
    const pixels = picture
      .decode({ width, height })
      .then((decoded) => resizePixels(decoded, width, height));
    const decodings = [...this.#decodingsOf(picture).slice(-1), { width, height, pixels }];
    const count = decodings.reduce((sum, size) => sum + size.width * size.height, 0);
    this.cache.set(this.#keyFor(picture, 'pixels'), decodings, count * COST_OF_PIXEL);
    return pixels;
  }

  /** As `decode` at full size, for one who will keep only something made of the pixels. */
  async decodeOnce(picture: Picture): Promise<Pixels> {
    const { width, height } = picture;
    return this.#decoded(picture, picture) ?? resizePixels(await picture.decode(), width, height);
  }

  /** The picture as a PNG file. Exports and levels that share it have it packed once. */
  async encode(picture: Picture): Promise<Uint8Array> {
    const known = this.madeOf<Uint8Array>(picture, 'png');
    if (known) return known.slice();
    if (!shared.has(picture) && picture.width * picture.height > MOST_PIXELS_TO_KEEP)
      return encodePng(await this.decodeOnce(picture));
    const png = await encodePng(await this.decode(picture, picture));
    // Whoever gets the bytes may hand them on to another thread, which empties them.
    this.keep(picture, 'png', png.slice(), png.length);
    return png;
  }

  /** What `keep` was given, unless it has been forgotten. */
  madeOf<Value extends object>(picture: Picture, kind: string): Value | undefined {
    return this.cache.results.get<Value>(`${kind} of ${nameOf(picture)}`);
  }

  keep(picture: Picture, kind: string, value: object, bytes: number): void {
    this.cache.results.set(this.#keyFor(picture, kind), value, bytes);
  }

  /** Room to work in. It holds whatever the last borrower left. */
  borrow(): ArrayBuffer {
    const spare = this.cache.get<ArrayBuffer>(SPARE);
    this.cache.delete(SPARE);
    return spare ?? new ArrayBuffer(SPARE_BYTES);
  }

  giveBack(buffer: ArrayBuffer): void {
    this.cache.set(SPARE, buffer, buffer.byteLength);
  }

  /** Frees what no other level can ask for. */
  release(): void {
    for (const key of this.#ownKeys) {
      this.cache.delete(key);
      this.cache.results.delete(key);
    }
    this.#ownKeys.clear();
  }

  #decodingsOf(picture: Picture): Decoding[] {
    return this.cache.get<Decoding[]>(`pixels of ${nameOf(picture)}`) ?? [];
  }

  #decoded(picture: Picture, { width, height }: Size): Promise<Pixels> | undefined {
    const isSame = (other: Size) => other.width === width && other.height === height;
    return this.#decodingsOf(picture).find(isSame)?.pixels;
  }

  #keyFor(picture: Picture, kind: string): string {
    const key = `${kind} of ${nameOf(picture)}`;
    if (!shared.has(picture)) this.#ownKeys.add(key);
    return key;
  }
}
