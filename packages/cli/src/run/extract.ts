import { join } from 'node:path';
import {
  counted,
  extensionOf,
  type Folder,
  LevelportError,
  type OutputFile,
  prefetchFiles,
  Reporter,
  safeName,
  safePath,
  UniqueNames,
  withoutExtension,
} from '@levelport/core';
import { LEDGER_FOLDER, writeExport } from '@levelport/exporters/writer';
import { HEAD_BYTES, IMPORTERS, openArchive, openPath } from '@levelport/importers';
import type { OutputFlags, ReportFlags } from '../commands/options.js';
import { gatherInputs } from '../inputs.js';
import { conclude } from '../report/diagnostics.js';
import { plain, printJson, printResult } from '../report/terminal.js';

/** A damaged member costs itself and an error, and the others are still written. */
async function* membersOf(archive: Folder, report: Reporter): AsyncGenerator<OutputFile> {
  const members = [...archive.walk()].map(([path, file]) => ({ path: safePath(path), file }));
  const foldersOf = (path: string) =>
    [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  const names = new UniqueNames(members.flatMap(({ path }) => foldersOf(path)));
  await prefetchFiles(members.map(({ file }) => file));
  for (const { path, file } of members) {
    const stemLength = path.length - extensionOf(path).length;
    try {
      yield {
        contents: await file.read(),
        path: names.take(path.slice(0, stemLength), path.slice(stemLength)),
      };
    } catch (error) {
      report.add(LevelportError.from(error, { file: file.location }).toDiagnostic());
    }
  }
}

async function partsOf(
  path: string,
  report: Reporter,
): Promise<{ name: string; parts: AsyncIterable<OutputFile> }> {
  const file = await openPath(path);
  const name = safeName(withoutExtension(file.name));
  if (file.kind === 'file') {
    const head = await file.readRange(0, HEAD_BYTES);
    for (const importer of IMPORTERS) {
      const parts = await importer.extract?.(file, head, report);
      if (parts) return { name, parts };
    }
    const archive = await openArchive(file, report, head);
    if (archive) return { name, parts: membersOf(archive, report) };
  }
  const message = 'This is no archive or Mac file that levelport can take apart.';
  throw new LevelportError('unknown-format', message, { file: path });
}

export async function extract(given: string[], flags: OutputFlags & ReportFlags): Promise<void> {
  const { output: root, force } = flags;
  const report = new Reporter();
  const folders = new UniqueNames([LEDGER_FOLDER]);
  const files: string[] = [];
  for (const path of gatherInputs(given)) {
    try {
      const { name, parts } = await partsOf(path, report);

      const folder = folders.take(name);
      const written = await writeExport(parts, { root, folder, force }, report);
      for (const file of written) files.push(join(root, file));
      if (!flags.json && !flags.quiet)
        printResult(plain(`${join(root, folder)}  ${counted(written.length, 'file')}`));
    } catch (error) {
      report.add(LevelportError.from(error, { file: path }).toDiagnostic());
    }
  }
  if (flags.json) printJson({ files, diagnostics: report.diagnostics });
  conclude(report.diagnostics, flags);
}
