// `patch`: edits made in an export go back into copies of the game's own files.

import { checkOptions, isKnownEncoding, type OptionRule, SWITCH } from '@levelport/core';
import type { Inputs, PatchedFiles, PatchOptions, PatchResult } from './results.js';

export type { Edit } from './patcher.js';
export type { PatchedFiles, PatchOptions, PatchResult } from './results.js';
export { PatchError } from './results.js';

const RULES: Record<keyof PatchOptions, OptionRule> = {
  assets: { wanted: 'inputs', accepts: (value) => ['string', 'object'].includes(typeof value) },
  encoding: { wanted: 'an encoding such as windows-1251', accepts: isKnownEncoding },
};

/**
 * Copies of a game's files with the edits of a Tiled export or a `level.json` spliced in. Nothing
 * is written. An edit that the game cannot hold is thrown, with all others in `diagnostics`.
 *
 * @example
 * const { files, edits } = await patchFiles({ name: 'world.bin', bytes }, filesOfExport);
 */
export async function patchFiles(
  original: Inputs,
  edited: Inputs,
  options: PatchOptions = {},
): Promise<PatchedFiles> {
  checkOptions(options, RULES);
  const { makePatches, joinPatches } = await import('./make-patches.js');
  return joinPatches(await makePatches(original, edited, options));
}

/**
 * Writes the files of `patchFiles` into a folder, in place of those of an earlier patch of the same
 * level. Other files are replaced only with `force`, and the original never.
 */
export async function patchLevel(
  original: Inputs,
  edited: Inputs,
  folder: string,
  { force, ...options }: PatchOptions & { force?: boolean } = {},
): Promise<PatchResult> {
  checkOptions({ ...options, force }, { ...RULES, force: SWITCH });
  const { makePatches } = await import('./make-patches.js');
  const { writePatches } = await import('./write-patches.js');
  return writePatches(await makePatches(original, edited, options), folder, force);
}
