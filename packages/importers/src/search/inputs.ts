// From what a user gives to entries of a file tree.
import {
  type Entry,
  type Folder,
  LevelportError,
  loadDisk,
  memoryFolder,
  type NamedBytes,
  Reporter,
  splitPath,
  type TreeSettings,
} from '@levelport/core';
import { openArchive } from '../containers/index.js';
import { isBystander } from './bystanders.js';

/** A path or `file:` URL, a file by its name and bytes, or an entry of a file tree. */
export type Input = string | URL | NamedBytes | Entry;

const MOST_WRAPPERS = 3;

/** @internal The folder that files given by their bytes lie in. */
export const IN_MEMORY = 'files';

/** @internal */
export const isBytes = (input: Input): input is NamedBytes => {
  const { name, bytes } = Object(input);
  return typeof name === 'string' && typeof (bytes?.byteLength ?? bytes?.size) === 'number';
};

async function asFolder(entry: Entry, report = new Reporter()) {
  return entry.kind === 'folder' ? entry : openArchive(entry, report);
}

function noSuchMember(file: string): LevelportError {
  const message = 'Cannot read it: there is no such member.';
  const hint = '`levelport inspect` lists what an archive holds.';
  return new LevelportError('read-failed', message, { file }, hint);
}

/** The entry at a path that may lead on into archives, as messages write it: `a.pk3/maps/a.bsp`. */
export async function openPath(path: string | URL, settings: TreeSettings = {}): Promise<Entry> {
  let { entry, rest } = (await loadDisk()).openAsFarAsOnDisk(path, settings);
  for (const name of splitPath(rest)) {
    const next: Entry | undefined = (await asFolder(entry))?.named(name)[0];
    if (!next) throw noSuchMember(String(path));
    entry = next;
  }
  return entry;
}

/** Follows addresses from one file on disk. The archives on the last way stay open for the next. */
export class MemberOpener {
  readonly #way: { file: Entry; archive: Folder | undefined }[] = [];

  constructor(private readonly onDisk: Entry) {}

  async open(members: readonly string[], kind: Entry['kind']): Promise<Entry> {
    let entry = this.onDisk;
    for (const [index, member] of members.entries()) {
      if (this.#way[index]?.file !== entry)
        this.#way.splice(index, Infinity, { file: entry, archive: await asFolder(entry) });
      const { archive } = this.#way[index]!;
      const isFolder = kind === 'folder' && index === members.length - 1;
      const next = isFolder ? archive?.folder(member) : archive?.file(member);
      if (!next) throw noSuchMember(`${entry.location}/${member}`);
      entry = next;
    }
    return entry;
  }
}

export async function openInput(input: Input, settings: TreeSettings): Promise<Entry> {
  if (typeof input === 'string' || Object(input).protocol === 'file:')
    return openPath(input as string | URL, settings);
  if (Object(input).address) return input as Entry;
  const message = 'An input must be a path, a file: URL, or a file as { name, bytes }.';
  throw new LevelportError('invalid-option', message);
}

function folderOf(name: string, files: readonly NamedBytes[], settings: TreeSettings): Folder {
  const { encoding, cache } = settings;
  return memoryFolder({ name, location: name, address: [name], encoding, cache }, files);
}

/**
 * Files given by their bytes make one input, as they may need each other: a lone file, else the
 * one folder that holds them all.
 */
export function joinFiles(inputs: readonly Input[], settings: TreeSettings): Input[] {
  const files = inputs.filter(isBytes);
  if (files.length === 0) return [...inputs];
  const root = folderOf(IN_MEMORY, files, settings);
  const [top, ...others] = root.entries();
  const joined = files.length === 1 ? [...root.walk()][0]![1] : others.length > 0 ? root : top!;
  return inputs.flatMap((input) => (input === files[0] ? joined : isBytes(input) ? [] : input));
}

/** The folders that stand alone one inside another, beside nothing but a readme or the like. */
function wrappedIn(folder: Folder, depth = 0): Folder[] {
  const [inner, ...others] = folder.folders().filter(({ name }) => name !== '__MACOSX');
  const isWrapper =
    others.length === 0 &&
    folder.files().every((file) => isBystander(file) || file.name.startsWith('.'));
  return inner && isWrapper && depth < MOST_WRAPPERS ? [inner, ...wrappedIn(inner, depth + 1)] : [];
}

/** Each outermost file or folder counts as if it were named by its path, and all together as a folder. */
function assetsInMemory(assets: readonly Input[], settings: TreeSettings): Input[] {
  const files = assets.filter(isBytes);
  const root = folderOf('assets', files, settings);
  // A lone folder is reached anyway, as what the whole wraps.
  const hasSeveral = [...root.entries()].length > 1;
  const inputs = assets.flatMap((asset) => {
    if (!isBytes(asset)) return asset;
    const [top = '', inner] = splitPath(asset.name);
    const named = inner === undefined ? root.file(top) : hasSeveral && root.folder(top);
    return [named || [], asset === files.at(-1) ? root : []].flat();
  });
  return [...new Set(inputs)];
}

/** Opens what was given with `--assets`. An archive becomes a folder, and what it wraps counts too. */
export async function openAssets(
  assets: readonly Input[],
  settings: TreeSettings,
  report: Reporter,
) {
  const opened: Entry[] = [];
  for (const input of assetsInMemory(assets, settings)) {
    const entry = await openInput(input, settings);
    const asset = (await asFolder(entry, report)) ?? entry;
    opened.push(asset, ...(asset.kind === 'folder' ? wrappedIn(asset) : []));
  }
  return opened;
}
