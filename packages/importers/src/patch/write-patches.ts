import { loadDisk } from '@levelport/core';
import { joinPatches, type Patches } from './make-patches.js';
import type { PatchResult } from './results.js';

export async function writePatches(
  patches: Patches,
  root: string,
  force?: boolean,
): Promise<PatchResult> {
  const { Inputs, pathBelow, readRecord, writeExport } = await loadDisk();
  const inputs = new Inputs(patches.filesRead);
  const written: string[] = [];
  for (const { name, home, files } of patches.levels) {
    const unit = `patch of ${name}`;
    // Without edits there is work only if an earlier patch has left files.
    if (files.length === 0 && !readRecord(root, unit)) continue;
    const made = files.map(({ path, bytes }) => ({ path, contents: bytes }));
    const to = { root, unit, source: home.address, inputs, force };
    for (const path of await writeExport(made, to, patches.report))
      written.push(pathBelow(root, path));
  }
  return { ...joinPatches(patches), files: written };
}
