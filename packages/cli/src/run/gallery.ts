import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, LevelportError, Reporter } from '@levelport/core';
import { type Inputs, readAllRecords, writeExport } from '@levelport/core/node';
import { type GalleryLevel, renderGallery } from '@levelport/exporters';
import type { UnitNote } from '../batch/freshness.js';
import type { Work } from '../batch/task.js';
import { type BatchResult, diagnosticsOf } from '../report/batch.js';

const PAGE = 'index.html';

/** A card for every level in the output folder, also those of earlier runs, and for each failure. */
function cardsOf({ levels }: BatchResult, output: string): GalleryLevel[] {
  const cards = new Map<string, GalleryLevel>();
  const cardFor = ({ id, title, game, sourceName, path }: UnitNote['level']) => {
    const card = cards.get(path) ?? {
      id,
      title,
      game,
      source: sourceName,
      exports: {},
      diagnostics: [],
    };
    cards.set(path, card);
    return card;
  };
  for (const record of readAllRecords(output).sort((a, b) => compareText(a.unit, b.unit))) {
    const note = record.note as UnitNote | undefined;
    const files = record.files.filter(({ spare }) => !spare).map(({ path }) => path);
    if (!note?.level || !files[0] || !existsSync(join(output, files[0]))) continue;
    const card = cardFor(note.level);
    card.exports[note.format] = files;
    card.diagnostics = [...card.diagnostics, ...note.diagnostics];
  }
  for (const { task, outcomes } of levels) cardFor(task).diagnostics = diagnosticsOf(outcomes);
  return [...cards].sort(([a], [b]) => compareText(a, b)).map(([, card]) => card);
}

export async function addGallery(
  result: BatchResult & { inputs: Inputs },
  { output: root, force }: Work,
): Promise<void> {
  const report = new Reporter();
  try {
    const page = { path: PAGE, contents: await renderGallery(cardsOf(result, root)) };
    await writeExport([page], { root, unit: PAGE, force, inputs: result.inputs }, report);
    result.gallery = join(root, PAGE);
  } catch (error) {
    report.add(LevelportError.from(error).toDiagnostic());
  }
  result.diagnostics.push(...report.diagnostics);
}
