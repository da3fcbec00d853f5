import type {
  Blobs,
  Entry,
  Folder,
  Json,
  Level,
  LevelData,
  OutputFile,
  Properties,
  Reporter,
  TreeFile,
} from '@levelport/core';
import type { Patch, PatchContext } from './patch/patcher.js';

/** How much of a file's start `claimFile` and `inspect` are handed. */
export const HEAD_BYTES = 1024;

/**
 * Reads one family of formats. The claims run on everything that is searched, so they must say no
 * quickly, and leave the code that loads a level to `await import()`.
 *
 * For a file that is recognised but holds nothing to import, throw a `LevelportError` with the code
 * `unsupported-format` or `no-level`. That is an error if the user named the file, else a warning.
 */
export interface Importer {
  name: string;
  /** @internal The extensions of its game's files that hold no level. No search looks into them. */
  bystanders?: readonly string[];
  /** @internal Its files name other files by any path at all. */
  reachesFar?: boolean;
  /** Asked first, of every folder and archive. Whatever the sources do not cover is searched on. */
  claimFolder?(folder: Folder, context: SearchContext): Promise<Source[]>;
  /** Asked of every file that no source covers. */
  claimFile?(file: TreeFile, head: Uint8Array, context: SearchContext): Promise<Source | undefined>;
  /** @internal A slow, last try at a file that no importer claimed and that is no archive. */
  claimUnknownFile?(file: TreeFile, context: SearchContext): Promise<Source | undefined>;
  /** @internal Adds what `--assets` holds to a loaded level of its game, whichever format that came from. */
  supplement?(level: Omit<Level, 'images'>, context: LoadContext): Promise<void>;
  /**
   * @internal Called for every loaded level, whichever format it came from. For a level of its game,
   * works out the facts that follow from where things stand, and looks for faults in the design.
   */
  review?(level: Omit<Level, 'images'>, context: LoadContext): Promise<void>;
  /** @internal For a level of its game that was read back from a plan: what follows from the edits. */
  followEdits?(level: Omit<Level, 'images'>, before: Level, context: LoadContext): Promise<void>;
  /** @internal A file in its own terms, or `undefined` for a file of another format. */
  inspect?(file: TreeFile, head: Uint8Array, report: Reporter): Promise<Inspection | undefined>;
  /** @internal What several files show together that none shows alone. */
  inspectTogether?(files: readonly TreeFile[], report: Reporter): Promise<Inspection | undefined>;
  /** @internal The parts of a file that is no archive, or `undefined` for a file of another format. */
  extract?(
    file: TreeFile,
    head: Uint8Array,
    report: Reporter,
  ): Promise<AsyncIterable<OutputFile> | undefined>;
}

export interface SearchContext {
  report: Reporter;
  /** The user pointed at this very file, folder or archive. */
  named: boolean;
  /** As in `LoadContext`, for a title that only the game's own files give. */
  assets: readonly Entry[];
}

/** What an importer claims: a world, a game folder, a fan mission. */
export interface Source {
  game: string;
  format: string;
  /** Why it is taken for that game, as a phrase. */
  evidence: string;
  title?: string;
  author?: string;
  /** Further facts for `list`. */
  details?: Properties;
  /** The file or folder that it is named after. Two claims with one home are one source. */
  home: Entry;
  /**
   * Whether an entry, in or below the folder where the source was claimed, is part of it and so not
   * to be searched. The default covers `home` alone, with all that is in it.
   */
  covers?(entry: Entry): boolean;
  /** Empty for a game that is recognised but not imported. */
  levels: SourceLevel[];
}

export interface SourceLevel {
  /** Unique in the source. It names the output folder, once made safe. */
  id: string;
  title: string;
  /** The level's file or folder within the source. The default is the name of the source's home. */
  path?: string;
  details?: Properties;
  load(context: LoadContext): Promise<LevelParts>;
  /** @internal Splices edits into copies of the level's files. Absent where a game takes none. */
  patch?(context: PatchContext): Promise<Patch>;
  /** @internal For a map that is a plan with no record of its level, as the first exports were. */
  asPlan?(): Promise<BarePlan | undefined>;
}

/** @internal */
export interface BarePlan {
  /** Of the level that it shows. */
  id: string;
  /** Loads that level with the plan's edits. */
  over(original: LevelData): SourceLevel['load'];
}

export interface LoadContext {
  /** Empty at first. What is added here becomes the level's `images`. */
  blobs: Blobs;
  report: Reporter;
  /** What the user gave with `--assets`, strongest first. Archives are opened as folders. */
  assets: readonly Entry[];
  /** Set by `check`: also look for faults in the level's design, however long that takes. */
  thorough: boolean;
  /** @internal The `format` of the source that is being read. */
  format?: string;
  /** @internal Only a picture without overlays will be drawn, so what does not show in one may be left out. */
  artOnly?: boolean;
  /** @internal Calls that of each importer. */
  followEdits?(level: Omit<Level, 'images'>, before: Level): Promise<void>;
}

/** The rest of the level is filled in from the source, or left empty. */
export type LevelParts = Pick<Level, 'areas'> &
  Partial<Omit<Level, 'images'>> &
  Pick<Level['source'], 'digest'>;

export interface Inspection {
  format: string;
  facts: Properties;
  tables: InspectionTable[];
  /** Shown as it is, after the tables: a listing, say. */
  text?: string;
}

export interface InspectionTable {
  title: string;
  /** The first row's keys name the columns. */
  rows: Record<string, Json>[];
}

/** @internal Tables from their rows by title, without those that have none. */
export function tablesOf(rowsByTitle: Record<string, InspectionTable['rows']>): InspectionTable[] {
  return Object.entries(rowsByTitle)
    .filter(([, rows]) => rows.length > 0)
    .map(([title, rows]) => ({ title, rows }));
}
