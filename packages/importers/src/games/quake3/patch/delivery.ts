// The files that carry a patched map, and where they go.
import {
  compareText,
  type Entry,
  extensionOf,
  type OutputFile,
  safeName,
  withoutExtension,
} from '@levelport/core';
import { zipSync } from 'fflate';
import { isPack } from '../game/layout.js';
import type { FoundMap } from '../game/maps.js';

/** The same input gives the same pack. Maps are large, and more effort gains a tenth. */
const ZIP_OPTIONS = { level: 1, mtime: '1980-01-02T12:00:00' } as const;
const MOST_LETTERS = 8;

/** The archive or the folder that the game loads the map from as one pack. */
function packOf({ file, name }: FoundMap): Entry | undefined {
  const root = file.parent.folder('../'.repeat(name.split('/').length));
  if (!root?.folder('maps')) return undefined;
  return root.parent ? (isPack(root) ? root : undefined) : root.archive;
}

/** The game sorts packs by their names in upper case, and the last one wins. */
function lastName(pack: Entry, map: string): string {
  const extension = extensionOf(pack.name) === '.iwd' ? '.iwd' : '.pk3';
  const others = [pack, ...(pack.parent?.entries().filter(isPack) ?? [])].map(({ name }) => name);
  const byName = (a: string, b: string) => compareText(a.toUpperCase(), b.toUpperCase());
  const last = others.sort(byName).at(-1)!;
  for (let count = 2; count <= MOST_LETTERS; count++) {
    const name = `${'z'.repeat(count)}-${map}${extension}`;
    if (byName(name, last) > 0) return name;
  }
  return `${withoutExtension(last)}_${map}${extension}`;
}

/** @param members By their paths within the game's files. */
export function deliver(
  found: FoundMap,
  members: Record<string, Uint8Array>,
): { files: OutputFile[]; step: string } {
  const pack = packOf(found);
  if (!pack) {
    const files = Object.entries(members).map(([path, contents]) => ({ path, contents }));
    const step = `Copy ${files.map(({ path }) => path).join(' and ')} into the game's folder, such as baseq3, and keep a copy of what that replaces. A pure server reads only packs: zip the maps folder as zz.pk3 for it.`;
    return { files, step };
  }
  // Dæmon loads the latest version of a pack, and that may build on an earlier one.
  const [, stem, version] = /^([^_]+)_([^_]+).*\.dpk(?:dir)?$/i.exec(pack.name) ?? [];
  const path = stem
    ? `${stem}_${version}+patch.dpk`
    : lastName(pack, safeName(withoutExtension(found.file.name)));
  const needs = stem && { DEPS: new TextEncoder().encode(`${stem} ${version}\n`) };
  const step = `Put ${path} beside ${pack.name} in the game's folder, where it is loaded in place of the old map. Players on a pure server need it too. Delete it to go back.`;
  return { files: [{ path, contents: zipSync({ ...members, ...needs }, ZIP_OPTIONS) }], step };
}
