// What somebody's work in an export's folder needs: a map its tilesets, and those their art.
import * as fs from 'node:fs';
import { join, posix } from 'node:path';
import { appendTo, groupBy } from '../../collections.js';
import { LEDGER_FOLDER } from '../../ledger.js';
import { ifReadable } from '../file-errors.js';
import { recordPath } from './ledger.js';

/** The kinds of file in which editors save a level, and which name other files. */
const DOCUMENT = /\.(tm[xj]|ts[xj]|t[xj]|world|json|xml|lua|gltf|tscn|tres)$/i;

const TILED_FILE = /\.t[ms]?[xj]$/i;
const LONGEST_PATH = 1024;

/** The end of a name, from its last character that some syntax might escape. */
const tailOf = (path: string) => /[\w.-]*$/.exec(path.toLowerCase())![0];

const textOf = (root: string, path: string) =>
  ifReadable(() => fs.readFileSync(join(root, path), 'latin1').toLowerCase()) ?? '';

/** Whoever uses a scene or a script wants its changes, so it is needed only to be there. */
export const isInstanced = (path: string) => /\.(tscn|gd|gdshader)$/.test(path);

export const isDocument = (path: string) => DOCUMENT.test(path);

/** By their paths from the output folder. A folder with a ledger of its own stands alone. */
export function documentsIn(
  root: string,
  folder: string,
  skips?: (folder: string) => boolean,
): string[] {
  const entries = ifReadable(() => fs.readdirSync(join(root, folder), { withFileTypes: true }));
  return (entries ?? []).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (/^(\.|node_modules$)/.test(entry.name)) return [];
    if (!entry.isDirectory()) return isDocument(path) ? path : [];
    const standsAlone = skips?.(path) || fs.existsSync(join(root, path, LEDGER_FOLDER));
    return standsAlone ? [] : documentsIn(root, path, skips);
  });
}

/** Those that were saved one folder up, and lead back in. */
export function documentsBeside(root: string, folder: string): string[] {
  const { dir, base } = posix.parse(folder);
  const names = dir === '' ? [] : (ifReadable(() => fs.readdirSync(join(root, dir))) ?? []);
  const leadsIn = (path: string) => new RegExp(`${tailOf(base)}\\\\?/`).test(textOf(root, path));
  return names.map((name) => `${dir}/${name}`).filter((path) => isDocument(path) && leadsIn(path));
}

const keyOf = (folder: string) => folder.split('/').map(tailOf).join('/');

/** Tiled's files that lie in the output folder but in no export. A run looks for them once, if at all. */
export class LooseMaps {
  #byFolder?: Map<string, string[]>;

  constructor(private readonly root: string) {}

  /** Those that name a file below `folder`. */
  leadingInto(folder: string): string[] {
    this.#byFolder ??= this.#search();
    return this.#byFolder.get(keyOf(folder)) ?? [];
  }

  #search(): Map<string, string[]> {
    const { root } = this;
    const isExport = (folder: string) =>
      [folder, `${folder}/`].some((unit) => fs.existsSync(recordPath(root, unit)));
    const byFolder = new Map<string, string[]>();
    for (const map of documentsIn(root, '', isExport).filter((path) => TILED_FILE.test(path))) {
      const keys = new Set<string>();
      for (const name of new Set(textOf(root, map).replaceAll('\\/', '/').split('"'))) {
        if (name.length > LONGEST_PATH || !name.includes('/')) continue;
        const steps = keyOf(posix.join(posix.dirname(map), name)).split('/');
        for (let end = 1; end < steps.length; end++) keys.add(steps.slice(0, end).join('/'));
      }
      for (const key of keys) appendTo(byFolder, key, map);
    }
    return byFolder;
  }
}

/** Each of `files` that one of `works` names, directly or through others, with that work. */
export function neededBy(root: string, works: readonly string[], files: readonly string[]) {
  const byTail = groupBy(files, tailOf);
  const needed = new Map<string, string>();
  const follow = (document: string, work: string) => {
    for (const word of new Set(textOf(root, document).split(/\\u\w{4}|[^\w.-]/))) {
      for (const path of byTail.get(word) ?? []) {
        if (needed.has(path)) continue;
        needed.set(path, work);
        if (isDocument(path)) follow(path, work);
      }
    }
  };
  for (const work of works) follow(work, work);
  return needed;
}
