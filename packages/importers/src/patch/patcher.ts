import type { Entry, Level, LevelData, OutputFile, Properties, Reporter } from '@levelport/core';
import type { Changes } from './compare.js';

/** @internal What a game compares. It needs no history: what differs between the two is the user's work. */
export interface PatchContext {
  /** Loaded just now from the files to be patched. */
  original: LevelData;
  /** Read back from an export, of this release or an earlier one, in the game's own names. */
  edited: LevelData;
  /** `edited` as its files have it, before levelport worked out anew what follows from the rest. */
  stated: Level;
  /** The level as it was exported, less its cells. Only a Tiled export remembers that. */
  exported?: Level;
  /** The parts of the two, paired. Each difference that the game does not take is an error. */
  changes: Changes;
  /** Where `edited` was read from, to place an error. */
  editedFile: string;
  /** As in `LoadContext`. */
  assets: readonly Entry[];
  /** Takes an error for each edit that the game cannot hold. After one, nothing is written. */
  report: Reporter;
}

export interface Edit {
  kind: 'added' | 'deleted' | 'moved' | 'turned' | 'changed';
  /** In the user's terms: "moved Keeper from 479,436 to 480,437". */
  text: string;
  /** The path of the patched file that holds it. */
  file: string;
  /** The same facts, for a program. */
  details?: Properties;
}

/** @internal */
export interface Patch {
  /** Only those that changed, under their own names, in the folders where the game looks. */
  files: OutputFile[];
  edits: Edit[];
  /** Where to put the files, and what has gone stale. A sentence or two each. */
  nextSteps: string[];
}
