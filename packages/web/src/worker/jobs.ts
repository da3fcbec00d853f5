// All that a worker does for the page.
import {
  BatchLayout,
  type BuiltIn,
  DEFAULT_FORMATS,
  type Diagnostic,
  type ExportOptions,
  excuseMismatches,
  explainEmptySource,
  exportFiles,
  type FormatName,
  type FoundSource,
  type GalleryLevel,
  gameTitle,
  PatchError,
  type PatchedFiles,
  pagesInBatch,
  patchFiles,
  renderGallery,
  renderThumbnail,
} from 'levelport';
import {
  type GivenFile,
  type Listed,
  type Packed,
  type Reply,
  topNames,
  topOf,
} from '../messages.js';
import { diagnosticOf, forThePage, type Notes } from './notes.js';
import type { OpenSearch } from './open-search.js';
import { pack } from './pack.js';

interface Context {
  search: OpenSearch;
  notes: Notes;
  send(reply: Reply): void;
}

export type Job<Input, Result> = (input: Input, context: Context) => Promise<Result>;

const PREVIEW_SIZE = { width: 480, height: 360 };

const blobOf = (bytes: Uint8Array, type = '') =>
  new Blob([bytes as Uint8Array<ArrayBuffer>], { type });

/** Files that come together are searched as one folder, but are filed as if each were named. */
function filedUnder(
  { name, path }: FoundSource<BuiltIn>,
  id: string,
  tops: readonly string[],
): string {
  if (tops.length < 2) return name;
  const isAllOfThem = !tops.includes(topOf(path));
  return isAllOfThem ? id : name.slice(name.indexOf('/') + 1);
}

async function list(_: undefined, { search, notes, send }: Context) {
  const { sources, diagnostics } = await search.finish((count) => send({ step: `${count} found` }));
  const explained = new Set(diagnostics.map(({ place }) => place.file));
  const empty = sources.filter(({ levels, path }) => levels.length === 0 && !explained.has(path));
  diagnostics.push(...empty.map(explainEmptySource));
  const tops = topNames(search.inputs.files);
  const levels = sources.flatMap((source) =>
    source.levels.map(
      ({ id, title }): Listed => ({
        game: source.game,
        gameTitle: gameTitle(source.game),
        source: { path: source.path, name: filedUnder(source, id, tops) },
        id,
        title,
      }),
    ),
  );
  return { levels, notes: notes.ofAll(diagnostics), preset: DEFAULT_FORMATS };
}

async function preview(level: Listed, { search, notes }: Context) {
  const loaded = await search.load(level);
  const { title, areas } = loaded.level;
  const isBuilt = areas.some((area) => area.kind === 'spatial' && area.meshes.length > 0);
  const look = isBuilt ? ({ view: 'eye', format: 'jpeg' } as const) : {};
  const { bytes, diagnostics } = await renderThumbnail(loaded, {
    size: PREVIEW_SIZE,
    ...look,
  }).catch((error) => ({
    bytes: undefined,
    diagnostics: [{ ...diagnosticOf(error), severity: 'warning' } as const],
  }));
  const picture = bytes && blobOf(bytes);
  return { title, picture, notes: notes.ofAll([...loaded.diagnostics, ...diagnostics]) };
}

async function view({ level, pages }: { level: Listed } & ExportOptions, { search }: Context) {
  const files = new Map<string, Blob>();
  for await (const { path, bytes } of exportFiles(await search.load(level), 'html', { pages }))
    files.set(path, blobOf(bytes, path.endsWith('.js') ? 'text/javascript' : ''));
  return files;
}

async function layOut(levels: Listed[]) {
  const layout = new BatchLayout();
  return levels.map(({ source, id }) => layout.place(source.name, id));
}

interface Conversion {
  level: Listed;
  folder: string;
  /** The folders of its source's chosen levels, by id. */
  siblings: Record<string, string>;
  formats: FormatName[];
}

/** A format that fails leaves no file, and costs no other. */
async function convert({ level, folder, siblings, formats }: Conversion, context: Context) {
  const { search, notes, send } = context;
  const exports: GalleryLevel['exports'] = {};
  const heard: Diagnostic[][] = [];
  const hearOf = (error: unknown) => void heard.push([diagnosticOf(error, level.source.path)]);
  const loaded = await search.load(level).catch(hearOf);
  if (loaded) {
    heard.push(loaded.diagnostics);
    // The gallery names them in this order.
    for (const format of formats.toSorted()) {
      send({ step: `${folder}/${format}` });
      const files = exportFiles(loaded, format, { pages: pagesInBatch(folder, format, siblings) });
      heard.push(files.diagnostics);
      try {
        const packed: Packed[] = [];
        for await (const { path, bytes } of files)
          packed.push(pack(`${folder}/${format}/${path}`, bytes));
        exports[format] = packed.map(({ filename }) => filename);
        send({ packed });
      } catch (error) {
        hearOf(error);
      }
    }
  }
  const hasFiles = Object.keys(exports).length > 0;
  const diagnostics = hasFiles ? excuseMismatches(heard.flat()) : heard.flat();
  const { id, title, game, source } = level;
  const card: GalleryLevel = { id, title, game, source: source.name, exports, diagnostics };
  return { card, hasFiles, notes: notes.ofAll(diagnostics) };
}

async function gallery(levels: GalleryLevel[], { send }: Context) {
  send({ packed: [pack('index.html', new TextEncoder().encode(await renderGallery(levels)))] });
}

async function patch(edited: GivenFile[], { search, notes, send }: Context) {
  const { files: original, assets } = search.inputs;
  const { files, edits, nextSteps, diagnostics } = await patchFiles(original, edited, {
    assets,
  }).catch((error): PatchedFiles => {
    const diagnostics = error instanceof PatchError ? error.diagnostics : [diagnosticOf(error)];
    return { files: [], edits: [], nextSteps: [], diagnostics };
  });
  send({ packed: files.map(({ path, bytes }) => pack(path, bytes)) });
  const paths = files.map(({ path }) => path);
  return {
    paths,
    edits: edits.map(({ text }) => text),
    nextSteps: nextSteps.map(forThePage),
    notes: notes.ofAll(diagnostics),
  };
}

export const JOBS = { list, preview, view, layOut, convert, gallery, patch };
