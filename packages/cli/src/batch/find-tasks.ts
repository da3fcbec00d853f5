import { type Diagnostic, LevelportError } from '@levelport/core';
import { BatchLayout } from '@levelport/exporters';
import { explainEmptySource, type FoundSource, levelFilter } from '@levelport/importers';
import { nothingFound } from '../inputs.js';
import { linksLevels, type Search, type Task } from './task.js';

function unmatchedGlobs(globs: readonly string[] = [], tasks: readonly Task[]): Diagnostic[] {
  return globs
    .filter((glob) => !tasks.some(levelFilter(glob)))
    .map((glob) =>
      new LevelportError('no-level', `No level matches --level ${glob}.`).toDiagnostic('warning'),
    );
}

/** Keeps only a plain description of each level that a search finds. */
export async function findTasks(
  { inputs, level: globs, work }: Search,
  search: (onDiagnostic: (diagnostic: Diagnostic) => void) => AsyncIterable<FoundSource>,
): Promise<{ tasks: Task[]; diagnostics: Diagnostic[] }> {
  const diagnostics: Diagnostic[] = [];
  const sources = search((one) => diagnostics.push(one));
  const isWanted = levelFilter(globs);
  const wantsPages = work.kind === 'convert' && work.formats.some(linksLevels);
  const layout = new BatchLayout();
  const tasks: Task[] = [];
  const empty: Diagnostic[] = [];
  const passedOver: string[] = [];
  for await (const found of sources) {
    const { game, path: source, name: sourceName, levels } = found;
    if (levels.length === 0) empty.push(explainEmptySource(found));
    // Levels that are passed over take their paths too, so that --level moves no other level.
    const placed = levels
      .map(({ id, title }) => ({ id, title, path: layout.place(sourceName, id) }))
      .filter(isWanted);
    const siblings = wantsPages
      ? Object.fromEntries(placed.map(({ id, path }) => [id, path]))
      : undefined;
    const shared = { game, source, sourceName, ...found.claim!, siblings };
    for (const level of placed) tasks.push({ ...level, ...shared });
    for (const level of levels) if (!isWanted(level)) passedOver.push(level.id);
  }
  // An importer that has said why a source has no levels has said it better.
  const explained = new Set(diagnostics.map(({ place }) => place.file));
  diagnostics.push(...empty.filter(({ place }) => !explained.has(place.file)));
  if (tasks.length > 0) diagnostics.push(...unmatchedGlobs(globs, tasks));
  if (tasks.length === 0) diagnostics.push(...nothingFound(inputs, passedOver, diagnostics));
  return { tasks, diagnostics };
}
