import type { Diagnostic } from '@levelport/core';

/** Each once, in order: the exports of a level, and the levels of a source, repeat one another. */
export function distinctDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((one) => [JSON.stringify(one), one])).values()];
}
