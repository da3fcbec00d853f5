import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  describeFileError,
  type Json,
  LevelportError,
  listSome,
  type OutputFile,
  type Reporter,
  safePath,
} from '@levelport/core';
import {
  digestOnDisk,
  type LedgerRecord,
  readRecord,
  recordPath,
  type WrittenFile,
} from './ledger.js';
import { type StagedFile, Staging } from './staging.js';

export interface Destination {
  /** The output folder, which holds the ledger. */
  root: string;
  /** Where in it the files go. Empty for the output folder itself. */
  folder: string;
  /** The export's name in the ledger. The default is `folder`. */
  unit?: string;
  /** Replace files that somebody else wrote or changed. */
  force?: boolean;
  /** Whether a file, by its absolute path, was read to make this export. */
  isInput?(file: string): boolean;
  /** Asked once all files are made, for an account to keep in the ledger. */
  note?(): Json;
}

/** `edited` has changes that levelport has nothing to add to; `contested` would lose somebody's work. */
type Standing = 'absent' | 'current' | 'outdated' | 'edited' | 'contested';

interface Planned {
  path: string;
  staged: StagedFile;
  standing: Standing;
  earlier?: WrittenFile;
}

const isOurs = (digest: string | undefined, earlier?: WrittenFile) =>
  digest !== undefined && (digest === earlier?.digest || digest === earlier?.replaces);

function standingOf(
  to: Destination,
  path: string,
  staged: StagedFile,
  earlier?: WrittenFile,
): Standing {
  const found = digestOnDisk(to.root, path, earlier);
  if (found === undefined) return 'absent';
  if (found === staged.digest) return 'current';
  if (to.isInput?.(resolve(to.root, path))) {
    const place = { file: join(to.root, path) };
    const hint = 'Choose another output folder with -o.';
    throw new LevelportError(
      'would-overwrite',
      'The output would replace this input.',
      place,
      hint,
    );
  }
  if (to.force || isOurs(found, earlier)) return 'outdated';
  return earlier?.digest === staged.digest ? 'edited' : 'contested';
}

function removeUnlessChanged(root: string, file: WrittenFile): void {
  if (!isOurs(digestOnDisk(root, file.path, file), file)) return;
  fs.rmSync(join(root, file.path));
  for (let folder = dirname(file.path); folder !== '.'; folder = dirname(folder)) {
    if (fs.readdirSync(join(root, folder)).length > 0) return;
    fs.rmdirSync(join(root, folder));
  }
}

function entryOf({ path, staged, standing, earlier }: Planned): WrittenFile {
  const { digest, size, modifiedMs } = staged;
  if (earlier?.digest === digest && standing === 'current') return earlier;
  return { path, digest, size, modifiedMs, replaces: earlier?.digest };
}

/**
 * Writes one export, all of it or none, and returns its files' paths from the output folder.
 * If that would cost somebody's work, nothing that exists is touched: an edited map still needs
 * the tilesets that it was made with.
 */
export async function writeExport(
  files: AsyncIterable<OutputFile> | Iterable<OutputFile>,
  to: Destination,
  report: Reporter,
): Promise<string[]> {
  const { root, folder, unit = folder } = to;
  const former = new Map(readRecord(root, unit)?.files.map((file) => [file.path, file]));
  const planned = new Map<string, Planned>();
  let staging: Staging | undefined;
  let atWork = root;
  try {
    staging = new Staging(root);
    for await (const file of files) {
      const path = safePath(`${folder}/${file.path}`);
      if (planned.has(path.toLowerCase())) throw new Error(`Two files are named "${path}".`);
      atWork = join(root, path);
      const staged = await staging.add(file.contents);
      const earlier = former.get(path);
      former.delete(path);
      planned.set(path.toLowerCase(), {
        path,
        staged,
        earlier,
        standing: standingOf(to, path, staged, earlier),
      });
    }
    const all = [...planned.values()];
    const having = (...wanted: Standing[]) =>
      all.filter(({ standing }) => wanted.includes(standing));
    const contested = having('contested');
    const held = contested.length > 0 ? having('outdated', 'contested') : [];
    const changed = contested.length > 0 ? having('absent') : having('absent', 'outdated');
    for (const parent of new Set(changed.map(({ path }) => dirname(join(root, path))))) {
      atWork = parent;
      fs.mkdirSync(parent, { recursive: true });
    }
    const record: LedgerRecord = {
      version: 1,
      unit,
      files: all.flatMap((file) => (held.includes(file) ? (file.earlier ?? []) : entryOf(file))),
    };
    if (held.length > 0) record.files.push(...former.values());
    else record.note = to.note?.();

    // The record goes first, so that whatever a killed run leaves is known to be ours.
    const stagedRecord = await staging.add(JSON.stringify(record));
    const dropped = held.length > 0 ? [] : [...former.values()];
    for (const file of dropped)
      if (!to.isInput?.(resolve(root, file.path))) removeUnlessChanged(root, file);
    await staging.publish(stagedRecord, recordPath(root, unit));
    for (const { path, staged } of changed) {
      atWork = join(root, path);
      if (dropped.length > 0) fs.mkdirSync(dirname(atWork), { recursive: true });
      await staging.publish(staged, atWork);
    }
    reportKept(root, contested, having('edited'), report);
    return all.map(({ path }) => path);
  } catch (error) {
    throw describeFileError(error, 'write', atWork);
  } finally {
    staging?.discard();
  }
}

function reportKept(root: string, contested: Planned[], edited: Planned[], report: Reporter): void {
  const hint = 'Use --force to replace such files, or -o to write somewhere else.';
  for (const { path } of edited) {
    const message = 'This file was changed after levelport wrote it, and is kept as it is.';
    report.warn('edited-file-kept', message, { file: join(root, path) }, hint);
  }
  const [first, ...others] = contested.map(({ path }) => join(root, path));
  if (first === undefined) return;
  const also = others.length > 0 ? ` The same goes for ${listSome(others)}.` : '';
  const message = `This file was changed by hand or is not levelport's, so the export is not replaced.${also}`;
  throw new LevelportError('would-overwrite', message, { file: first }, hint);
}
