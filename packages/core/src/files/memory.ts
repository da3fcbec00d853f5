import { host } from '#host';
import { bytesOf, groupBy } from '../collections.js';
import { LevelportError } from '../diagnostics.js';
import { checkLimit } from '../limits.js';
import { compareText } from '../strings.js';
import { contentsOf } from './archive.js';
import { splitPath } from './names.js';
import { type Contents, type Entry, type EntryPlace, Folder, TreeFile } from './tree.js';

/** A file that is given by its bytes. Slashes in its name put it into folders. */
export interface NamedBytes {
  name: string;
  /** A `Blob`, such as a page's `File`, is read only where it is needed. */
  bytes: Uint8Array | ArrayBuffer | Blob;
}

const plainBytes = (bytes: Uint8Array | ArrayBuffer) =>
  ArrayBuffer.isView(bytes) ? bytesOf(bytes) : new Uint8Array(bytes);

/** @internal Tells one file from another of its name. A blob is not read for that. */
export const digestOfBytes = ({ bytes }: NamedBytes) =>
  host.digest(
    'sha1',
    'size' in bytes ? `${bytes.size} ${(bytes as File).lastModified}` : plainBytes(bytes),
  );

/** Only a browser's workers have it. */
declare const FileReaderSync:
  | (new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer })
  | undefined;

function contentsOfBlob(blob: Blob, file: string): Contents {
  const fail = (error: unknown): never => {
    if (!(error instanceof DOMException)) throw error;
    const hint = 'It may have been changed or moved since it was chosen. Choose it again.';
    throw new LevelportError('read-failed', `Cannot read it: ${error.message}`, { file }, hint);
  };
  const reader = typeof FileReaderSync === 'undefined' ? undefined : new FileReaderSync();
  const readNow =
    reader &&
    ((at: number, length: number) => {
      try {
        return new Uint8Array(reader.readAsArrayBuffer(blob.slice(at, at + length)));
      } catch (error) {
        return fail(error);
      }
    });
  const readRange = async (at: number, length: number) =>
    readNow?.(at, length) ??
    new Uint8Array(
      await blob
        .slice(at, at + length)
        .arrayBuffer()
        .catch(fail),
    );
  return { size: blob.size, read: () => readRange(0, blob.size), readRange, readNow };
}

const contentsIn = (bytes: NamedBytes['bytes'], file: string) =>
  'size' in bytes ? contentsOfBlob(bytes, file) : contentsOf(plainBytes(bytes));

interface Held {
  /** From the folder that holds it. */
  segments: string[];
  bytes: NamedBytes['bytes'];
}

/** Lists as a folder on disk does, so that the same files give the same levels. */
class MemoryFolder extends Folder {
  constructor(
    private readonly place: EntryPlace,
    private readonly held: readonly Held[],
    readonly parent: Folder | undefined,
  ) {
    super(place);
  }

  protected list(): readonly Entry[] {
    const byName = [...groupBy(this.held, ({ segments }) => segments[0]!)];
    return byName
      .sort(([a], [b]) => compareText(a, b))
      .map(([name, held]) => {
        const location = this.parent ? `${this.location}/${name}` : name;
        const place = { ...this.place, name, location, address: [`${this.address[0]}/${name}`] };
        const below = held.map(({ segments, bytes }) => ({ segments: segments.slice(1), bytes }));
        if (below.every(({ segments }) => segments.length > 0))
          return new MemoryFolder(place, below, this);
        if (held.length === 1)
          return new TreeFile(place, this, contentsIn(held[0]!.bytes, location));
        throw new LevelportError('invalid-option', 'Two files have this name.', { file: location });
      });
  }
}

/** @internal Files in memory as a folder, which has the name of `place`. */
export function memoryFolder(place: EntryPlace, files: readonly NamedBytes[]): Folder {
  const held = files.map(({ name, bytes }) => {
    const segments = splitPath(name).filter((segment) => segment !== '..');
    if (segments.length === 0) throw new LevelportError('invalid-option', 'A file needs a name.');
    checkLimit('nesting', segments.length, { file: name });
    return { segments, bytes };
  });
  return new MemoryFolder(place, held, undefined);
}
