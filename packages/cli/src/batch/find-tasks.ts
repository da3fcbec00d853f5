import { join, resolve } from 'node:path';
import { type Diagnostic, LevelportError } from '@levelport/core';
import { readAllRecords } from '@levelport/exporters/writer';
import { type Source, searchInputs, ticketFor } from '@levelport/importers';
import type { SearchFlags } from '../commands/options.js';
import { gatherInputs, levelFilter, nothingFound } from '../inputs.js';
import { DiskWatch } from './disk-watch.js';
import type { SourceOpener } from './open-source.js';
import { OutputPaths } from './output-paths.js';
import type { Task, Work } from './task.js';

/** Where the output folder is itself an input, earlier exports are told apart by the ledger. */
function foldersToSkip(inputs: readonly string[], { kind, output }: Work): string[] {
  if (kind === 'check') return [];
  if (!inputs.some((input) => resolve(input) === resolve(output))) return [output];
  return [...readAllRecords(output)].map(({ unit }) => join(output, unit));
}

function unmatchedGlobs(globs: readonly string[] = [], tasks: readonly Task[]): Diagnostic[] {
  return globs
    .filter((glob) => !tasks.some(levelFilter([glob])))
    .map((glob) =>
      new LevelportError('no-level', `No level matches --level ${glob}.`).toDiagnostic('warning'),
    );
}

function withoutLevels({ game, evidence, home }: Source, named: boolean): Diagnostic {
  const message = `This is recognised as ${game} (${evidence}), but has no level that levelport imports.`;
  return new LevelportError('no-level', message, { file: home.location }).toDiagnostic(
    named ? 'error' : 'warning',
  );
}

/** Searches the inputs, keeping only a plain description of each level. */
export async function findTasks(
  given: readonly string[],
  flags: SearchFlags,
  work: Work,
  opener: SourceOpener,
): Promise<{ tasks: Task[]; diagnostics: Diagnostic[] }> {
  const inputs = gatherInputs(given, flags.filesFrom);
  const diagnostics: Diagnostic[] = [];
  const options = {
    skip: foldersToSkip(inputs, work),
    onDiagnostic: (one: Diagnostic) => diagnostics.push(one),
  };
  const isWanted = levelFilter(flags.level);
  const wantsPages = work.kind === 'convert' && work.formats.includes('html');
  const paths = new OutputPaths();
  const watch = new DiskWatch();
  const tasks: Task[] = [];
  const empty: Diagnostic[] = [];
  const passedOver: string[] = [];
  let only: Source | undefined;
  let sourceCount = 0;
  for await (const find of searchInputs(inputs, options, watch)) {
    const { source, name: sourceName } = find;
    only = ++sourceCount === 1 ? source : undefined;
    if (source.levels.length === 0) empty.push(withoutLevels(source, find.named));
    const ticket = ticketFor(find, String(find.input));
    // Levels that are passed over take their paths too, so that --level moves no other level.
    const placed = source.levels.map(({ id, title }) => ({
      id,
      title,
      path: paths.take(sourceName, id),
    }));
    const siblings = wantsPages
      ? Object.fromEntries(placed.filter(isWanted).map(({ id, path }) => [id, path]))
      : undefined;
    const shared = {
      game: source.game,
      source: source.home.location,
      sourceName,
      ticket,
      home: source.home.address,
      siblings,
    };
    for (const level of placed) {
      if (isWanted(level)) tasks.push({ ...level, ...shared });
      else passedOver.push(level.id);
    }
  }
  // An importer that has said why a source has no levels has said it better.
  const explained = new Set(diagnostics.map(({ place }) => place.file));
  diagnostics.push(...empty.filter(({ place }) => !explained.has(place.file)));
  if (only && tasks[0]) opener.adopt(tasks[0], only, watch);
  if (tasks.length > 0) diagnostics.push(...unmatchedGlobs(flags.level, tasks));
  if (tasks.length === 0) diagnostics.push(...nothingFound(inputs, passedOver, diagnostics));
  return { tasks, diagnostics };
}
