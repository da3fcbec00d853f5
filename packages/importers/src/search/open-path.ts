import { existsSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  type DiskObserver,
  type Entry,
  LevelportError,
  openDiskEntry,
  Reporter,
  splitPath,
} from '@levelport/core';
import { openArchive } from '../containers/index.js';

async function asFolder(entry: Entry) {
  return entry.kind === 'folder' ? entry : openArchive(entry, new Reporter());
}

function notFound(file: string): LevelportError {
  const hint = '`levelport inspect` lists what an archive holds.';
  return new LevelportError(
    'read-failed',
    'Cannot read it: there is no such member.',
    { file },
    hint,
  );
}

/** The entry at a path that may lead on into archives, as messages write it: `a.pk3/maps/a.bsp`. */
export async function openPath(location: string, observer?: DiskObserver): Promise<Entry> {
  let onDisk = location;
  while (!existsSync(onDisk) && dirname(onDisk) !== onDisk) onDisk = dirname(onDisk);
  let entry = openDiskEntry(onDisk, observer);
  if (onDisk === location) return entry;
  if (entry.kind === 'folder') return openDiskEntry(location, observer);
  for (const name of splitPath(relative(onDisk, location))) {
    const next: Entry | undefined = (await asFolder(entry))?.named(name)[0];
    if (!next) throw notFound(location);
    entry = next;
  }
  return entry;
}

/** A path or `file:` URL, or an entry of a file tree. */
export type Input = string | URL | Entry;

export async function openInput(input: Input, observer?: DiskObserver): Promise<Entry> {
  if (typeof input === 'string') return openPath(input, observer);
  if (Object(input).protocol === 'file:') return openPath(fileURLToPath(input as URL), observer);
  if (Object(input).address) return input as Entry;
  throw new LevelportError('invalid-option', 'An input must be a path or a file: URL.');
}

/** Follows the members of an `Address` from its file on disk. */
export async function openMembers(
  start: Entry,
  members: readonly string[],
  kind: Entry['kind'],
): Promise<Entry> {
  let entry = start;
  for (const [index, member] of members.entries()) {
    const archive = await asFolder(entry);
    const isFolder = kind === 'folder' && index === members.length - 1;
    const next = isFolder ? archive?.folder(member) : archive?.file(member);
    if (!next) throw notFound(`${entry.location}/${member}`);
    entry = next;
  }
  return entry;
}
