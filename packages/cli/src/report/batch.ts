import { join } from 'node:path';
import { counted, type Diagnostic } from '@levelport/core';
import { excuseMismatches } from '@levelport/exporters/batch';
import type { Task, Work } from '../batch/task.js';
import type { ReportFlags } from '../commands/flags.js';
import { conclude, distinctDiagnostics, isFailure } from './diagnostics.js';
import { describeDuration } from './progress.js';
import { plain, printJson, printMessage, printResult } from './terminal.js';

/** `check` is run for its diagnostics, so it shows more of each kind. */
const MOST_CHECKED_OF_A_KIND = 50;

/** Of one or more of a level's exports. */
export interface Outcome {
  upToDate?: boolean;
  /** From the output folder. */
  files: string[];
  diagnostics: Diagnostic[];
  usedRules: string[];
}

export interface BatchResult {
  levels: { task: Task; outcomes: Outcome[] }[];
  diagnostics: Diagnostic[];
  gallery?: string;
}

type Row = ReturnType<typeof rowOf>;

export function diagnosticsOf(outcomes: readonly Outcome[]): Diagnostic[] {
  const hasFiles = outcomes.some(({ files }) => files.length > 0);
  const all = distinctDiagnostics(outcomes.flatMap(({ diagnostics }) => diagnostics));
  return hasFiles ? excuseMismatches(all) : all;
}

function rowOf({ task, outcomes }: BatchResult['levels'][number], work: Work, flags: ReportFlags) {
  const { id, title, game, source } = task;
  const diagnostics = diagnosticsOf(outcomes);
  const failed = diagnostics.some(({ severity }) => isFailure(severity, flags));
  const status = failed
    ? 'failed'
    : outcomes.every(({ upToDate }) => upToDate)
      ? 'up-to-date'
      : 'ok';
  const files = outcomes.flatMap((one) => one.files.map((file) => join(work.output, file)));
  return { id, title, game, source, status, files, diagnostics };
}

function resultLine(
  { id, source, status, files, diagnostics }: Row,
  task: Task,
  work: Work,
): string {
  const verdict =
    status === 'ok' && diagnostics.some(({ severity }) => severity === 'warning')
      ? 'warned'
      : status;
  if (work.kind === 'check' || files.length === 0)
    return plain(`${verdict.padEnd(6)}  ${source}: ${id}`);
  const state = status === 'ok' ? '' : status === 'failed' ? '  (with faults)' : '  (up to date)';
  if (work.kind === 'thumbnail') return plain(files[0] + state);
  return plain(`${join(work.output, task.path)}  ${counted(files.length, 'file')}${state}`);
}

function summaryLine(rows: readonly Row[], all: readonly Diagnostic[], work: Work): string {
  const count = (status: string) => rows.filter((row) => row.status === status).length;
  const written = rows.reduce(
    (sum, row) => sum + (row.status === 'up-to-date' ? 0 : row.files.length),
    0,
  );
  const warnings = distinctDiagnostics(all).filter(({ severity }) => severity === 'warning');
  const verb = { convert: 'converted', thumbnail: 'drawn', check: 'checked' }[work.kind];
  const parts = [
    `${counted(count('ok'), 'level')} ${verb}`,
    count('up-to-date') > 0 && `${count('up-to-date')} up to date`,
    count('failed') > 0 && `${count('failed')} failed`,
    warnings.length > 0 && counted(warnings.length, 'warning'),
    written > 0 && `${counted(written, 'file')} in ${plain(work.output)}`,
  ];
  return `${parts.filter(Boolean).join(', ')} (${describeDuration(performance.now() / 1000)}).`;
}

export function reportBatch(
  { levels, diagnostics, gallery }: BatchResult,
  work: Work,
  flags: ReportFlags,
): void {
  const rows = levels.map((level) => rowOf(level, work, flags));
  if (flags.json) printJson({ levels: rows, diagnostics });
  else if (!flags.quiet)
    rows.forEach((row, index) => void printResult(resultLine(row, levels[index]!.task, work)));

  // What an exporter says has no file of its own, and in a batch it needs one.
  const located = rows.flatMap(({ id, source, diagnostics: own }) =>
    own.map((one) =>
      one.place.file ? one : { ...one, place: { ...one.place, file: `${source} (${id})` } },
    ),
  );
  const all = [...diagnostics, ...located];
  conclude(all, flags, work.kind === 'check' ? MOST_CHECKED_OF_A_KIND : undefined);
  if (flags.quiet || flags.json || rows.length === 0) return;
  printMessage(summaryLine(rows, all, work));
  if (gallery) printMessage(`Open ${plain(gallery)} to browse the result.`);
}
