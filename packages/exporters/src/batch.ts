// How the exports of many levels lie in one folder, for the command and the converter page alike.
import {
  type Diagnostic,
  LEDGER_FOLDER,
  safeName,
  safePath,
  splitPath,
  UniqueNames,
} from '@levelport/core';
import { FORMATS, type FormatName } from './formats/index.js';
import type { GalleryCard } from './gallery/index.js';
import type { ExportOptions } from './options.js';

const GALLERY = 'index.html';

/** Leaves room for the level, the format and its files within the 260 characters of Windows. */
const LONGEST_SOURCE_PATH = 100;

function wantedPath(sourceName: string, levelId: string): string {
  if (sourceName === levelId) return safeName(levelId);
  const whole = safePath(sourceName).replace(/^\.levelport(?=\/|$)/i, '_levelport');
  const source = whole.length > LONGEST_SOURCE_PATH ? safeName(whole.replaceAll('/', '-')) : whole;
  return `${source}/${safeName(levelId)}`;
}

/** Gives each level a folder of its own, as the command does. A format goes in `<folder>/<format>`. */
export class BatchLayout {
  readonly #paths = new UniqueNames([LEDGER_FOLDER, GALLERY]);

  /** Ask once for every level, in the order of the search: the first to want a name gets it. */
  place(sourceName: string, levelId: string): string {
    return this.#paths.take(wantedPath(sourceName, levelId));
  }
}

function relativePath(from: string, to: string): string {
  const [start, end] = [splitPath(from), splitPath(to)];
  while (start.length > 0 && start[0] === end[0]) for (const path of [start, end]) path.shift();
  return [...start.map(() => '..'), ...end].join('/');
}

/**
 * The `pages` option for one export of a batch.
 * @param siblings The folders of the levels of its source, by id.
 */
export function pagesInBatch(
  folder: string,
  format: FormatName,
  siblings: Readonly<Record<string, string>> = {},
): ExportOptions['pages'] {
  const { entrance } = FORMATS[format];
  if (entrance === undefined) return undefined;
  const wayTo = (target: string) => relativePath(`${folder}/${format}`, target);
  const levels = Object.entries(siblings).map(([id, other]) => [
    id,
    wayTo(`${other}/${format}/${entrance}`),
  ]);
  return { gallery: wayTo(GALLERY), levels: Object.fromEntries(levels) };
}

/** For a level that got some export: that another format had no use for it is then only a warning. */
export function excuseMismatches(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.map((one) =>
    one.code === 'format-mismatch' ? { ...one, severity: 'warning' } : one,
  );
}

export interface GalleryLevel {
  id: string;
  title: string;
  game: string;
  /** The `name` of its source. */
  source: string;
  /** The files of each format, from the batch's folder. */
  exports: Record<string, string[]>;
  diagnostics: readonly Diagnostic[];
}

/** Places on this machine stay out of a page that may be published. */
function faultsOf(diagnostics: readonly Diagnostic[]): GalleryCard['faults'] {
  return diagnostics.flatMap(({ severity, message, place }) =>
    severity === 'info'
      ? []
      : { severity, text: place.structure ? `${place.structure}: ${message}` : message },
  );
}

/** The `index.html` of a batch: one page that leads to all of these levels. */
export async function renderGallery(levels: readonly GalleryLevel[]): Promise<string> {
  const { galleryPage } = await import('./gallery/index.js');
  return galleryPage(
    levels.map(({ diagnostics, ...level }) => ({ ...level, faults: faultsOf(diagnostics) })),
  );
}
