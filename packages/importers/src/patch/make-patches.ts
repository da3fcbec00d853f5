import {
  checkedFiles,
  type Entry,
  groupBy,
  type Level,
  LevelportError,
  listSome,
  parseJson,
  Reporter,
  readJsonText,
} from '@levelport/core';
import { SIDECAR_FILE, SIDECAR_FORMAT } from '@levelport/core/formats/tiled';
import type { Input } from '../search/inputs.js';
import { compareLevels } from './compare.js';
import { reportLeftovers } from './leftovers.js';
import type { Patch } from './patcher.js';
import { PatchError, type PatchedFiles, type PatchOptions } from './results.js';
import { type Candidate, type Finds, Shelf } from './shelf.js';

export interface LevelPatch extends Omit<PatchedFiles, 'diagnostics'> {
  /** The level's game and id. */
  name: string;
  /** The file or folder that holds the original. */
  home: Entry;
}

export interface Patches {
  levels: LevelPatch[];
  report: Reporter;
  filesRead: ReadonlySet<string>;
}

const isExport = ({ source }: Candidate) => ['level-json', SIDECAR_FORMAT].includes(source.format);

function nothingIn({ location, diagnostics }: Finds, message: string, hint: string): never {
  if (diagnostics.some(({ severity }) => severity === 'error')) throw new PatchError(diagnostics);
  throw new LevelportError('no-level', message, { file: location }, hint);
}

function originalOf({ source, entry }: Candidate, finds: Finds): Candidate {
  const originals = finds.levels.filter((level) => !isExport(level));
  const ofGame = originals.filter((level) => level.source.game === source.game);
  const named = ofGame.filter((level) => level.entry.id === entry.id);
  const [found] = named.length > 0 ? named : ofGame.length === 1 ? ofGame : [];
  if (found) return found;
  const held = listSome(originals.map((level) => `${level.entry.id} (${level.source.game})`));
  const message = `This is not the source of ${entry.id} (${source.game}): it holds ${held}.`;
  throw new LevelportError('wrong-original', message, { file: finds.location });
}

async function exportedLevel({ source: { home } }: Candidate): Promise<Level | undefined> {
  const file = home.kind === 'folder' && home.file(SIDECAR_FILE);
  return file ? Object(parseJson(await readJsonText(file), file.location)).level : undefined;
}

async function bytesOf({ files }: Patch): Promise<PatchedFiles['files']> {
  const made: PatchedFiles['files'] = [];
  for await (const { path, contents } of checkedFiles(files)) {
    const chunks: BlobPart[] = [];
    const isWhole = typeof contents === 'string' || ArrayBuffer.isView(contents);
    for await (const chunk of isWhole ? [contents] : contents) chunks.push(chunk as BlobPart);
    made.push({ path, bytes: new Uint8Array(await new Blob(chunks).arrayBuffer()) });
  }
  return made;
}

async function patchOne(forms: Candidate[], originals: Finds, shelf: Shelf, report: Reporter) {
  const found = originalOf(forms[0]!, originals);
  const { game, home } = found.source;
  if (!found.entry.patch) {
    const message = `Edits cannot be written back into the files of ${game}.`;
    throw new LevelportError('unsupported-format', message, { file: home.location });
  }
  const original = await shelf.load(found);
  const patches: LevelPatch[] = [];
  for (const form of forms) {
    const edited = await shelf.load(form);
    const editedFile = form.source.home.location;
    const exported = await exportedLevel(form);
    const changes = compareLevels(original.level, edited.level, editedFile, report);
    const context = { original, edited, exported, changes, editedFile, report };
    const patch = await found.entry.patch(context);
    reportLeftovers(changes, exported);
    patches.push({
      ...patch,
      files: await bytesOf(patch),
      name: `${game} ${found.entry.id}`,
      home,
    });
  }
  return patches.find(({ files }) => files.length > 0) ?? patches[0]!;
}

export async function makePatches(
  original: readonly Input[],
  edited: readonly Input[],
  options: PatchOptions,
): Promise<Patches> {
  const report = new Reporter();
  const shelf = new Shelf(options, report);
  const [originals, exports] = [await shelf.find(original), await shelf.find(edited)];
  if (originals.levels.every(isExport))
    nothingIn(originals, "This holds none of a game's own levels.", 'The original comes first.');
  if (!exports.levels.some(isExport)) {
    const hint = `Give the folder that \`convert\` wrote, with its ${SIDECAR_FILE} or level.json.`;
    nothingIn(exports, 'This holds no export of levelport.', hint);
  }
  const byLevel = groupBy(
    exports.levels.filter(isExport),
    ({ source, entry }) => `${source.game} ${entry.id}`,
  );
  const levels: LevelPatch[] = [];
  for (const forms of byLevel.values())
    levels.push(await patchOne(forms, originals, shelf, report));
  if (report.diagnostics.some(({ severity }) => severity === 'error'))
    throw new PatchError(report.diagnostics);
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
