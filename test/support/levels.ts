import { Blobs, Reporter } from '@levelport/core';
import { FORMATS } from '@levelport/exporters/formats';
import { findSources } from '@levelport/importers';
import { memoryFolder } from '#test/support/memory-folder.js';

/** An input is a path, an entry of a file tree, or files in memory as `{ path: contents }`. */
const asInput = (input) =>
  typeof input === 'string' || input.address ? input : memoryFolder('input', input);

export async function search(input, options = {}) {
  const diagnostics = [];
  const onDiagnostic = (diagnostic) => diagnostics.push(diagnostic);
  const assets = options.assets?.map(asInput);
  const sources = [];
  for await (const source of findSources(asInput(input), { ...options, assets, onDiagnostic })) {
    sources.push(source);
  }
  return { sources, levels: sources.flatMap(({ levels }) => levels), diagnostics };
}

/** Loads the only level of an input, or the one with `options.id`. */
export async function load(input, { id, thorough, ...options } = {}) {
  const { levels, diagnostics } = await search(input, options);
  const wanted = levels.filter((level) => id === undefined || level.id === id);
  if (wanted.length !== 1) {
    throw new Error(`Found ${wanted.length} levels: ${JSON.stringify(diagnostics, null, 2)}`);
  }
  return wanted[0].load({ thorough });
}

export const codesOf = (diagnostics) => diagnostics.map(({ code }) => code);

/** A level made for a test. `build` gets empty blobs and returns the level's parts. */
export function makeLevel(build) {
  const report = new Reporter();
  const blobs = new Blobs(report);
  const level = {
    schemaVersion: 1,
    id: 'made',
    title: 'Made',
    source: { game: 'test', format: 'test', path: 'made' },
    properties: {},
    areas: [],
    tilesets: [],
    materials: [],
    scripts: [],
    attachments: [],
    ...build(blobs),
    images: blobs.images(),
  };
  return { level, blobs, diagnostics: report.diagnostics };
}

/** Runs an exporter in memory. `files` maps each path to a Buffer. */
export async function exportFiles(data, format, options = {}) {
  const report = new Reporter();
  const exporter = await FORMATS[format].load();
  const files = {};
  for await (const { path, contents } of exporter(data, options, report)) {
    const chunks = [];
    if (contents[Symbol.asyncIterator]) for await (const chunk of contents) chunks.push(chunk);
    else chunks.push(Buffer.from(contents));
    files[path] = Buffer.concat(chunks);
  }
  return { files, diagnostics: report.diagnostics };
}

/**
 * An export with the digest of another original. It stands for a new export of that one, in which
 * every edit was undone.
 */
export async function asExportOf(original, files) {
  const digest = `"digest":"${(await load(original)).level.source.digest}"`;
  const stamped = (bytes) =>
    Buffer.from(`${Buffer.from(bytes)}`.replace(/"digest": ?"\w{8}"/, digest));
  return Object.fromEntries(
    Object.entries(files).map(([name, bytes]) => [
      name,
      /level(port)?\.json$/.test(name) ? stamped(bytes) : bytes,
    ]),
  );
}
