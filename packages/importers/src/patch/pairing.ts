// Which export goes with which of the original's levels.

import {
  attemptAsync,
  type Diagnostic,
  type Entry,
  type Folder,
  groupBy,
  type Level,
  type LevelData,
  LevelportError,
  listSome,
  parseJson,
  Reporter,
  readJsonText,
  type TreeFile,
} from '@levelport/core';
import { SIDECAR_FILE, SIDECAR_FORMAT } from '@levelport/core/formats/tiled';
import { assertLevelShape } from '@levelport/core/validate';
import { compareLevels } from './compare.js';
import { isUntouched } from './ledger.js';
import { kinshipOf } from './origin.js';
import { type Inputs, PatchError } from './results.js';
import type { Candidate, Finds, LoadedExport, Shelf } from './shelf.js';

/** One form of an exported level: its Tiled maps, or its `level.json`. */
export interface Export extends Candidate {
  id: string;
  /** Unknown for a plan of version 1. */
  game?: string;
  load(original: LevelData): Promise<LoadedExport>;
  /** The level as it was exported, which only Tiled maps remember. */
  remembered(): Promise<Level | undefined>;
}

const isExport = ({ format }: Candidate['source']) =>
  ['level-json', SIDECAR_FORMAT].includes(format);
const isError = ({ severity }: Diagnostic) => severity === 'error';

export const folderOf = ({ source: { home } }: Candidate): Folder =>
  home.kind === 'folder' ? home : home.parent;

function once<Args extends unknown[], Value>(make: (...args: Args) => Value) {
  let made: Value | undefined;
  return (...args: Args) => (made ??= make(...args));
}

/** A `level.json` remembers nothing, but the maps that were exported beside it do. */
function sidecarFor(home: Entry): TreeFile | undefined {
  if (home.kind === 'folder') return home.file(SIDECAR_FILE);
  const above = home.parent.name === 'json' ? home.parent.parent : undefined;
  return above?.file(`tiled/${SIDECAR_FILE}`) ?? above?.file(`tmj/${SIDECAR_FILE}`);
}

async function recordIn(sidecar: TreeFile, id: string): Promise<Level | undefined> {
  const { level } = Object(parseJson(await readJsonText(sidecar), sidecar.location));
  assertLevelShape(level, { file: sidecar.location });
  return level.id === id ? level : undefined;
}

async function asExport(found: Candidate, shelf: Shelf): Promise<Export | undefined> {
  const { source, entry } = found;
  const sidecar = sidecarFor(source.home);
  const remembered = once(async () => sidecar && attemptAsync(() => recordIn(sidecar, entry.id)));
  if (isExport(source)) {
    const load = once(() => shelf.loadExport(found));
    return { ...found, id: entry.id, game: source.game, remembered, load };
  }
  const plan = await entry.asPlan?.();
  if (!plan) return undefined;
  const load = (original: LevelData) =>
    shelf.loadExport({
      source: { ...source, game: original.level.source.game },
      entry: { ...entry, load: plan.over(original) },
    });
  return { ...found, id: plan.id, remembered, load };
}

function nothingIn({ location, diagnostics }: Finds, message: string, hint: string): never {
  if (diagnostics.some(isError)) throw new PatchError(diagnostics.filter(isError));
  throw new LevelportError('no-level', message, { file: location }, hint);
}

/** Sources that take no edits are refused in one line, whatever was exported from them. */
export function refuseGame({ game, format, home }: Candidate['source']): never {
  const message = `Edits cannot be written back into the files of ${game} (${format}).`;
  const hint =
    game === 'monkey-shines' ? 'Convert the export with --to monkey-shines-port.' : undefined;
  throw new LevelportError('unsupported-format', message, { file: home.location }, hint);
}

function originalsIn(finds: Finds): Candidate[] {
  const sources = finds.sources.filter((source) => !isExport(source));
  if (sources.length === 0)
    nothingIn(
      finds,
      "This holds none of a game's own levels.",
      'The original comes first, and then its export.',
    );
  const levels = finds.levels.filter(({ source }) => !isExport(source));
  if (!levels.some(({ entry }) => entry.patch)) refuseGame(sources[0]!);
  return levels;
}

