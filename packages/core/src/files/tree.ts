import { type ByteOrder, ByteReader } from '../bytes/reader.js';
import { Cache } from '../cache.js';
import { groupBy } from '../collections.js';
import { checkLimit } from '../limits.js';
import { isPlainName, splitPath } from './names.js';

/** @internal How to get at a file's bytes. Only `size` and `read` are needed; the rest make it faster. */
export interface Contents {
  readonly size: number;
  read(): Promise<Uint8Array>;
  /** The range lies within `size`. */
  readRange?(offset: number, length: number): Promise<Uint8Array>;
  /** As `readRange`, for a caller that cannot wait. */
  readNow?(offset: number, length: number): Uint8Array;
  /** On disk: where the file really is, behind any links. */
  realPath?(): string;
  /** On macOS: the resource fork, which no folder lists. */
  nativeFork?(): Contents | undefined;
  /** Shared by the members of a solid archive, which are far cheaper to unpack together. */
  readonly batch?: { prefetch(members: readonly Contents[]): Promise<void> };
}

/** The way to an entry, as plain data: a path on disk, then a member's path in each archive. */
export type Address = readonly string[];

export interface EntryPlace {
  name: string;
  /** For messages: the path as the user would write it, with an archive as a folder. */
  location: string;
  address: Address;
  /** What the user says that names and texts are in, where their format does not. */
  encoding?: string;
  /** @internal The archive that the entry lies in, at any depth of its folders. */
  archive?: TreeFile;
  /** @internal Holds what is unpacked from the archives at and below this place. */
  cache?: Cache;
}

/** @internal What a classic Mac knew of a file beside its data. */
export interface MacInfo<Fork = TreeFile> {
  type: string;
  creator: string;
  /** The resource fork. */
  fork?: Fork;
}

export type Entry = TreeFile | Folder;

/** @internal The same for an entry however it was reached. */
export const entryKey = ({ address }: Entry): string => address.join('\0');

/** A file of a folder or an archive. Nothing is read until asked for. */
export class TreeFile {
  readonly kind = 'file';
  readonly name: string;
  /** For messages: the path as the user would write it, with an archive as a folder. */
  readonly location: string;
  /** @internal */
  readonly address: Address;
  readonly parent: Folder;
  /** @internal */
  readonly contents: Contents;
  /** @internal */
  readonly mac?: MacInfo;
  /** @internal See `Member`. */
  readonly storedPath?: Uint8Array;

  /** @internal */
  constructor(
    place: EntryPlace & { storedPath?: Uint8Array },
    parent: Folder,
    contents: Contents,
    mac?: MacInfo,
  ) {
    this.parent = parent;
    this.contents = contents;
    this.mac = mac;
    this.storedPath = place.storedPath;
    this.name = place.name;
    this.location = place.location;
    this.address = place.address;
  }

  /** @internal See `EntryPlace`. */
  get encoding(): string | undefined {
    return this.parent.encoding;
  }

  /** @internal See `EntryPlace`. */
  get archive(): TreeFile | undefined {
    return this.parent.archive;
  }

  /** @internal See `EntryPlace`. */
  get cache(): Cache {
    return this.parent.cache;
  }

  get size(): number {
    return this.contents.size;
  }

  async read(): Promise<Uint8Array> {
    checkLimit('fileBytes', this.size, { file: this.location });
    return this.contents.read();
  }

  /** Gives fewer bytes where the file ends sooner. */
  async readRange(offset: number, length: number): Promise<Uint8Array> {
    const available = Math.min(length, this.size - offset);
    if (offset < 0 || !(available > 0)) return new Uint8Array();
    checkLimit('fileBytes', available, { file: this.location });
    if (this.contents.readRange) return this.contents.readRange(offset, available);
    const whole = this.cache.get<Uint8Array>(this.contents) ?? (await this.read());
    // A read past the start is a sign of more to come. A batch keeps its members itself.
    if (offset > 0 && !this.contents.batch) this.cache.set(this.contents, whole, whole.length);
    return whole.subarray(offset, offset + available);
  }

  /** @internal */
  async reader(byteOrder?: ByteOrder): Promise<ByteReader> {
    return new ByteReader(await this.read(), { file: this.location }, byteOrder);
  }

