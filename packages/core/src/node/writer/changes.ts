// One rule: levelport replaces or removes only what it wrote itself, from the same source, that is
// unchanged, and that nobody's work needs. `force` lets it replace any file but an input.
import { existsSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { LevelportError } from '../../diagnostics.js';
import { fileKey } from '../../files/names.js';
import type { Address } from '../../files/tree.js';
import type { LedgerRecord, WrittenFile } from '../../ledger.js';
import { listSome } from '../../wording.js';
import type { Inputs } from './inputs.js';
import { digestOnDisk, namesOfSource, readAllRecords, readRecord } from './ledger.js';
import {
  documentsBeside,
  documentsIn,
  isDocument,
  isInstanced,
  LooseMaps,
  neededBy,
} from './needs.js';
import type { StagedFile } from './staging.js';

export const FORCE_HINT = 'Use --force to replace such files, or -o to write somewhere else.';

export interface Destination {
  /** The output folder, which holds the ledger. */
  root: string;
  /** The export's name in the ledger. */
  unit: string;
  /** Where in `root` its files lie, and work made from them. Absent for a lone picture or page. */
  folder?: string;
  source?: Address;
  /** Makes a copy of the source, wherever it lies, the same source. */
  sourceDigest?: string;
  force?: boolean;
  /** Other exports go by the same name, so what this one does not make is not its to remove. */
  sharesUnit?: boolean;
  inputs?: Pick<Inputs, 'has'>;
  /** For the exports of a run to share. */
  looseMaps?: LooseMaps;
}

/** What an export does to the output folder. Paths are from that folder. */
export interface Changes {
  written: StagedFile[];
  removed: string[];
  /** Edited files, which stay while the export goes ahead. */
  kept: string[];
  record: LedgerRecord;
}

const isUntouched = (file: WrittenFile | undefined, found: string | undefined) =>
  found !== undefined && (found === file?.digest || found === file?.replaces);

const pathsOf = (files: readonly { path: string }[]) => files.map(({ path }) => path);

function refusal(root: string, paths: readonly string[], fault: string, hint = FORCE_HINT) {
  const [file, ...others] = paths.map((path) => join(root, path));
  const also = others.length > 0 ? ` The same goes for ${listSome(others)}.` : '';
  return new LevelportError('would-overwrite', fault + also, { file }, hint);
}

const isFrom = ({ source = [''] }: LedgerRecord, names: readonly string[]) =>
  source.some((name) => names.includes(name));

/** A program may load an export, change the level, and write it back. */
function isOwnSource({ files }: LedgerRecord, [, fromRoot]: readonly string[]): boolean {
  return fromRoot === '' || files.some(({ path }) => normalize(path) === fromRoot);
}

/** What this export wrote before. Another source's files pass to it only if they are the very same. */
function formerFiles(
  made: readonly StagedFile[],
  record: LedgerRecord | undefined,
  to: Destination,
  source: string[],
) {
  if (!record || to.force || isFrom(record, source)) return record?.files ?? [];
  if (to.sharesUnit) return [];
  const listing = (files: readonly WrittenFile[]) =>
    files.map(({ path, digest }) => path + digest).join();
  if (listing(record.files) === listing(made)) return record.files;
  const standing = record.files.find(({ path }) => existsSync(join(to.root, path)));
  if (!standing) return [];
  const fault = `This holds the output of ${record.source?.[0] || 'another source'}, not of this one.`;
  // A patch has no folder of its own, and one run takes only one version of a level.
  if (to.sourceDigest) throw refusal(to.root, [standing.path], fault);
  const hint = 'Give both in one run to keep both, choose another folder with -o, or use --force.';
  throw refusal(to.root, [to.folder ?? to.unit], fault, hint);
}

/** The documents in and around the export's folder that are not as levelport wrote them for this source. */
function worksIn(to: Destination, former: readonly WrittenFile[], source: string[]) {
  const { root, folder, looseMaps = new LooseMaps(root) } = to;
  const notAmong = (paths: string[], files: readonly WrittenFile[]) => {
    const byKey = new Map(files.map((file) => [fileKey(file.path), file]));
    return paths.filter((path) => {
      const file = byKey.get(fileKey(path));
      return !file || !isUntouched(file, digestOnDisk(join(root, path)));
    });
  };
  if (folder === undefined) return [];
  const around =
    folder === '' ? [] : [...documentsBeside(root, folder), ...looseMaps.leadingInto(folder)];
  const works = notAmong([...documentsIn(root, folder), ...around], former);
  // Only an export that lies in the output folder itself can have neighbours in its folder.
  if (works.length === 0 || folder !== '') return works;
  const neighbours = readAllRecords(root).filter((record) => isFrom(record, source));
  return notAmong(
    works,
    neighbours.flatMap(({ files }) => files),
  );
}

/** One path, as the new export, the ledger and the disk each have it. */
interface Slot {
  path: string;
  made?: StagedFile;
  former?: WrittenFile;
  /** The digest of what is there. */
  found?: string;
}

function slotsOf(
  made: readonly StagedFile[],
  former: readonly WrittenFile[],
  root: string,
): Slot[] {
  const formerByKey = new Map(former.map((file) => [fileKey(file.path), file]));
  const madePaths = new Set(pathsOf(made));
  const slots: Slot[] = [
    ...made.map((file) => ({
      path: file.path,
      made: file,
      former: formerByKey.get(fileKey(file.path)),
    })),
    ...former
      .filter(({ path }) => !madePaths.has(path))
      .map((file) => ({ path: file.path, former: file })),
  ];
  return slots
    .map((slot) => ({ ...slot, found: digestOnDisk(join(root, slot.path)) }))
    .filter((slot) => slot.made || slot.found !== undefined);
}

/** What the export wants of a path. It wants nothing of an edit where it has nothing new. */
function wishFor({ path, made, former, found }: Slot, { force, sharesUnit }: Destination) {
  const isOurs = isUntouched(former, found);
  if (!made) return sharesUnit || (former?.spare && !isOurs) ? 'none' : isOurs ? 'remove' : 'keep';
  if (found === undefined) return 'add';
  // Where letter case does not count, removing the file by its former name removes this one.
  if (found === made.digest) return (former?.path ?? path) === path ? 'none' : 'add';
  if (isOurs) return 'update';
  return former?.digest === made.digest && !force ? 'keep' : 'overwrite';
}

function entryOf({ path, made, former, found }: Slot): WrittenFile {
  if (!made) return { ...former!, spare: true };
  const { digest, size, modifiedMs } =
    found === made.digest && found === former?.digest ? former : made;
  return {
    path,
    digest,
    size,
    modifiedMs,
    replaces: isUntouched(former, found) ? found : undefined,
  };
}

/** Works out what an export changes, from the disk and its former record, or refuses it whole. */
export function planChanges(made: readonly StagedFile[], to: Destination): Changes {
  const { root, unit, force } = to;
  const record = readRecord(root, unit);
  const names = namesOfSource(root, to.source ?? []).concat(to.sourceDigest ?? []);
  const isWrittenBack = record && to.folder === '' && isOwnSource(record, names);
  const source = isWrittenBack ? (record.source ?? ['']) : names;
  const former = formerFiles(made, record, to, source);
  const slots = slotsOf(made, former, root);
  const wished = (...wishes: ReturnType<typeof wishFor>[]) =>
    slots.filter((slot) => wishes.includes(wishFor(slot, to)));
  const isInput = ({ path, former }: Slot) =>
    !(isWrittenBack && former) && to.inputs?.has(join(root, path));

  const replaced = wished('update', 'overwrite');
  if (replaced.some(isInput)) {
    const fault = 'The output would replace this input.';
    throw refusal(root, pathsOf(replaced.filter(isInput)), fault, 'Choose another folder with -o.');
  }
  // An edited map that is no longer made would lie among the new ones, and be no part of them.
  const orphans = wished('keep').filter((slot) => !slot.made && isDocument(slot.path));
  const contested = pathsOf([...wished('overwrite'), ...orphans]);
  if (contested.length > 0 && !force) {
    const fault = "This was changed by hand or is not levelport's, so the export is not replaced.";
    throw refusal(root, contested, fault);
  }
  const works = wished('update', 'remove').length > 0 ? worksIn(to, former, source) : [];
  const needed = neededBy(root, works, pathsOf(former));
  const relied = neededBy(
    root,
    works,
    pathsOf(former).filter((path) => !isInstanced(path)),
  );
  const support = pathsOf(replaced).find((path) => relied.has(path));
  if (support !== undefined && !force) {
    const fault = `This is your work and needs ${support} as it is, so the export is not replaced.`;
    throw refusal(root, [relied.get(support)!], fault);
  }

  const removed = new Set(
    wished('remove').filter((slot) => !needed.has(slot.path) && !isInput(slot)),
  );
  const files = slots.filter((slot) => !removed.has(slot)).map(entryOf);
  return {
    written: wished('add', 'update', 'overwrite').map((slot) => slot.made!),
    removed: pathsOf([...removed]),
    kept: pathsOf(wished('keep')),
    record: { version: 1, unit, source, files },
  };
}
