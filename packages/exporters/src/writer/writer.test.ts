import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Reporter } from '@levelport/core';
import { flatLevel } from '#test/builders/levels.js';
import { readFiles, tempFolder } from '#test/support/folders.js';
import { exportLevel } from '../export-level.js';
import { sweepStaging, writeExport } from './index.js';
import { recordPath } from './ledger.js';
import { renameWithRetry } from './staging.js';

async function write(root, files, options = {}) {
  const report = new Reporter();
  const list = files[Symbol.asyncIterator]
    ? files
    : Object.entries(files).map(([path, contents]) => ({ path, contents }));
  await writeExport(list, { root, folder: 'a', ...options }, report);
  return report.diagnostics;
}

const textsOf = (root) =>
  Object.fromEntries(
    Object.entries(readFiles(root)).map(([path, bytes]) => [path, bytes.toString()]),
  );

async function written(files) {
  const root = tempFolder();
  await write(root, files);
  return root;
}

const systemError = (code) => Object.assign(new Error(code), { code, syscall: 'write' });

test('its own files are replaced, and those no longer made are removed with their folders', async () => {
  const root = await written({ map: '1', 'old/tiles': '1' });
  await write(root, { map: '2' });
  expect(textsOf(root)).toEqual({ 'a/map': '2' });
  expect(readdirSync(join(root, 'a'))).toEqual(['map']);
});

test('an edited file holds back the whole export, until it is forced', async () => {
  const root = await written({ map: '1', tiles: '1' });
  writeFileSync(join(root, 'a/map'), 'mine');
  for (const _ of ['first', 'again']) {
    await expect(write(root, { map: '2', tiles: '2' })).rejects.toMatchObject({
      code: 'would-overwrite',
      place: { file: join(root, 'a/map') },
    });
    expect(textsOf(root)).toEqual({ 'a/map': 'mine', 'a/tiles': '1' });
  }
  await write(root, { map: '2', tiles: '2' }, { force: true });
  expect(textsOf(root)).toEqual({ 'a/map': '2', 'a/tiles': '2' });
});

test('an edit costs only a warning where there is nothing new for that file', async () => {
  const root = await written({ map: '1', other: '1' });
  writeFileSync(join(root, 'a/map'), '9');
  expect(await write(root, { map: '1', other: '2' })).toMatchObject([{ code: 'edited-file-kept' }]);
  expect(textsOf(root)).toEqual({ 'a/map': '9', 'a/other': '2' });
});

test('an edited file that is no longer made keeps the files it needs, and stays even when forced', async () => {
  const root = await written({ map: '1', tiles: '1' });
  writeFileSync(join(root, 'a/map'), 'mine');
  await expect(write(root, { merged: '2' })).rejects.toMatchObject({ code: 'would-overwrite' });
  expect(textsOf(root)).toMatchObject({ 'a/map': 'mine', 'a/tiles': '1' });
  expect(await write(root, { merged: '2' }, { force: true })).toMatchObject([
    { code: 'edited-file-kept' },
  ]);
  expect(textsOf(root)).toEqual({ 'a/map': 'mine', 'a/merged': '2' });
  expect(await write(root, { merged: '3' })).toEqual([]);
  expect(await write(root, { map: '1', tiles: '1' })).toMatchObject([{ code: 'edited-file-kept' }]);
  expect(textsOf(root)).toEqual({ 'a/map': 'mine', 'a/tiles': '1' });
});

test('a file that is saved while the export is being made is not replaced', async () => {
  const root = await written({ map: '1' });
  async function* slowly() {
    yield { path: 'map', contents: '2' };
    writeFileSync(join(root, 'a/map'), 'mine');
  }
  await expect(write(root, slowly())).rejects.toMatchObject({ code: 'would-overwrite' });
  expect(textsOf(root)).toEqual({ 'a/map': 'mine' });
});

test.each(['1', '2'])('a name that changes only in case loses no file (now %j)', async (text) => {
  const root = await written({ 'art/tiles': '1', 'art/other': '1' });
  // The link stands for a disk on which letter case does not count.
  if (!existsSync(join(root, 'a/ART'))) symlinkSync('art', join(root, 'a/ART'));
  await write(root, { 'ART/tiles': text, 'art/other': '1' });
  expect(readFileSync(join(root, 'a/art/tiles'), 'utf8')).toBe(text);
});