  /** @internal A reader over one structure, whose errors give offsets from the start of the file. */
  async rangeReader(
    offset: number,
    length: number,
    structure: string,
    byteOrder?: ByteOrder,
  ): Promise<ByteReader> {
    const origin = { file: this.location, structure, offset };
    return new ByteReader(await this.readRange(offset, length), origin, byteOrder);
  }
}

/** A read-only, lazy folder, blind to letter case and slash direction. */
export abstract class Folder {
  readonly kind = 'folder';
  readonly name: string;
  /** For messages: the path as the user would write it, with an archive as a folder. */
  readonly location: string;
  /** @internal */
  readonly address: Address;
  /** @internal See `EntryPlace`. */
  readonly encoding?: string;
  /** @internal See `EntryPlace`. An opened archive lies in itself. */
  readonly archive?: TreeFile;
  #cache?: Cache;
  #entries?: readonly Entry[];
  #byFoldedName?: Map<string, Entry[]>;

  /** @internal */
  constructor(place: EntryPlace) {
    this.name = place.name;
    this.location = place.location;
    this.address = place.address;
    this.encoding = place.encoding;
    this.archive = place.archive;
    this.#cache = place.cache;
  }

  /** Absent at the root of a disk, an archive or a stack. */
  abstract get parent(): Folder | undefined;

  /** @internal See `EntryPlace`. A tree that was handed none makes its own. */
  get cache(): Cache {
    this.#cache ??= this.parent?.cache ?? new Cache();
    return this.#cache;
  }

  /** @internal The same for two ways to one folder, as links on disk can make. */
  get identity(): unknown {
    return this;
  }

  /** @internal */
  protected abstract list(): readonly Entry[];

  /** By name on disk; in the directory's own order in an archive. */
  entries(): readonly Entry[] {
    return this.#listed();
  }

  files(): TreeFile[] {
    return this.entries().filter((entry) => entry.kind === 'file');
  }

  folders(): Folder[] {
    return this.entries().filter((entry) => entry.kind === 'folder');
  }

  /** The entries of this name in any case, an exact match first. */
  named(name: string): readonly Entry[] {
    this.#byFoldedName ??= groupBy(this.#listed(), ({ name }) => foldName(name));
    const found = this.#byFoldedName.get(foldName(name)) ?? [];
    if (found.length < 2) return found;
    return found.toSorted((a, b) => Number(b.name === name) - Number(a.name === name));
  }

  /** The file at a relative path, which may climb with `..`. */
  file(path: string): TreeFile | undefined {
    return this.#resolve(path).find((entry) => entry.kind === 'file');
  }

  folder(path: string): Folder | undefined {
    return this.#resolve(path).find((entry) => entry.kind === 'folder');
  }

  /** Every file at any depth, with its path from here. */
  walk(prefix = ''): Generator<[path: string, file: TreeFile]> {
    return this.#walk(prefix, new Set());
  }

  *#walk(prefix: string, seen: Set<unknown>): Generator<[path: string, file: TreeFile]> {
    if (seen.has(this.identity)) return;
    seen.add(this.identity);
    for (const entry of this.entries()) {
      if (entry.kind === 'file') yield [prefix + entry.name, entry];
      else yield* entry.#walk(`${prefix}${entry.name}/`, seen);
    }
  }

  #listed(): readonly Entry[] {
    this.#entries ??= this.list();
    return this.#entries;
  }

  /** Follows every folder that fits, since `Maps` and `maps` can both exist on disk. */
  #resolve(path: string): readonly Entry[] {
    if (isPlainName(path)) return this.named(path);
    let found: readonly Entry[] = [this];
    for (const segment of splitPath(path)) {
      const next: Entry[] = [];
      for (const entry of found) {
        if (entry.kind === 'file') continue;
        if (segment !== '..') next.push(...entry.named(segment));
        else if (entry.parent) next.push(entry.parent);
      }
      found = next.length > 1 ? [...new Set(next)] : next;
    }
    return found;
  }
}

/** The form in which names are compared. macOS stores accents apart from their letters. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

/** Says which files are about to be read, so that each solid archive is unpacked in one pass. */
export async function prefetchFiles(files: readonly TreeFile[]): Promise<void> {
  const all = files.map((file) => file.contents);
  for (const batch of new Set(all.map((contents) => contents.batch))) {
    await batch?.prefetch(all.filter((contents) => contents.batch === batch));
  }
}
