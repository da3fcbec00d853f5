import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { type Json, safePath } from '@levelport/core';

export const LEDGER_FOLDER = '.levelport';

export interface WrittenFile {
  /** From the output folder, with forward slashes. */
  path: string;
  digest: string;
  size: number;
  modifiedMs: number;
  /** The digest of the version it replaces, which a killed run may have left in place. */
  replaces?: string;
}

/** What one export wrote. Each has a file of its own, so that workers need no lock. */
export interface LedgerRecord {
  version: 1;
  /** The export's folder, or its one file, from the output folder. */
  unit: string;
  files: WrittenFile[];
  /** Edited files that it no longer makes, as they were written. They are never removed. */
  orphans?: WrittenFile[];
  /** The caller's own account of the export. Absent if the export was not completed. */
  note?: Json;
}

export const newDigest = () => createHash('sha1');

export function recordPath(root: string, unit: string): string {
  return join(root, LEDGER_FOLDER, `${newDigest().update(unit).digest('hex').slice(0, 20)}.json`);
}

/** Whether a path names something below the output folder, and in only one way. */
export const isInsidePath = (path: string) => path === safePath(path);

/** A record that cannot be read is no record: its files then count as somebody else's. */
function parseRecord(file: string): LedgerRecord | undefined {
  try {
    if (!fs.existsSync(file)) return undefined;
    const record: LedgerRecord = JSON.parse(fs.readFileSync(file, 'utf8'));
    const isSound =
      record.version === 1 &&
      typeof record.unit === 'string' &&
      [...record.files, ...(record.orphans ?? [])].every(({ path }) => isInsidePath(path));
    return isSound ? record : undefined;
  } catch {
    return undefined;
  }
}

export const readRecord = (root: string, unit: string) => parseRecord(recordPath(root, unit));

export function* readAllRecords(root: string): Generator<LedgerRecord> {
  const folder = join(root, LEDGER_FOLDER);
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const record = name.endsWith('.json') && parseRecord(join(folder, name));
    if (record) yield record;
  }
}

function digestOfFile(file: string): string {
  const digest = newDigest();
  const chunk = Buffer.allocUnsafe(2 ** 18);
  const descriptor = fs.openSync(file, 'r');
  try {
    for (let length = 1; length > 0; digest.update(chunk.subarray(0, length))) {
      length = fs.readSync(descriptor, chunk);
    }
  } finally {
    fs.closeSync(descriptor);
  }
  return digest.digest('hex');
}

/**
 * The digest of what is on disk at `path`: `undefined` for nothing, and empty for what is no file.
 * A file with the size and time of `written` is taken to be that one, unread.
 */
export function digestOnDisk(
  root: string,
  path: string,
  written?: WrittenFile,
): string | undefined {
  const stats = fs.lstatSync(join(root, path), { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) return '';
  const isSame = written?.size === stats.size && written.modifiedMs === stats.mtimeMs;
  return isSame ? written.digest : digestOfFile(join(root, path));
}

/** Whether each of a record's files is there, as it was written. */
export function isIntact(root: string, { files }: LedgerRecord): boolean {
  try {
    return files.every((file) => digestOnDisk(root, file.path, file) === file.digest);
  } catch {
    return false;
  }
}