test("exporters without a name do not remove each other's files", async () => {
  const root = tempFolder();
  const writing = (path) =>
    async function* () {
      yield { path, contents: '1' };
    };
  for (const path of ['first', 'second']) await exportLevel(flatLevel(), writing(path), root);
  expect(textsOf(root)).toEqual({ first: '1', second: '1' });
});

test("a stranger's file is kept, and one that already is the output is adopted", async () => {
  const root = tempFolder({ 'a/map': 'theirs' });
  await expect(write(root, { map: '1', added: '1' })).rejects.toMatchObject({
    code: 'would-overwrite',
  });
  expect(textsOf(root)).toEqual({ 'a/map': 'theirs', 'a/added': '1' });
  await write(root, { map: 'theirs' });
  await write(root, { map: '2' });
  expect(textsOf(root)).toEqual({ 'a/map': '2' });
});

test('an input is not replaced, even when forced', async () => {
  const root = tempFolder({ 'a/map': 'input' });
  await expect(write(root, { map: '1' }, { force: true, isInput: () => true })).rejects.toThrow(
    'input',
  );
  expect(textsOf(root)).toEqual({ 'a/map': 'input' });
});

test('a link in the output is replaced, never written through', async () => {
  const outside = tempFolder({ precious: 'kept' });
  const root = tempFolder();
  mkdirSync(join(root, 'a'));
  symlinkSync(join(outside, 'precious'), join(root, 'a/map'));
  await write(root, { map: '1' }, { force: true });
  expect([textsOf(outside), textsOf(root)]).toEqual([{ precious: 'kept' }, { 'a/map': '1' }]);
});

test('no name leads out of the folder', async () => {
  const outer = tempFolder();
  await write(join(outer, 'out'), { '../../x': '1', 'C:\\y': '1', '/z': '1', 'con.txt': '1' });
  expect(Object.keys(textsOf(outer))).toEqual([
    'out/a/C_/y',
    'out/a/_/_/x',
    'out/a/con_.txt',
    'out/a/z',
  ]);
});

test('a tampered ledger cannot have files outside removed', async () => {
  const outer = tempFolder({ precious: '1' });
  const root = join(outer, 'out');
  await write(root, { map: '1' });
  const digest = '356a192b7913b04c54574d18c28d46e6395428ab';
  writeFileSync(
    recordPath(root, 'a'),
    JSON.stringify({ version: 1, unit: 'a', files: [{ path: '../precious', digest }] }),
  );
  await write(root, { map: '1' });
  expect(textsOf(outer).precious).toBe('1');
});

test('a full disk gives one located error, and leaves the earlier output whole', async () => {
  const root = await written({ first: '1', second: '1' });
  async function* fillingUp() {
    yield Buffer.from('half');
    throw systemError('ENOSPC');
  }
  await expect(write(root, { first: '2', second: fillingUp() })).rejects.toMatchObject({
    code: 'disk-full',
    message: 'Cannot write it: the disk is full.',
    place: { file: join(root, 'a/second') },
  });
  expect(textsOf(root)).toEqual({ 'a/first': '1', 'a/second': '1' });
  expect(readdirSync(join(root, '.levelport/staging'))).toEqual([]);
});

(process.platform === 'linux' ? test : test.skip)(
  'a folder that cannot be made is an error, not a hang',
  () =>
    expect(write('/proc/levelport', { map: '1' })).rejects.toMatchObject({ code: 'write-failed' }),
);

test("a dead run's half-written files are swept up, and a live one's are left", () => {
  const root = tempFolder({
    '.levelport/staging/99999999-0-0': '',
    [`.levelport/staging/${process.ppid}-0-0`]: '',
  });
  sweepStaging(root);
  expect(readdirSync(join(root, '.levelport/staging'))).toEqual([`${process.ppid}-0-0`]);
});

test('a rename is tried again while the file is locked, and not for other faults', async () => {
  const failing =
    (...codes) =>
    () => {
      if (codes.length > 0) throw systemError(codes.shift());
    };
  await expect(renameWithRetry('a', 'b', failing('EBUSY', 'EPERM'))).resolves.toBeUndefined();
  await expect(renameWithRetry('a', 'b', failing('ENOENT'))).rejects.toThrow('ENOENT');
});
