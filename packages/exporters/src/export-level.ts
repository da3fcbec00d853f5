import { join } from 'node:path';
import {
  type Diagnostic,
  type LevelData,
  LevelportError,
  Reporter,
  validateLevel,
} from '@levelport/core';
import { checkOptions } from './check-options.js';
import type { Exporter, ExportOptions } from './exporter.js';
import { EXPORTERS } from './exporters.js';
import type { FormatName } from './format-names.js';
import type { ThumbnailOptions } from './thumbnail/options.js';
import { writeExport } from './writer/index.js';

export interface ExportResult {
  /** Each begins with the folder that was given. */
  files: string[];
  diagnostics: Diagnostic[];
}

async function exporterFor(format: FormatName | Exporter): Promise<Exporter> {
  if (typeof format === 'function') return format;
  if (Object.hasOwn(EXPORTERS, format)) return EXPORTERS[format]();
  const hint = `The formats are ${Object.keys(EXPORTERS).join(', ')}.`;
  throw new LevelportError('invalid-option', `There is no format "${format}".`, {}, hint);
}

/**
 * Writes a level into a folder, in a built-in format or through an exporter of your own.
 * Files that were changed since an earlier export are replaced only with `force`.
 */
export async function exportLevel(
  data: LevelData,
  format: FormatName | Exporter,
  folder: string,
  options: ExportOptions & { force?: boolean } = {},
): Promise<ExportResult> {
  checkOptions(options);
  validateLevel(data.level, data.blobs, {});
  const report = new Reporter();
  const exporter = await exporterFor(format);
  const isOwn = typeof format === 'function';
  const to = {
    root: folder,
    folder: '',
    unit: `${data.level.id} as ${isOwn ? 'any other format' : format}`,
    // Nothing tells one function from another between runs.
    sharesUnit: isOwn,
    force: options.force,
  };
  const paths = await writeExport(exporter(data, options, report), to, report);
  return { files: paths.map((path) => join(folder, path)), diagnostics: report.diagnostics };
}

/** One picture of a level, as the bytes of a PNG, JPEG or WebP file. */
export async function renderThumbnail(
  data: LevelData,
  options: ThumbnailOptions = {},
): Promise<{ bytes: Uint8Array; diagnostics: Diagnostic[] }> {
  checkOptions(options);
  validateLevel(data.level, data.blobs, {});
  const report = new Reporter();
  const { encodeThumbnail } = await import('./thumbnail/index.js');
  return { bytes: await encodeThumbnail(data, options, report), diagnostics: report.diagnostics };
}