async function exportsIn(finds: Finds, shelf: Shelf): Promise<Export[]> {
  // An export that cannot be read may be the one with the edits.
  const damage = finds.diagnostics.filter(
    ({ severity, place }) =>
      severity !== 'info' && /(^|[/\\])level(port)?\.json$/.test(place.file ?? ''),
  );
  if (damage.length > 0) throw new PatchError(damage.map((one) => ({ ...one, severity: 'error' })));
  const exports: Export[] = [];
  const strays: Folder[] = [];
  for (const found of finds.levels) {
    const form = await asExport(found, shelf);
    if (form) exports.push(form);
    else if (found.source.game === 'tiled') strays.push(folderOf(found));
  }
  // Edits to these would be passed over in silence, where a `level.json` lies beside them.
  for (const folder of new Set(strays)) {
    // A plan of the first release may have further maps, of its sites.
    if (exports.some((form) => !form.game && folderOf(form).location === folder.location)) continue;
    if (exports.length > 0 && (await isUntouched(folder))) continue;
    throw new LevelportError(
      'cannot-patch',
      `These maps have no ${SIDECAR_FILE} to say what they stand for. Maps that --merge has joined have none.`,
      { file: folder.location },
      'Make the edits in an export without --merge, and name its folder.',
    );
  }
  if (exports.length > 0) return exports;
  const hint = `Give the folder that \`convert\` wrote, with its ${SIDECAR_FILE} or level.json.`;
  return nothingIn(finds, 'This holds no export of levelport.', hint);
}

/** Of several levels of one name, the one that the export is of, and of those its very file. */
async function likeliest(rivals: Candidate[], form: Export, shelf: Shelf): Promise<Candidate> {
  let [best, most] = [rivals[0]!, -1];
  for (const rival of rivals.length > 1 && form.game ? rivals : []) {
    await using original = await shelf.load(rival);
    const { level } = await form.load(original);
    const changes = compareLevels(original.level, level, '', new Reporter());
    const sameness = (['path', 'format'] as const).filter(
      (name) => original.level.source[name] === level.source[name],
    );
    const score = kinshipOf(changes, await form.remembered()) + sameness.length / 1000;
    if (score > most) [best, most] = [rival, score];
  }
  return best;
}

/** The forms in which each level was exported. */
export async function exportsByOriginal(
  original: Inputs,
  edited: Inputs,
  shelf: Shelf,
  report: Reporter,
): Promise<Map<Candidate, Export[]>> {
  const finds = await shelf.find(original);
  const originals = originalsIn(finds);
  const exports = await exportsIn(await shelf.find(edited), shelf);
  const isOneLevel = new Set(exports.map(({ id }) => id)).size === 1;
  const chosen = new Map<Export, Candidate>();
  for (const form of exports) {
    const ofGame = originals.filter(({ source }) => source.game === (form.game ?? source.game));
    const named = ofGame.filter(({ entry }) => entry.id === form.id);
    // A level is often named after its file, which may have been renamed.
    const rivals = named.length === 0 && isOneLevel && ofGame.length === 1 ? ofGame : named;
    if (rivals.length > 0) chosen.set(form, await likeliest(rivals, form, shelf));
  }
  const strangers = listSome([
    ...new Set(exports.filter((form) => !chosen.has(form)).map(({ id }) => id)),
  ]);
  const place = { file: finds.location };
  if (chosen.size === 0) {
    const held = listSome(originals.map(({ source, entry }) => `${entry.id} (${source.game})`));
    const message = `This is not the source of ${strangers}: it holds ${held}.`;
    throw new LevelportError('wrong-original', message, place);
  }
  if (strangers)
    report.warn(
      'file-skipped',
      `This is not the source of ${strangers}, so any edits there are left.`,
      place,
    );
  return groupBy(chosen.keys(), (form) => chosen.get(form)!);
}
