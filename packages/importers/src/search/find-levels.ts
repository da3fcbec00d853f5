import {
  checkOptions,
  type Diagnostic,
  isKnownEncoding,
  LevelportError,
  type OptionRule,
} from '@levelport/core';
import { Finder } from './finder.js';
import type { BuiltIn, FindOptions, FoundLevel, FoundSource } from './found.js';
import type { Input } from './inputs.js';
import { levelFilter } from './level-filter.js';

const isTexts = (value: unknown) => [value].flat().every((one) => typeof one === 'string');

const RULES: Record<keyof FindOptions, OptionRule> = {
  assets: { wanted: 'inputs', accepts: (value) => ['string', 'object'].includes(typeof value) },
  level: { wanted: 'a glob or a list of them', accepts: isTexts },
  encoding: { wanted: 'an encoding such as windows-1251', accepts: isKnownEncoding },
  importers: { wanted: 'a list of importers', accepts: Array.isArray },
  skip: { wanted: 'a list of paths', accepts: (value) => Array.isArray(value) && isTexts(value) },
  onDiagnostic: { wanted: 'a function', accepts: (value) => typeof value === 'function' },
};

/** The worlds, game folders and missions in files, folders and archives. No level is loaded. */
export function findSources(
  input: Input | readonly Input[],
  options?: FindOptions<BuiltIn> & { importers?: undefined },
): AsyncGenerator<FoundSource<BuiltIn>>;
/** With importers of your own, any game and any code may come. */
export function findSources(
  input: Input | readonly Input[],
  options?: FindOptions,
): AsyncGenerator<FoundSource>;
export async function* findSources(
  input: Input | readonly Input[],
  options: FindOptions = {},
): AsyncGenerator<FoundSource> {
  checkOptions(options, RULES);
  let firstError: Diagnostic | undefined;
  const keepFirstError = (diagnostic: Diagnostic) => {
    if (diagnostic.severity === 'error') firstError ??= diagnostic;
  };
  const isWanted = levelFilter(options.level);
  const finder = new Finder(options);
  let found = false;
  for await (const source of finder.search([input].flat(), {
    skip: options.skip,
    onDiagnostic: options.onDiagnostic ?? keepFirstError,
  })) {
    const levels = source.levels.filter(isWanted);
    if (options.level !== undefined && levels.length === 0) continue;
    found = true;
    yield { ...source, levels };
  }
  if (found || !firstError) return;
  throw new LevelportError(firstError.code, firstError.message, firstError.place, firstError.hint);
}

/**
 * The levels in files, folders and archives, each ready to be loaded.
 *
 * @example
 * for await (const found of findLevels('baseoa')) {
 *   await using loaded = await found.load();
 *   await exportLevel(loaded, 'gltf', `out/${found.id}`);
 * }
 */
export function findLevels(
  input: Input | readonly Input[],
  options?: FindOptions<BuiltIn> & { importers?: undefined },
): AsyncGenerator<FoundLevel<BuiltIn>>;
/** With importers of your own, any game and any code may come. */
export function findLevels(
  input: Input | readonly Input[],
  options?: FindOptions,
): AsyncGenerator<FoundLevel>;
export async function* findLevels(
  input: Input | readonly Input[],
  options?: FindOptions,
): AsyncGenerator<FoundLevel> {
  for await (const source of findSources(input, options)) yield* source.levels;
}

/** What the command says of a source that has no levels. */
export function explainEmptySource(source: FoundSource): Diagnostic {
  const { game, evidence, path, claim } = source;
  const message = `This is recognised as ${game} (${evidence}), but has no level that levelport imports.`;
  const severity = claim?.ticket.named ? 'error' : 'warning';
  return new LevelportError('no-level', message, { file: path }).toDiagnostic(severity);
}
