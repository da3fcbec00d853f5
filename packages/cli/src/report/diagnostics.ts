import { counted, type Diagnostic, describePlace, groupBy, type Severity } from '@levelport/core';
import type { ReportFlags } from '../commands/flags.js';
import { plain, printMessage, Status, styled } from './terminal.js';

const COLORS = { error: 'red', warning: 'yellow', info: 'cyan' } as const;
const SEVERITIES: Severity[] = ['info', 'warning', 'error'];

/** Each of these stands for a whole file that went unused, so each is named. */
const UNUSED_FILE_CODES = new Set(['unsupported-format', 'no-level', 'file-skipped']);
const MOST_FILES_NAMED = { info: 24, warning: 500, error: 500 };
const MOST_OF_A_KIND = 3;

/** Each once, in order: the exports of a level, and the levels of a source, repeat one another. */
export function distinctDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((one) => [JSON.stringify(one), one])).values()];
}

function linesOf(diagnostic: Diagnostic, withHint: boolean, verbose?: boolean): string[] {
  const { severity, code, message, place, hint, stack } = diagnostic;
  const where = describePlace(place);
  const text = plain(where ? `${where}: ${message}` : message);
  const advice = withHint && hint ? ` ${plain(hint)}` : '';
  return [
    `${styled(COLORS[severity], `${severity}:`)} ${text}${advice} ${styled('dim', `[${code}]`)}`,
    ...(verbose && stack ? stack.split('\n').map(plain) : []),
  ];
}

function linesOfKind(kind: Diagnostic[], { verbose }: ReportFlags, most: number): string[] {
  const { severity, code } = kind[0]!;
  const isAboutFiles = UNUSED_FILE_CODES.has(code) || severity === 'error';
  const limit = isAboutFiles ? MOST_FILES_NAMED[severity] : severity === 'info' ? 1 : most;
  const byFile = groupBy(kind, ({ place }) => place.file);
  const chosen = [...byFile.values()].flatMap((ofFile) => ofFile.slice(0, most)).slice(0, limit);
  const shown = verbose || kind.length === chosen.length + 1 ? kind : chosen;
  const lines = shown.flatMap((one, index) =>
    linesOf(one, one.hint !== shown[index + 1]?.hint, verbose),
  );
  if (shown.length === kind.length) return lines;
  const rest = `  and ${counted(kind.length - shown.length, severity === 'info' ? 'more note' : `more ${severity}`)} of the kind ${code}; --verbose shows all.`;
  return [...lines, styled('dim', rest)];
}

/** Prints diagnostics grouped by kind, with errors last, where the eye comes to rest. */
function printDiagnostics(
  diagnostics: readonly Diagnostic[],
  flags: ReportFlags,
  most = MOST_OF_A_KIND,
): void {
  const distinct = distinctDiagnostics(diagnostics);
  for (const severity of SEVERITIES) {
    if (flags.quiet && !isFailure(severity, flags)) continue;
    const kinds = groupBy(
      distinct.filter((one) => one.severity === severity),
      ({ code }) => code,
    );
    for (const kind of kinds.values()) printMessage(linesOfKind(kind, flags, most).join('\n'));
  }
}

export function isFailure(severity: Severity, { strict }: ReportFlags): boolean {
  return severity === 'error' || (severity === 'warning' && strict === true);
}

/** Ends a command: prints what it has to say, and sets the exit status by that. */
export function conclude(
  diagnostics: readonly Diagnostic[],
  flags: ReportFlags,
  most?: number,
): void {
  printDiagnostics(diagnostics, { ...flags, quiet: flags.quiet || flags.json }, most);
  if (diagnostics.some(({ severity }) => isFailure(severity, flags)))
    process.exitCode = Status.failure;
}
