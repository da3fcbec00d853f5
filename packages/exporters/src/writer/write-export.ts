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
import {
  isInsidePath,
  type LedgerRecord,
  readRecord,
  recordPath,
  type WrittenFile,
} from './ledger.js';
import { makeFolder, type StagedFile, Staging } from './staging.js';
import { judgeLeftovers, judgeTarget, type Permissions, type Standing } from './standing.js';

const FORCE_HINT = 'Use --force to replace such files, or -o to write somewhere else.';

interface Destination extends Permissions {
  /** Where in the output folder the files go. Empty for that folder itself. */
  folder: string;
  /** The export's name in the ledger. The default is `folder`. */
  unit?: string;
  /** Other exports go by the same name, so what this one does not make is not its to remove. */
  sharesUnit?: boolean;
  /** Asked once all files are made, for an account to keep in the ledger. */
  note?(): Json;
}

interface Made {
  path: string;
  staged: StagedFile;
}

interface Judged extends Made {
  standing: Standing;
  earlier?: WrittenFile;
  replaces?: string;
}

/** What an export does to the output folder. Paths are from that folder. */
interface Changes {
  written: Made[];
  removed: string[];
  /** Somebody's work, which stays while the export goes ahead. */
  kept: string[];
  /** Somebody's work, which holds the export back. */
  contested: string[];
  recorded: WrittenFile[];
}

function entryOf({ path, staged, standing, earlier, replaces }: Judged): WrittenFile {
  const { digest, size, modifiedMs } = staged;
  if (earlier?.digest === digest && standing === 'current') return earlier;
  return { path, digest, size, modifiedMs, replaces };
}

function planChanges(
  made: readonly Made[],
  former: readonly WrittenFile[],
  to: Destination,
): Changes {
  const formerByName = new Map(former.map((file) => [file.path.toLowerCase(), file]));
  const judged = made.map((file): Judged => {
    const earlier = formerByName.get(file.path.toLowerCase());
    const verdict = judgeTarget(to, file.path, file.staged.digest, earlier);
    // Where letter case does not count, removing the file by its former name removes this one.
    const isRenamed = earlier && earlier.path !== file.path && verdict.standing === 'current';
    return { ...file, earlier, ...verdict, ...(isRenamed && { standing: 'outdated' }) };
  });
  const having = (...wanted: Standing[]) =>
    judged.filter(({ standing }) => wanted.includes(standing));
  const pathsOf = (...lists: { path: string }[][]) => lists.flat().map(({ path }) => path);

  const paths = new Set(pathsOf(judged));
  const unmade = former.filter(({ path }) => !paths.has(path));
  const leftovers = judgeLeftovers(to, to.sharesUnit ? [] : unmade);
  const contested = pathsOf(having('contested'), to.force ? [] : leftovers.edited);
  if (contested.length > 0) {
    const held = having('outdated', 'contested').flatMap(({ earlier }) => earlier ?? []);
    const recorded = [...having('absent', 'current', 'edited').map(entryOf), ...held, ...unmade];
    return {
      written: having('absent'),
      removed: [],
      kept: pathsOf(having('edited')),
      contested,
      recorded,
    };
  }
  return {
    written: having('absent', 'outdated'),
    removed: pathsOf(leftovers.untouched),
    kept: pathsOf(having('edited'), leftovers.edited),
    contested,
    recorded: [...judged.map(entryOf), ...(to.sharesUnit ? unmade : [])],
  };
}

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
      if (!isInsidePath(path)) throw new Error(`"${path}" leads out of the output folder.`);
      if (byName.has(path.toLowerCase())) throw new Error(`Two files are named "${path}".`);
      atWork = join(root, path);
      byName.set(path.toLowerCase(), { path, staged: await staging.add(file.contents) });
    }

    // The disk is judged only now, since a file may have been saved while the export was made.
    atWork = join(root, folder);
    const made = [...byName.values()];
    const changes = planChanges(made, readRecord(root, unit)?.files ?? [], to);
    const note = changes.contested.length > 0 ? undefined : to.note?.();
    const record: LedgerRecord = { version: 1, unit, files: changes.recorded, note };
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
