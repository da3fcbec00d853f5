import type { Address, Diagnostic } from '@levelport/core';
import type { ExportOptions, FormatName, ThumbnailOptions } from '@levelport/exporters';
import type { Remap } from '@levelport/exporters/remap';
import type { ClaimTicket } from '@levelport/importers';
import { distinctDiagnostics } from '../distinct-diagnostics.js';

/** What is to be done with every level of a run. Like a task, it is plain data for a worker. */
export type Work = {
  output: string;
  force: boolean;
  assets: string[];
  remap?: { file: string; rules: Remap };
} & (
  | { kind: 'convert'; formats: FormatName[]; options: ExportOptions }
  | { kind: 'thumbnail'; options: ThumbnailOptions }
  | { kind: 'check' }
);

/** One level of a run. */
export interface Task {
  id: string;
  title: string;
  game: string;
  /** Where its source is, for messages. */
  source: string;
  /** What its source is filed under. */
  sourceName: string;
  ticket: ClaimTicket;
  home: Address;
  /** Its folder within the output folder, which is also its thumbnail's name. */
  path: string;
  /** The paths of the other levels of its source, by id, where a page may link to them. */
  siblings?: Record<string, string>;
}

/** One export of a level: a format's folder, or a thumbnail. */
export interface Unit {
  /** From the output folder. */
  path: string;
  format: FormatName | 'thumbnail';
}

export interface Outcome {
  upToDate?: boolean;
  /** From the output folder. */
  files: string[];
  diagnostics: Diagnostic[];
  /** The rules of the remap file that applied. */
  usedRules: string[];
}

export function unitsOf({ path }: Task, work: Work): Unit[] {
  if (work.kind === 'check') return [];
  if (work.kind === 'convert')
    return work.formats.map((format) => ({ path: `${path}/${format}`, format }));
  return [
    {
      path: `${path}.${work.options.format ?? 'png'}`.replace(/\.jpeg$/, '.jpg'),
      format: 'thumbnail',
    },
  ];
}

/** A format with no use for a level is only a warning, as long as the level got some other export. */
export function mergeOutcomes(parts: readonly Outcome[]): Outcome {
  const files = parts.flatMap((part) => part.files);
  const softened = parts
    .flatMap((part) => part.diagnostics)
    .map(
      (one): Diagnostic =>
        one.code === 'format-mismatch' && files.length > 0 ? { ...one, severity: 'warning' } : one,
    );
  return {
    upToDate: parts.every((part) => part.upToDate),
    files,
    diagnostics: distinctDiagnostics(softened),
    usedRules: [...new Set(parts.flatMap((part) => part.usedRules))],
  };
}
