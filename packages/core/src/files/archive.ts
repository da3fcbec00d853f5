import { checkLimit } from '../limits.js';
import { isPlainName, splitPath } from './names.js';
import {
  type Contents,
  type Entry,
  type EntryPlace,
  Folder,
  foldName,
  type MacInfo,
  TreeFile,
} from './tree.js';

export interface Member {
  /** As the archive stores it, with slashes of either direction. */
  path: string;
  /** @internal The bytes of `path` in the archive, where they are not plain ASCII. */
  storedPath?: Uint8Array;
  contents: Contents;
  /** @internal */
  mac?: MacInfo<Contents>;
}

/** A folder inside an archive. Folders whose names differ only in case are one. */
class ArchiveFolder extends Folder {
  readonly #entries: Entry[] = [];
  readonly #subfolders = new Map<string, ArchiveFolder>();

  constructor(
    place: EntryPlace,
    readonly parent: ArchiveFolder | undefined,
  ) {
    super(place);
  }

  protected list(): readonly Entry[] {
    if (this.#subfolders.size === 0) return this.#entries;
    // Some tools store a folder as an empty file too.
    const isFolderMark = (entry: Entry) =>
      entry.kind === 'file' &&
      entry.size === 0 &&
      !entry.mac &&
      this.#subfolders.has(foldName(entry.name));
    return this.#entries.filter((entry) => !isFolderMark(entry));
  }

  addFile(name: string, { contents, mac, storedPath }: Member): void {
    const place = this.#placeOf(name, storedPath);
    const fork = mac?.fork && new TreeFile(forkPlace(place), this, mac.fork);
    this.#entries.push(new TreeFile(place, this, contents, mac && { ...mac, fork }));
  }

  subfolder(name: string): ArchiveFolder {
    let folder = this.#subfolders.get(foldName(name));
    if (!folder) {
      folder = new ArchiveFolder(this.#placeOf(name), this);
      this.#subfolders.set(foldName(name), folder);
      this.#entries.push(folder);
    }
    return folder;
  }

  #placeOf(name: string, storedPath?: Uint8Array) {
    const address = this.address.with(-1, this.parent ? `${this.address.at(-1)}/${name}` : name);
    const { encoding, archive } = this;
    return { name, location: `${this.location}/${name}`, address, encoding, archive, storedPath };
  }
}

/** A resource fork goes by its file's name, but has an address of its own, as on macOS. */
const forkPlace = (file: EntryPlace): EntryPlace => ({
  ...file,
  address: file.address.with(-1, `${file.address.at(-1)}/..namedfork/rsrc`),
});

const withoutClimb = (segment: string) => (segment === '..' ? '__' : segment);

/** An archive's members, or files that lie in no archive, as a folder with the given name. */
export function archiveFolder(place: TreeFile | EntryPlace, members: readonly Member[]): Folder {
  const { name, location, address, encoding, cache } = place;
  const archive = place instanceof TreeFile ? place : undefined;
  checkLimit('archiveDepth', address.length, { file: location });
  const root = new ArchiveFolder(
    { name, location, address: [...address, ''], encoding, archive, cache },
    undefined,
  );
  const folderAt = (segments: readonly string[]) => {
    checkLimit('nesting', segments.length + 1, { file: location, structure: 'directory' });
    return segments.reduce((folder, segment) => folder.subfolder(withoutClimb(segment)), root);
  };
  // Members come folder by folder, so most need only their own name looked at.
  let [prefix, folder] = ['', root];
  for (const member of members) {
    const { path, contents } = member;
    if (contents.size === 0 && /[/\\]$/.test(path)) continue;
    let fileName = path.slice(prefix.length);
    if (!path.startsWith(prefix) || !isPlainName(fileName)) {
      const segments = splitPath(path);
      fileName = withoutClimb(segments.pop() ?? '_');
      [prefix, folder] = [segments.map((segment) => `${segment}/`).join(''), folderAt(segments)];
    }
    folder.addFile(fileName, member);
  }
  return root;
}

export function contentsOf(bytes: Uint8Array): Contents {
  const readRange = async (offset: number, length: number) =>
    bytes.subarray(offset, offset + length);
  return { size: bytes.length, read: async () => bytes, readRange };
}

/**
 * A range of another file, as an archive stores a member without packing it.
 * @param structure What an error calls it.
 */
export function storedContents(
  file: TreeFile,
  start: number,
  size: number,
  structure = 'member',
): Contents {
  const readRange = async (offset: number, length: number) =>
    (await file.rangeReader(start + offset, length, structure)).bytes(length);
  const { contents } = file;
  const readNow =
    contents.readNow && ((at: number, length: number) => contents.readNow!(start + at, length));
  return { size, read: () => readRange(0, size), readRange, readNow };
}
