import {
  checkedFiles,
  type Diagnostic,
  type Entry,
  fileKey,
  isSame,
  isSameBytes,
  type Level,
  LevelportError,
  Reporter,
} from '@levelport/core';
import type { LoadedLevel } from '../search/load-level.js';
import { reportEditedArt } from './art.js';
import { compareLevels } from './compare.js';
import { isUntouched } from './ledger.js';
import { reportLeftovers } from './leftovers.js';
import { kinshipOf, refuseOriginal, refuseRemapped } from './origin.js';
import { type Export, exportsByOriginal, folderOf, refuseGame } from './pairing.js';
import type { Patch } from './patcher.js';
import { type Inputs, PatchError, type PatchedFiles, type PatchOptions } from './results.js';
import { type Candidate, Shelf } from './shelf.js';
import { reportUndone } from './undone.js';

type Made = Omit<PatchedFiles, 'diagnostics'>;

export interface LevelPatch extends Made {
  /** The level's game and id. */
  name: string;
  /** The file or folder that holds the original. */
  home: Entry;
  /** The original's `source.digest`. */
  digest?: string;
}

export interface Patches {
  levels: LevelPatch[];
  report: Reporter;
  filesRead: ReadonlySet<string>;
}

/** What reading an export has left out would look like a deletion, or like no edit at all. */
function isLoss({ code, place }: Diagnostic): boolean {
  if (['not-imported', 'edit-lost'].includes(code)) return true;
  const isOfTiled = /\.(tm[xj]|ts[xj]|world)$/i.test(place.file ?? '');
  return isOfTiled && !['tolerant-reading', 'missing-art'].includes(code);
}

function passOnWarnings(original: LoadedLevel, edited: LoadedLevel, report: Reporter): void {
  const known = new Set(original.diagnostics.map(({ message }) => message));
  for (const each of edited.diagnostics) {
    if (each.severity === 'info' || known.has(each.message)) continue;
    if (isLoss(each)) report.add({ ...each, severity: 'error', code: 'cannot-patch' });
    else if (!['stale-totals', 'missing-art'].includes(each.code)) report.add(each);
  }
}

/** Other assets give other images, and an earlier release gave fewer fields. */
function isMadeAlike(original: Level, edited: Level): boolean {
  const fieldsIn = (level: Level) => {
    const parts = [level, ...level.areas, ...level.materials];
    const rules = level.areas.flatMap((area) => Object.keys(area.player ?? {}));
    return [...new Set([...parts.flatMap((part) => Object.keys(part)), ...rules])];
  };
  const has = new Set(fieldsIn(edited));
  return (
    fieldsIn(original).every((field) => has.has(field) || field === 'original') &&
    isSame(original.images, edited.images)
  );
}

async function bytesOf({ files }: Patch): Promise<Made['files']> {
  const made: Made['files'] = [];
  for await (const { path, contents } of checkedFiles(files)) {
    const chunks: BlobPart[] = [];
    const isWhole = typeof contents === 'string' || ArrayBuffer.isView(contents);
    for await (const chunk of isWhole ? [contents] : contents) chunks.push(chunk as BlobPart);
    made.push({ path, bytes: new Uint8Array(await new Blob(chunks).arrayBuffer()) });
  }
  return made;
}

async function patchForm(
  found: Candidate,
  original: LoadedLevel,
  form: Export,
  shelf: Shelf,
  report: Reporter,
): Promise<Made> {
  await using edited = await form.load(original);
  const editedFile = form.source.home.location;
  const exported = await form.remembered();
  refuseRemapped(edited.level, editedFile);
  const changes = compareLevels(original.level, edited.level, editedFile, report);
  const refuse = () => refuseOriginal(edited.level.id, found.source.home.location);
  if (kinshipOf(changes, exported) < 0.5) refuse();
  passOnWarnings(original, edited, report);

  const assets = await shelf.assets;
  const { stated } = edited;
  const context = { original, edited, stated, exported, changes, editedFile, assets, report };
  const patch = await found.entry.patch!(context);
  const { digest, format, path } = edited.level.source;
  if (!digest && patch.files.length > 0 && (await isUntouched(folderOf(form)))) refuse();
  // Assets may also give tables, which leave no such mark. Where it can, the export's record decides.
  const mayDiffer =
    assets.length > 0 || original.diagnostics.some(({ code }) => code === 'missing-file');
  const isLikeOriginal = isMadeAlike(original.level, exported ?? edited.level);
  // A level is often named after its file.
  if (format !== original.level.source.format || path !== original.level.source.path)
    changes.level.take('title');
  reportLeftovers(changes, {
    exported,
    isLikeOriginal: isLikeOriginal && !(exported && mayDiffer),
  });
  reportUndone(context, isLikeOriginal);
  await reportEditedArt(context, folderOf(form), isLikeOriginal);
  return { ...patch, files: await bytesOf(patch) };
}

const isSameFiles = ({ files: ours }: Made, { files: theirs }: Made) =>
  ours.length === theirs.length &&
  ours.every(
    ({ path, bytes }, at) => path === theirs[at]!.path && isSameBytes(bytes, theirs[at]!.bytes),
  );

/** `convert` writes Tiled maps and a `level.json` side by side. The one that was edited counts. */
async function patchOne(
  found: Candidate,
  forms: Export[],
  shelf: Shelf,
  report: Reporter,
): Promise<LevelPatch> {
  const { source, entry } = found;
  if (!entry.patch) refuseGame(source);
  await using original = await shelf.load(found);
  let chosen: [Made, Export] | undefined;
  for (const form of forms) {
    const made = await patchForm(found, original, form, shelf, report);
    if (!chosen?.[0].files.length) chosen = [made, form];
    else if (made.files.length > 0 && !isSameFiles(made, chosen[0])) {
      const message = `This and ${chosen[1].source.home.location} both differ from the original, each in its own way.`;
      throw new LevelportError(
        'cannot-patch',
        message,
        { file: form.source.home.location },
        'Name the one that is meant.',
      );
    }
  }
  const { digest } = original.level.source;
  return { ...chosen![0], name: `${source.game} ${entry.id}`, home: source.home, digest };
}

function refuseClashes(levels: readonly LevelPatch[]): void {
  const makers = new Map<string, Entry>();
  for (const { files, home } of levels) {
    for (const { path } of files) {
      const rival = makers.get(fileKey(path));
      makers.set(fileKey(path), home);
      if (!rival) continue;
      const message = `The patches of this and of ${rival.location} both have a file ${path}.`;
      throw new LevelportError(
        'cannot-patch',
        message,
        { file: home.location },
        'Patch one level at a time.',
      );
    }
  }
}

export async function makePatches(
  original: Inputs,
  edited: Inputs,
  options: PatchOptions,
): Promise<Patches> {
  const report = new Reporter();
  const shelf = new Shelf(options, report);
  const pairs = await exportsByOriginal(original, edited, shelf, report);
  const levels: LevelPatch[] = [];
  for (const [found, forms] of pairs) levels.push(await patchOne(found, forms, shelf, report));
  if (report.diagnostics.some(({ severity }) => severity === 'error'))
    throw new PatchError(report.diagnostics);
  refuseClashes(levels);
  return { levels, report, filesRead: shelf.filesRead };
}

export function joinPatches({ levels, report }: Patches): PatchedFiles {
  const changed = levels.filter(({ files }) => files.length > 0);
  return {
    files: changed.flatMap(({ files }) => files),
    edits: changed.flatMap(({ edits }) => edits),
    nextSteps: [...new Set(changed.flatMap(({ nextSteps }) => nextSteps))],
    diagnostics: report.diagnostics,
  };
}
