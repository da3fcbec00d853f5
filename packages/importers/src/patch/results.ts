import { type Diagnostic, type DiagnosticCode, LevelportError } from '@levelport/core';
import type { Input } from '../search/inputs.js';
import type { Edit } from './patcher.js';

export type Inputs = Input | readonly Input[];

export interface PatchOptions {
  /** What the level was converted with. */
  assets?: Input | readonly Input[];
  /** What names and texts are in where their format does not say, such as `windows-1251`. */
  encoding?: string;
}

interface Outcome {
  /** Empty where nothing was edited. */
  edits: Edit[];
  /** Where to put the files, and what has gone stale. */
  nextSteps: string[];
  diagnostics: Diagnostic<DiagnosticCode>[];
}

export interface PatchedFiles extends Outcome {
  /** Only those that changed, each with the path at which the game looks for it. */
  files: { path: string; bytes: Uint8Array }[];
}

export interface PatchResult extends Outcome {
  /** Each begins with the folder that was given. */
  files: string[];
}

/** The first error that stopped a patch. */
export class PatchError extends LevelportError {
  /** @param diagnostics Every error and warning, the first error among them. */
  constructor(readonly diagnostics: Diagnostic<DiagnosticCode>[]) {
    const { code, message, place, hint } = diagnostics.find(
      ({ severity }) => severity === 'error',
    )!;
    super(code, message, place, hint);
  }
}
