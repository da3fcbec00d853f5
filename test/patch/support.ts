import { exportFiles } from '@levelport/exporters';
import { findLevels } from '@levelport/importers';
import { patchFiles } from '@levelport/importers/patch';
import { buildFork } from '#test/builders/monkey-shines/fork.js';
import { smallWorld } from '#test/builders/monkey-shines/world.js';
import { asExportOf } from '#test/support/levels.js';

export const byName = (files, folder = '') =>
  Object.fromEntries(files.map(({ name, bytes }) => [folder + name, bytes]));

export const WORLD = { name: 'cave.rsrc', bytes: buildFork(smallWorld()) };

export async function open(input) {
  for await (const found of findLevels(input)) return found.load();
}

/** The files of an export, as inputs. */
export async function exported(loaded, format, folder = format) {
  const files = [];
  for await (const { path, bytes } of exportFiles(loaded, format))
    files.push({ name: `${folder}/${path}`, bytes });
  return files;
}

export const textOf = (files, name) =>
  Buffer.from(files.find((file) => file.name.endsWith(`/${name}`)).bytes).toString();

/** The files with one's text changed. */
export function withText(files, name, change) {
  const text = change(textOf(files, name));
  expect(text).not.toBe(textOf(files, name));
  return files.map((file) =>
    file.name.endsWith(`/${name}`) ? { ...file, bytes: Buffer.from(text) } : file,
  );
}

/** @param edit Is handed the level, and a way to its screens by id. */
export const withLevel = (files, edit) =>
  withText(files, 'level.json', (text) => {
    const level = JSON.parse(text);
    edit(level, (id) => level.areas.find((area) => area.id === `${id}`));
    return JSON.stringify(level);
  });

export function paint({ layers }, column, row, tile) {
  const layer = layers.find(({ kind }) => kind === 'tiles');
  layer.cells[row * 32 + column] = tile ? layer.palette.push(tile) : 0;
}

export const entityOf = ({ entities }, id) => entities.find((entity) => entity.id === id);

export const asInputs = ({ files }) => files.map(({ path, bytes }) => ({ name: path, bytes }));

/** Patches `patched` back to what the first export shows. */
export async function undo(patched, first) {
  const undone = Object.entries(await asExportOf(byName(patched), byName(first)));
  return asInputs(
    await patchFiles(
      patched,
      undone.map(([name, bytes]) => ({ name, bytes })),
    ),
  );
}

/** Vitest compares the items of typed arrays one by one, slowly. */
export const inHex = (inputs) =>
  inputs.map(({ name, bytes }) => [name, Buffer.from(bytes).toString('hex')]);

export const differingBytes = (a, b) => [...a.keys()].filter((at) => a[at] !== b[at]);

/** Every error of a patch that must fail. */
export async function errorsOf(original, edited, options) {
  const error = await patchFiles(original, edited, options).then(
    ({ edits }) => new Error(`It went through, with ${JSON.stringify(edits)}`),
    (failure) => failure,
  );
  if (!error.code) throw error;
  return (error.diagnostics ?? [error]).filter(({ severity = 'error' }) => severity === 'error');
}
