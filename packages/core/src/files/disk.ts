import * as fs from 'node:fs';
import * as path from 'node:path';
import { compareText } from '../bytes/text.js';
import { LevelportError } from '../diagnostics.js';
import { describeFileError } from './file-errors.js';
import { readFromDisk } from './open-files.js';
import { type Contents, type Entry, type EntryPlace, Folder, TreeFile } from './tree.js';

/** Told of each use of the disk, so that a later run can tell whether a result is still good. */
export interface DiskObserver {
  read(file: string): void;
  listed(folder: string): void;
  lookedUp(folder: string, name: string): void;
}

/** Reads are synchronous, which is faster. */
class DiskContents implements Contents {
  #size?: number;
  #isObserved = false;

  constructor(
    readonly absolutePath: string,
    private readonly location: string,
    private readonly observer?: DiskObserver,
  ) {}

  get size(): number {
    this.#size ??= this.#use(() => fs.statSync(this.absolutePath).size);
    return this.#size;
  }

  read(): Promise<Uint8Array> {
    return this.readRange(0, this.size);
  }

  async readRange(offset: number, length: number): Promise<Uint8Array> {
    return this.#use(() => readFromDisk(this, offset, length));
  }

  #use<T>(use: () => T): T {
    if (!this.#isObserved) this.observer?.read(this.absolutePath);
    this.#isObserved = true;
    return guarded(this.location, use);
  }
}

class DiskFolder extends Folder {
  #parent?: DiskFolder;
  #realPath?: string;

  constructor(
    private readonly absolutePath: string,
    location: string,
    private readonly observer?: DiskObserver,
    parent?: DiskFolder,
  ) {
    super(placeOf(absolutePath, location));
    this.#parent = parent;
  }

  get parent(): Folder | undefined {
    const above = path.dirname(this.absolutePath);
    if (above === this.absolutePath) return undefined;
    this.#parent ??= new DiskFolder(above, path.join(this.location, '..'), this.observer);
    return this.#parent;
  }

  override get identity(): string {
    this.#realPath ??= guarded(this.location, () => fs.realpathSync.native(this.absolutePath));
    return this.#realPath;
  }

  override entries(): readonly Entry[] {
    this.observer?.listed(this.absolutePath);
    return super.entries();
  }

  override named(name: string): readonly Entry[] {
    this.observer?.lookedUp(this.absolutePath, name);
    try {
      return super.named(name);
    } catch {
      // Importers look upward for art and names, into folders that may not be ours to read.
      return [];
    }
  }

  protected list(): readonly Entry[] {
    return guarded(this.location, () => fs.readdirSync(this.absolutePath, { withFileTypes: true }))
      .sort((a, b) => compareText(a.name, b.name))
      .flatMap((item) => {
        const target = item.isSymbolicLink() ? this.#follow(item.name) : item;
        if (target?.isDirectory()) return this.#subfolder(item.name);
        return target?.isFile() ? this.fileNamed(item.name) : [];
      });
  }

  fileNamed(name: string): TreeFile {
    const absolutePath = below(this.absolutePath, name);
    const place = { name, location: below(this.location, name), address: [absolutePath] };
    return new TreeFile(place, this, new DiskContents(absolutePath, place.location, this.observer));
  }

  #subfolder(name: string): Folder {
    const absolutePath = path.join(this.absolutePath, name);
    return new DiskFolder(absolutePath, path.join(this.location, name), this.observer, this);
  }

  /** A link's target, unless it is broken or leads back into a folder we came through. */
  #follow(name: string): fs.Stats | undefined {
    try {
      const target = fs.realpathSync(path.join(this.absolutePath, name));
      for (let above = this.absolutePath; ; above = path.dirname(above)) {
        if (fs.realpathSync(above) === target) return undefined;
        if (above === path.dirname(above)) return fs.statSync(target);
      }
    } catch {
      return undefined;
    }
  }
}

/** `path.join` for a folder that is normal already, which counts over thousands of files. */
function below(folder: string, name: string): string {
  if (folder === '.') return name;
  return folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;
}

function placeOf(absolutePath: string, location: string): EntryPlace {
  return { name: path.basename(absolutePath), location, address: [absolutePath] };
}

function guarded<T>(location: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    throw describeFileError(error, 'read', location);
  }
}

/** The file or folder at a path on disk. */
export function openDiskEntry(location: string, observer?: DiskObserver): Entry {
  const absolutePath = path.resolve(location);
  if (guarded(location, () => fs.statSync(absolutePath)).isDirectory()) {
    return new DiskFolder(absolutePath, path.normalize(location), observer);
  }
  const folder = new DiskFolder(
    path.dirname(absolutePath),
    path.dirname(path.normalize(location)),
    observer,
  );
  return folder.fileNamed(path.basename(absolutePath));
}

/** Refuses a file that a link on disk takes out of `folder`, as copying it could publish a secret. */
export function assertStaysWithin(file: TreeFile, folder: Folder): void {
  const [onDisk] = file.address;
  if (!(folder instanceof DiskFolder) || onDisk === undefined) return;
  const target = guarded(file.location, () => fs.realpathSync.native(onDisk));
  if (target.startsWith(below(folder.identity, ''))) return;
  const message = "This is a link to a file outside the level's folder, which is not followed.";
  throw new LevelportError(
    'invalid-level',
    message,
    { file: file.location },
    'Put a copy of the file in its place.',
  );
}
