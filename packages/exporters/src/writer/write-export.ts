import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import {
  describeFileError,
  type Json,
  LevelportError,
  listSome,
  type OutputFile,
  type Reporter,
  safePath,
} from '@levelport/core';
import { type Changes, type Made, planChanges, type Scope } from './changes.js';
import { isInsidePath, type LedgerRecord, readRecord, recordPath } from './ledger.js';
import { makeFolder, Staging } from './staging.js';

const FORCE_HINT = 'Use --force to replace such files, or -o to write somewhere else.';

interface Destination extends Scope {
  /** Where in the output folder the files go. Empty for that folder itself. */
  folder: string;
  /** The export's name in the ledger. The default is `folder`. */
  unit?: string;
  /** Asked once all files are made, for an account to keep in the ledger. */
  note?(): Json;
}

const badName = (path: string, reason: string) =>
  new LevelportError('write-failed', `Cannot write it: ${reason}.`, { file: path });

function removeWithEmptyFolders(root: string, path: string): void {
  fs.rmSync(join(root, path), { force: true });
  try {
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
      fs.rmdirSync(join(root, folder));
    }
  } catch {
    // The folder holds something else, or is a link to one.
  }
}

/**
 * Writes one export, and returns its files' paths from the output folder. If that would cost
 * somebody's work, nothing that exists is touched: an edited map still needs the tilesets that it
 * was made with.
 */
export async function writeExport(
  files: AsyncIterable<OutputFile> | Iterable<OutputFile>,
  to: Destination,
  report: Reporter,
): Promise<string[]> {
  const { root, folder, unit = folder } = to;
  const byName = new Map<string, Made>();
  let staging: Staging | undefined;
  let atWork = root;
  try {
    staging = new Staging(root);
    for await (const file of files) {
      const path = safePath(`${folder}/${file.path}`);
      if (!isInsidePath(path)) throw badName(path, 'it leads out of the output folder');
      if (byName.has(path.toLowerCase())) throw badName(path, 'the export has two of that name');
      atWork = join(root, path);
      byName.set(path.toLowerCase(), { path, staged: await staging.add(file.contents) });
    }

    // The disk is judged only now, since a file may have been saved while the export was made.
    atWork = join(root, folder);
    const made = [...byName.values()];
    const changes = planChanges(made, readRecord(root, unit) ?? {}, to);
    const note = changes.contested.length > 0 ? undefined : to.note?.();
    const record: LedgerRecord = {
      version: 1,
      unit,
      files: changes.recorded,
      orphans: changes.orphans,
      note,
    };
    const stagedRecord = await staging.add(JSON.stringify(record));
    for (const path of changes.removed) removeWithEmptyFolders(root, path);
    for (const parent of new Set(changes.written.map(({ path }) => dirname(join(root, path))))) {
      atWork = parent;
      makeFolder(parent);
    }
    // The record goes first, so that whatever a killed run leaves is known to be ours.
    await staging.publish(stagedRecord, recordPath(root, unit));
    for (const { path, staged } of changes.written) {
      atWork = join(root, path);
      await staging.publish(staged, atWork);
    }
    reportKept(root, changes, report);
    return made.map(({ path }) => path);
  } catch (error) {
    throw describeFileError(error, 'write', atWork);
  } finally {
    staging?.discard();
  }
}

function reportKept(root: string, { kept, contested }: Changes, report: Reporter): void {
  for (const path of kept) {
    const message = 'This file was changed after levelport wrote it, and is kept as it is.';
    report.warn('edited-file-kept', message, { file: join(root, path) }, FORCE_HINT);
  }
  const [first, ...others] = contested.map((path) => join(root, path));
  if (first === undefined) return;
  const also = others.length > 0 ? ` The same goes for ${listSome(others)}.` : '';
  const message = `This file was changed by hand or is not levelport's, so the export is not replaced.${also}`;
  throw new LevelportError('would-overwrite', message, { file: first }, FORCE_HINT);
}
