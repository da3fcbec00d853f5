import { resolve } from 'node:path';
import {
  type Diagnostic,
  type DiskObserver,
  type Entry,
  LevelportError,
  type Properties,
  Reporter,
} from '@levelport/core';
import type { Importer } from '../importer.js';
import { IMPORTERS } from '../importers.js';
import { openAssets } from './assets.js';
import { type LoadedLevel, loadSourceLevel } from './load-level.js';
import { type Input, openInput } from './open-path.js';
import { answerable } from './own-importers.js';
import { type Find, Search } from './search.js';
import { sourceName } from './source-name.js';

export interface FindOptions {
  /** Folders or archives with art that the levels lack, strongest first. */
  assets?: readonly Input[];
  /** Importers of your own. They are asked before the built-in ones. */
  importers?: readonly Importer[];
  /** Folders not to search, such as the one that output goes to. */
  skip?: readonly string[];
  /**
   * Hears of files that cannot be used. Without it, the first error is thrown at the end of a search
   * that found nothing, and is otherwise passed over.
   */
  onDiagnostic?(diagnostic: Diagnostic): void;
}

export interface FoundSource {
  /** Where it is, with an archive as a folder. */
  path: string;
  /** Its path within the input, or else its own name, without an extension. */
  name: string;
  game: string;
  /** The form of its files, for people to read. Match on `game`. */
  format: string;
  evidence: string;
  title?: string;
  author?: string;
  details?: Properties;
  levels: FoundLevel[];
}

export interface FoundLevel {
  id: string;
  title: string;
  details?: Properties;
  source: Omit<FoundSource, 'levels'>;
  /** @param options `thorough` also looks for faults in the level's design, as `check` does. */
  load(options?: { thorough?: boolean }): Promise<LoadedLevel>;
}

/** @internal Every claim in the inputs, with the name that its output is filed under. */
export async function* searchInputs(
  inputs: readonly Input[],
  options: FindOptions & Required<Pick<FindOptions, 'onDiagnostic'>>,
  observer?: DiskObserver,
): AsyncGenerator<Find & { name: string; input: Input }> {
  const search = new Search({
    importers: [...(options.importers ?? []).map(answerable), ...IMPORTERS],
    onDiagnostic: options.onDiagnostic,
    skip: (options.skip ?? []).map((folder) => resolve(folder)),
  });
  for (const input of inputs) {
    let entry: Entry;
    try {
      entry = await openInput(input, observer);
    } catch (error) {
      options.onDiagnostic(LevelportError.from(error).toDiagnostic());
      continue;
    }
    for await (const find of search.run(entry)) {
      yield { ...find, input, name: sourceName(entry, find.source.home) };
    }
  }
}

/** The worlds, game folders and missions in files, folders and archives. No level is loaded. */
export async function* findSources(
  input: Input | readonly Input[],
  options: FindOptions = {},
): AsyncGenerator<FoundSource> {
  let firstError: Diagnostic | undefined;
  const onDiagnostic =
    options.onDiagnostic ??
    ((diagnostic) => {
      if (diagnostic.severity === 'error') firstError ??= diagnostic;
    });
  const assetReport = new Reporter();
  const assets = await openAssets(options.assets ?? [], assetReport);
  assetReport.diagnostics.forEach((diagnostic) => void onDiagnostic(diagnostic));

  let found = false;
  for await (const { source, name } of searchInputs([input].flat(), { ...options, onDiagnostic })) {
    found = true;
    const { game, format, evidence, title, author, details } = source;
    const about = {
      path: source.home.location,
      name,
      game,
      format,
      evidence,
      title,
      author,
      details,
    };
    const levels = source.levels.map(
      (entry): FoundLevel => ({
        id: entry.id,
        title: entry.title,
        details: entry.details,
        source: about,
        load: ({ thorough } = {}) => loadSourceLevel(source, entry, { assets, thorough }),
      }),
    );
    yield { ...about, levels };
  }
  if (found || !firstError) return;
  throw new LevelportError(firstError.code, firstError.message, firstError.place, firstError.hint);
}

/**
 * The levels in files, folders and archives, each ready to be loaded.
 *
 * @example
 * for await (const found of findLevels('baseoa')) {
 *   const loaded = await found.load();
 *   await exportLevel(loaded, 'gltf', `out/${found.id}`);
 *   await loaded.close();
 * }
 */
export async function* findLevels(
  input: Input | readonly Input[],
  options?: FindOptions,
): AsyncGenerator<FoundLevel> {
  for await (const source of findSources(input, options)) yield* source.levels;
}
