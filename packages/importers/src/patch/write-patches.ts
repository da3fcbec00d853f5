import { LevelportError, loadDisk } from '@levelport/core';
import { joinPatches, type Patches } from './make-patches.js';
import type { PatchResult } from './results.js';

export async function writePatches(
  patches: Patches,
  root: string,
  force?: boolean,
): Promise<PatchResult> {
  const { Inputs, liesWithin, pathBelow, readRecord, writeExport } = await loadDisk();
  const inputs = new Inputs(patches.filesRead);
  const unitOf = (name: string) => `patch of ${name}`;
  // Without edits there is work only if an earlier patch has left files.
  const levels = patches.levels.filter(
    ({ name, files }) => files.length > 0 || readRecord(root, unitOf(name)),
  );
  for (const { home, files } of levels) {
    // A new file in a game's folder changes the game as surely as a replaced one.
    const paths = [root, ...files.map(({ path }) => pathBelow(root, path))];
    const file = paths.find((path) => liesWithin(path, home.address[0]!));
    if (file === undefined) continue;
    const message = `This is within the original, ${home.location}, which is never written to.`;
    throw new LevelportError(
      'would-overwrite',
      message,
      { file },
      'Choose another folder with -o.',
    );
  }
  const written: string[] = [];
  for (const { name, home, digest: sourceDigest, files } of levels) {
    const made = files.map(({ path, bytes }) => ({ path, contents: bytes }));
    const to = { root, unit: unitOf(name), source: home.address, sourceDigest, inputs, force };
    for (const path of await writeExport(made, to, patches.report))
      written.push(pathBelow(root, path));
  }
  return { ...joinPatches(patches), files: written };
}
