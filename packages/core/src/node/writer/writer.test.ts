import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Reporter } from '@levelport/core';
import { readFiles, tempFolder, writeFiles } from '#test/support/folders.js';
import { sweepStaging, writeExport } from '../index.js';
import { recordPath } from './ledger.js';
import { renameWithRetry } from './staging.js';

async function write(root, files, options = {}) {
  const report = new Reporter();
  const list = files[Symbol.asyncIterator]
    ? files
    : Object.entries(files).map(([path, contents]) => ({ path, contents }));
  await writeExport(list, { root, folder: 'a', unit: 'a', ...options }, report);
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

const EXPORT = { 'one.tmx': 'uses set.tsx', 'set.tsx': 'uses art/set.png', 'art/set.png': '1' };

test('an edited map that is no longer made holds the export back, and keeps its art when forced', async () => {
  const root = await written({ ...EXPORT, 'two.tmx': '' });
  writeFileSync(join(root, 'a/one.tmx'), 'my set.tsx');
  await expect(write(root, { merged: '2' })).rejects.toMatchObject({ code: 'would-overwrite' });
  expect(await write(root, { merged: '2' }, { force: true })).toMatchObject([
    { code: 'edited-file-kept' },
  ]);
  expect(await write(root, { merged: '3' })).toEqual([]);
  expect(Object.keys(textsOf(root))).toEqual([
    'a/art/set.png',
    'a/merged',
    'a/one.tmx',
    'a/set.tsx',
  ]);
  expect(await write(root, EXPORT)).toMatchObject([{ code: 'edited-file-kept' }]);
  expect(textsOf(root)['a/one.tmx']).toBe('my set.tsx');
});

test('a map saved under a new name keeps what it needs, for as long as it is there', async () => {
  const root = await written({ ...EXPORT, 'art/unused.png': '' });
  writeFiles(root, { 'a/copies/mine.tmx': 'source="../set.tsx"' });
  await write(root, { merged: '1' });
  expect(Object.keys(textsOf(root))).toEqual([
    'a/art/set.png',
    'a/copies/mine.tmx',
    'a/merged',
    'a/set.tsx',
  ]);
  await rm(join(root, 'a/copies'), { recursive: true });
  await write(root, { merged: '1' });
  expect(textsOf(root)).toEqual({ 'a/merged': '1' });
});

test.each(['one.tmx', 'mine.tmj'])('art is not replaced under the work in %s', async (name) => {
  const root = await written(EXPORT);
  writeFileSync(join(root, 'a', name), 'my set.tsx');
  await expect(write(root, { ...EXPORT, 'art/set.png': '2' })).rejects.toMatchObject({
    code: 'would-overwrite',
    place: { file: join(root, 'a', name) },
  });
  expect(textsOf(root)['a/art/set.png']).toBe('1');
});

test('so does a map that was saved one folder up', async () => {
  const root = tempFolder({ 'level/mine.tmx': '"tiled/set.tsx"', 'level/other.tmx': '"one.tmx"' });
  const to = { folder: 'level/tiled' };
  await write(root, EXPORT, to);
  await write(root, { ...EXPORT, 'one.tmx': '2' }, to);
  await expect(write(root, { ...EXPORT, 'set.tsx': '2' }, to)).rejects.toThrow(
    'needs level/tiled/set',
  );
});

test.each([
  ['mine.tmx', '"a&amp;b/tiled/set.tsx"'],
  ['a&b/mine/map.tmj', '"..\\/tiled\\/set.tsx"'],
  ['work/in progress/map.tmx', '"../../a&amp;b/tiled/set.tsx"'],
])('so does %s, anywhere in the output folder', async (path, text) => {
  const root = tempFolder({ [path]: text, 'other.tmx': '"c/tiled/one.tmx"' });
  const to = { folder: 'a&b/tiled', unit: 'a&b/tiled' };
  await write(root, EXPORT, to);
  await expect(write(root, { ...EXPORT, 'set.tsx': '2' }, to)).rejects.toMatchObject({
    place: { file: join(root, path) },
  });
  await write(root, { 'merged.tmx': '' }, to);
  expect(Object.keys(textsOf(join(root, to.folder))).sort()).toEqual([
    'art/set.png',
    'merged.tmx',
    'set.tsx',
  ]);
});

test('a scene that an edited one instances may change', async () => {
  const root = await written({ 'main.tscn': 'level.tscn', 'level.tscn': '1' });
  writeFileSync(join(root, 'a/main.tscn'), 'my level.tscn');
  await write(root, { 'main.tscn': 'level.tscn', 'level.tscn': '2' });
  expect(textsOf(root)).toEqual({ 'a/main.tscn': 'my level.tscn', 'a/level.tscn': '2' });
});

test("notes, a project's own files and what editors leave behind hold nothing back", async () => {
  const root = await written(EXPORT);
  const litter = { 'notes.txt': 'set.tsx', 'package.json': '{}', 'x.tiled-session': 'one.tmx' };
  writeFiles(join(root, 'a'), { ...litter, 'art/set.png.import': 'set.png' });
  expect(await write(root, { ...EXPORT, 'art/set.png': '2' })).toEqual([]);
  expect(textsOf(root)).toMatchObject({ 'a/art/set.png': '2', 'a/notes.txt': 'set.tsx' });
});

test('an edit that keeps the size and the time is seen', async () => {
  const root = await written({ map: '1' });
  const file = join(root, 'a/map');
  const record = JSON.parse(readFileSync(recordPath(root, 'a'), 'utf8'));
  writeFileSync(file, '9');
  utimesSync(file, 1000, 1000);
  record.files[0].modifiedMs = statSync(file).mtimeMs;
  writeFileSync(recordPath(root, 'a'), JSON.stringify(record));
  await expect(write(root, { map: '2' })).rejects.toMatchObject({ code: 'would-overwrite' });
});

test("another source's output is replaced only when forced, also once that source is gone", async () => {
  const root = tempFolder();
  const from = (name) => ({ source: [join(root, name)] });
  await write(root, { first: '1', both: '1' }, from('gone.zip'));
  await expect(write(root, { both: '1', second: '2' }, from('b.zip'))).rejects.toThrow('gone.zip');
  expect(textsOf(root)).toEqual({ 'a/first': '1', 'a/both': '1' });
  await write(root, { second: '2' }, { ...from('b.zip'), force: true });
  expect(textsOf(root)).toEqual({ 'a/second': '2' });
});

test('a source stays the same when it moves, or the output does, or both together', async () => {
  const outer = tempFolder({ 'one/in.zip': '' });
  const run = (output, input, map) =>
    write(join(outer, output), { map }, { source: [join(outer, input)] });
  const move = (from, to) => renameSync(join(outer, from), join(outer, to));
  await run('one/out', 'one/in.zip', '1');
  move('one', 'two');
  await run('two/out', 'two/in.zip', '2');
  move('two/out', 'out');
  await run('out', 'two/in.zip', '3');
  move('two/in.zip', 'in.zip');
  await run('out', 'in.zip', '3');
  await run('out', 'in.zip', '4');
  expect(textsOf(join(outer, 'out'))).toEqual({ 'a/map': '4' });
});

test('of sources that race for one folder, one wins and the others are refused', async () => {
  const root = tempFolder();
  const runs = ['1', '2', '3', '4'].map((name) =>
    write(root, { map: name, [name]: name }, { source: [name] }).then(
      () => name,
      ({ code }) => code,
    ),
  );
  const [winner, ...others] = (await Promise.all(runs)).sort();
  expect(others).toEqual(Array(3).fill('would-overwrite'));
  expect(textsOf(root)).toEqual({ 'a/map': winner, [`a/${winner}`]: winner });
});

(existsSync('/dev/shm') ? test : test.skip)('a link may lead to another disk', async () => {
  const [root, elsewhere] = [tempFolder(), mkdtempSync('/dev/shm/levelport-')];
  symlinkSync(elsewhere, join(root, 'a'));
  try {
    for (const map of ['1', '2']) await write(root, { map, 'art/tiles': map });
    expect(textsOf(elsewhere)).toEqual({ map: '2', 'art/tiles': '2' });
  } finally {
    await rm(elsewhere, { recursive: true });
  }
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

test("a stranger's file is kept, and one that already is the output is adopted", async () => {
  const root = tempFolder({ 'a/map': 'theirs' });
  await expect(write(root, { map: '1', added: '1' })).rejects.toMatchObject({
    code: 'would-overwrite',
  });
  expect(textsOf(root)).toEqual({ 'a/map': 'theirs' });
  await write(root, { map: 'theirs' });
  await write(root, { map: '2' });
  expect(textsOf(root)).toEqual({ 'a/map': '2' });
});

test('an input is not replaced, even when forced', async () => {
  const root = tempFolder({ 'a/map': 'input' });
  await expect(
    write(root, { map: '1' }, { force: true, inputs: { has: () => true } }),
  ).rejects.toThrow('input');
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
