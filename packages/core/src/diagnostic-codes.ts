/** The manual says what each means. */
export const DIAGNOSTIC_CODES = [
  'argument-count',
  'blocked-arrival',
  'blocked-start',
  'blocked-waypoint',
  'cannot-patch',
  'cut-off',
  'damaged',
  'dangling-reference',
  'dead-trigger',
  'disk-full',
  'edit-lost',
  'edited-file-kept',
  'encrypted',
  'engine-limit',
  'fence-leak',
  'file-skipped',
  'format-mismatch',
  'importer-failed',
  'internal-error',
  'invalid-level',
  'invalid-option',
  'invalid-remap',
  'limit-exceeded',
  'missing-art',
  'missing-dependency',
  'missing-file',
  'missing-variant',
  'missing-view',
  'name-changed',
  'no-divisor',
  'no-floors',
  'no-level',
  'not-an-image',
  'not-built',
  'not-decompiled',
  'not-exported',
  'not-imported',
  'out-of-memory',
  'overridden',
  'partly-built',
  'read-failed',
  'stale-totals',
  'stray-start',
  'timed-out',
  'tolerant-reading',
  'unknown-format',
  'unknown-value',
  'unreachable-exit',
  'unsupported-format',
  'untried-format',
  'unused-rule',
  'would-overwrite',
  'write-failed',
  'wrong-original',
] as const;

/** What levelport itself reports. */
export type DiagnosticCode = (typeof DIAGNOSTIC_CODES)[number];

/** Empty in the published types, which lack all that is marked as internal. */
interface OwnSource {
  /** @internal */
  isHere: true;
}

/** An importer or exporter of yours may use any code. levelport's own source may not. */
export type AnyCode = OwnSource extends { isHere: true }
  ? DiagnosticCode
  : DiagnosticCode | (string & {});
