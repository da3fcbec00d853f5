import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { type DiskObserver, foldName } from '@levelport/core';

/** From this many on, the files of a folder are watched as one, to keep the ledger small. */
const MANY_IN_ONE_FOLDER = 48;

/** Something on disk that a result depends on. */
export type Watched =
  | [kind: 'file', path: string]
  | [kind: 'files' | 'listing', folder: string]
  | [kind: 'name', folder: string, name: string];

function addTo(groups: Map<string, Set<string>>, folder: string, name: string): void {
  const names = groups.get(folder);
  if (names) names.add(name);
  else groups.set(folder, new Set([name]));
}

/** Records what was read, and also what was looked for: art that turns up later is a change too. */
export class DiskWatch implements DiskObserver {
  readonly #read = new Map<string, Set<string>>();
  readonly #lookedUp = new Map<string, Set<string>>();
  readonly #listed = new Set<string>();

  read(file: string): void {
    addTo(this.#read, dirname(file), basename(file));
  }

  listed(folder: string): void {
    this.#listed.add(folder);
  }

  lookedUp(folder: string, name: string): void {
    addTo(this.#lookedUp, folder, name);
  }

  hasRead(file: string): boolean {
    return this.#read.get(dirname(file))?.has(basename(file)) ?? false;
  }

  watched(): Watched[] {
    const all = [...this.#listed].map((folder): Watched => ['listing', folder]);
    for (const [folder, names] of this.#read) {
      if (names.size >= MANY_IN_ONE_FOLDER) all.push(['files', folder]);
      else for (const name of names) all.push(['file', join(folder, name)]);
    }
    for (const [folder, names] of this.#lookedUp) {
      if (this.#listed.has(folder)) continue;
      if (names.size >= MANY_IN_ONE_FOLDER) all.push(['listing', folder]);
      else for (const name of names) all.push(['name', folder, name]);
    }
    return all;
  }
}

export const digestOf = (value: unknown) =>
  createHash('sha1').update(JSON.stringify(value)).digest('hex');

/** Whatever keeps the disk from answering counts as a state like any other. */
function unlessUnreadable<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** The change time catches a copy that keeps the old file's size and date. */
function stateOfFile(file: string): string {
  const stats = unlessUnreadable(() => statSync(file));
  return stats?.isFile() ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

/** Sums up the state of watched things, looking at each only once in a run. */
export class Fingerprints {
  readonly #states = new Map<string, string>();
  readonly #listings = new Map<string, Set<string>>();

  of(watched: readonly Watched[]): string {
    return digestOf(watched.map((one) => this.#stateOf(one)));
  }

  #stateOf(watched: Watched): string {
    if (watched[0] === 'name') return String(this.#listing(watched[1]).has(foldName(watched[2])));
    const [kind, path] = watched;
    let state = this.#states.get(kind + path);
    if (state === undefined) {
      if (kind === 'file') state = stateOfFile(path);
      else if (kind === 'listing') state = digestOf([...this.#listing(path)]);
      else state = digestOf(namesIn(path).map((name) => stateOfFile(path + sep + name)));
      this.#states.set(kind + path, state);
    }
    return state;
  }

  #listing(folder: string): Set<string> {
    const names = this.#listings.get(folder) ?? new Set(namesIn(folder).map(foldName));
    this.#listings.set(folder, names);
    return names;
  }
}

const namesIn = (folder: string) => unlessUnreadable(() => readdirSync(folder).sort()) ?? [];
