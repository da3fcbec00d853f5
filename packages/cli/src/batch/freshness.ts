import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Diagnostic } from '@levelport/core';
import { isIntact, readRecord } from '@levelport/exporters/writer';
import { digestOf, type Fingerprints, type Watched } from './disk-watch.js';
import type { Outcome, Task, Unit, Work } from './task.js';

/** The version and a digest of the source, set by the build. */
declare const LEVELPORT_BUILD: string;

/** What the ledger keeps of each export, for a later run and for the gallery. */
export interface UnitNote {
  level: Pick<Task, 'id' | 'title' | 'game' | 'sourceName' | 'path'>;
  home: Task['home'];
  format: Unit['format'];
  recipe: string;
  watched: Watched[];
  fingerprint: string;
  diagnostics: Diagnostic[];
  usedRules: string[];
}

/** Everything but the inputs' contents that an export depends on. */
export function recipeOf(task: Task, unit: Unit, work: Work): string {
  const options = work.kind === 'check' ? {} : work.options;
  const siblings = unit.format === 'html' && task.siblings;
  const assets = work.assets.map((asset) => resolve(asset));
  return digestOf([
    LEVELPORT_BUILD,
    task.home,
    task.id,
    task.title,
    task.source,
    options,
    assets,
    work.remap,
    siblings,
  ]);
}

/** The outcome of an earlier run, if doing the work again would give the same. */
export function earlierOutcome(
  task: Task,
  unit: Unit,
  work: Work,
  fingerprints: Fingerprints,
): Outcome | undefined {
  const record = work.force ? undefined : readRecord(work.output, unit.path);
  const note = record?.note as UnitNote | undefined;
  if (!record || note?.recipe !== recipeOf(task, unit, work)) return undefined;
  if (note.fingerprint !== fingerprints.of(note.watched) || !isIntact(work.output, record))
    return undefined;
  const { diagnostics, usedRules } = note;
  return { upToDate: true, files: record.files.map(({ path }) => path), diagnostics, usedRules };
}

/** Warns where a level is about to take the place of one from another input that is still there. */
export function displacement(task: Task, unit: Unit, work: Work): Diagnostic[] {
  const { home } = (readRecord(work.output, unit.path)?.note ?? {}) as Partial<UnitNote>;
  if (!home?.[0] || home.join() === task.home.join() || !existsSync(home[0])) return [];
  const message = `This held the export of ${home.join('/')}, which one of ${task.source} replaces.`;
  const hint = 'Convert both in one run to keep both, or choose another folder with -o.';
  return [
    {
      severity: 'warning',
      code: 'export-replaced',
      message,
      hint,
      place: { file: join(work.output, task.path) },
    },
  ];
}
