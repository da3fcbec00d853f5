import { counted, type Entry, type TreeFile, withoutExtension } from '@levelport/core';
import { MONKEY_SHINES } from '@levelport/core/formats/monkey-shines';
import { isSidecar, ownerOf } from '../../../containers/mac/sidecars.js';
import { CONTAINER_NAMES } from '../../../containers/mac/wrappers.js';
import type { LoadContext, Source } from '../../../importer.js';
import type { PatchContext } from '../../../patch/patcher.js';
import { loadOriginalWorld, type StoredWorld } from './load.js';
import { type OpenedFile, type Store, WRAPPER_EXTENSION } from './open-file.js';
import { ofType } from './world-file.js';

const FORMAT_NAMES: Record<string, string> = { raw: 'resource-fork', unknown: 'wrapped-fork' };

export interface WorldFind extends StoredWorld {
  home: Entry;
  id: string;
  title: string;
  format: string;
  /** Where the screens were found, as a phrase: `in MacBinary II`. */
  found: string;
  /** Set where the reading was a guess: what was guessed, as a sentence. */
  caveat?: string;
  store: Store;
}

export function worldSource(find: WorldFind): Source {
  const { home, id, title, format, resources, location, caveat } = find;
  const screens = ofType(resources, 'Plvl').length;
  const load = (context: LoadContext) => {
    if (caveat) {
      const hint = 'No real file of this kind has been tried: check the result.';
      context.report.warn('tolerant-reading', caveat, { file: location }, hint);
    }
    return loadOriginalWorld(find, context);
  };
  const patch = async (context: PatchContext) =>
    (await import('../patch/index.js')).patchWorld(find, find.store, context);
  return {
    game: MONKEY_SHINES,
    format,
    evidence: `${counted(screens, 'screen')} (Plvl) ${find.found}`,
    title,
    home,
    levels: [{ id, title, details: { screens }, load, patch }],
  };
}

/** A world is named after the file that the user sees, not after the one that holds its fork. */
export function namesOf(file: TreeFile, storedName?: string) {
  const home = ownerOf(file) ?? file;
  const name = isSidecar(home) ? home.name.replace(/^(\._|%)/, '') : home.name;
  // Emulators on Windows write the characters that it forbids as %XX.
  const unescaped = name
    .replace(WRAPPER_EXTENSION, '')
    .replace(/%([0-7][0-9A-F])/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  const tidy = (text = '') => text.replace(/\p{Cc}/gu, '').trim();
  const id = withoutExtension(name) || 'world';
  return { home, id, title: tidy(storedName) || tidy(unescaped) || id };
}

/** @param asked The file that the fork was looked for beside. */
export function sourceOfFork(opened: OpenedFile, asked = opened.file): Source {
  const { file, container, resourceFork, resources } = opened;
  const isLittle = opened.forkByteOrder === 'little';
  const fork = isLittle ? 'a resource fork with a little-endian header and map' : 'a resource fork';
  const found =
    container === 'unknown'
      ? `in ${fork} at offset ${resourceFork.origin.offset} of an unknown wrapper`
      : `in ${fork}${container === 'raw' ? '' : `, wrapped as ${CONTAINER_NAMES[container]}`}`;
  const names = namesOf(asked, opened.name);
  return worldSource({
    ...names,
    format: FORMAT_NAMES[container] ?? container,
    found,
    caveat: isLittle || container === 'unknown' ? `The world was found ${found}.` : undefined,
    resources,
    location: file.location,
    store: { kind: 'fork', opened, owner: names.home, title: names.title },
  });
}
