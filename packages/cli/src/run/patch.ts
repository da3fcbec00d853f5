import { counted, LevelportError } from '@levelport/core';
import { PatchError, type PatchResult, patchLevel } from '@levelport/importers/patch';
import type { OutputFlags, ReadFlags } from '../commands/flags.js';
import { expandWildcards } from '../inputs.js';
import { conclude } from '../report/diagnostics.js';
import { plain, printJson, printResult } from '../report/terminal.js';

export interface PatchFlags extends OutputFlags, ReadFlags {
  assets?: string[];
}

function linesOf({ files, edits, nextSteps }: PatchResult): string[] {
  if (files.length === 0) return ['No edits were found, so no file was written.'];
  return [
    ...edits.map(({ text }) => text),
    '',
    `Wrote ${counted(files.length, 'file')}:`,
    ...files.map((file) => `  ${file}`),
    '',
    'Next:',
    ...nextSteps.map((step) => `  ${step}`),
  ];
}

export async function patch(original: string, edited: string, flags: PatchFlags): Promise<void> {
  const { output, force, encoding } = flags;
  let result: PatchResult = { files: [], edits: [], nextSteps: [], diagnostics: [] };
  try {
    const options = { force, encoding, assets: await expandWildcards(flags.assets ?? []) };
    const [originals, exports] = [
      await expandWildcards([original]),
      await expandWildcards([edited]),
    ];
    result = await patchLevel(originals, exports, output, options);
    if (!flags.json && !flags.quiet) printResult(...linesOf(result).map(plain));
  } catch (error) {
    result.diagnostics =
      error instanceof PatchError ? error.diagnostics : [LevelportError.from(error).toDiagnostic()];
  }
  if (flags.json) printJson(result);
  conclude(result.diagnostics, flags, Infinity);
}
