import { execFileSync } from 'node:child_process';
import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Reporter } from '@levelport/core';
import { buildRar, buildRar5 } from '#test/builders/archives/rar.js';
import { packWith7Zip } from '#test/builders/archives/seven-zip.js';
import { buildTar, inZstandard } from '#test/builders/archives/tar.js';
import { buildZipOf } from '#test/builders/archives/zip-members.js';
import { tempFolder } from '#test/support/folders.js';
import { describeWith } from '#test/support/outside.js';
import { open, prose, unpackAll } from './support.js';

const FILES = { 'maps/a.bsp': prose(60), 'b.txt': 'b' };
const TAR = buildTar(Object.entries(FILES).map(([name, data]) => ({ name, data })));
const unpacked = async (...given) => unpackAll(await open(...given));

describe.each([
  ['gzip', gzipSync],
  ['bzip2', (bytes) => packWith7Zip({ a: bytes }, '-tbzip2')],
  ['xz', (bytes) => packWith7Zip({ a: bytes }, '-txz', '-mx1')],
  ['Zstandard', inZstandard],
])('a tar in %s', (_, pack) => {
  test('opens, and is refused if cut off', async () => {
    const packed = await pack(TAR);
    expect(await unpacked(packed)).toEqual(FILES);
    await expect(open(packed.subarray(0, -40))).rejects.toMatchObject({ code: 'cut-off' });
  });

  test('opens with padding behind it', async () => {
    expect(await unpacked(Buffer.concat([await pack(TAR), Buffer.alloc(99, 0x1a)]))).toEqual(FILES);
  });
});

test("Zstandard's checksum is checked", async () => {
  const frameOf = (text) =>
    Buffer.from(`\x28\xb5\x2f\xfd\x04\x58\x09\0\0${text}\x5b\x6e\x8c\xa9`, 'latin1');
  expect(await unpacked(frameOf('a'), 'one.zst')).toEqual({ one: 'a' });
  await expect(open(frameOf('b'))).rejects.toMatchObject({ code: 'damaged' });
});

test('what follows a packed file that is no tar is left out with a warning', async () => {
  const [bytes, report] = [Buffer.concat([gzipSync('map'), Buffer.from('more')]), new Reporter()];
  expect(await unpacked(bytes, 'a.gz', report)).toEqual({ a: 'map' });
  expect(report.diagnostics).toMatchObject([{ severity: 'warning' }]);
});

test('any other packed file is one member', async () => {
  expect(await unpacked(gzipSync('map'), 'a.bsp.gz')).toEqual({ 'a.bsp': 'map' });
});

test('a window of 2 GiB is refused as a limit', async () => {
  await expect(open(inZstandard(TAR).fill(0xa8, 5, 6))).rejects.toMatchObject({
    code: 'limit-exceeded',
  });
});

test('a bomb is refused', async () => {
  const run = Buffer.from([2, 0, 0x10, 0]);
  const frame = [inZstandard(Buffer.alloc(0)).subarray(0, 6), ...Array(9000).fill(run)];
  const bomb = Buffer.concat([...frame, Buffer.from([1, 0, 0])]);
  await expect(open(bomb)).rejects.toMatchObject({ code: 'limit-exceeded' });
});

test.each([1024, 1536])('a tar cut at %d gives an error, and the members before', async (end) => {
  const report = new Reporter();
  expect(Object.keys(await unpacked(TAR.subarray(0, end), 'a', report))).toEqual(['maps/a.bsp']);
  expect(report.diagnostics).toMatchObject([{ code: 'cut-off', severity: 'error' }]);
});

describeWith({ programs: ['tar'] }, "tar's own archives", () => {
  test.each(['gnu', 'pax', 'ustar'])('%s, with long names and links', async (format) => {
    const long = `${'Höhle/'.repeat(20)}map`;
    const cwd = tempFolder({ [long]: 'far', 'a/file': 'near' });
    symlinkSync('a/file', join(cwd, 'soft'));
    linkSync(join(cwd, 'a/file'), join(cwd, 'a/hard'));
    const bytes = execFileSync('tar', ['-c', `--format=${format}`, '.'], { cwd });
    expect(await unpacked(bytes)).toEqual({
      [long]: 'far',
      'a/file': 'near',
      'a/hard': 'near',
      soft: 'near',
    });
  });
});

describe('a self-extractor', () => {
  const PROGRAM = Buffer.from(`MZ 7z\xbc\xaf'\x1c Rar!\x1a\x07\0`.padEnd(70_000), 'latin1');
  const behindProgram = (archive) => unpacked(Buffer.concat([PROGRAM, archive]), 'a.exe');

  test.each([
    ['7z', () => packWith7Zip(FILES, '-t7z', '-mx1')],
    ['rar', () => buildRar(FILES)],
    [
      'rar 5',
      () => buildRar5(Object.entries(FILES).map(([name, contents]) => ({ name, contents }))),
    ],
  ])('of %s opens', async (_, pack) => {
    expect(await behindProgram(await pack())).toEqual(FILES);
  });

  test('of zip is not taken for a rar that it stores', async () => {
    const zip = buildZipOf([{ name: 'a.rar', contents: buildRar(FILES), method: 0 }]);
    expect(Object.keys(await behindProgram(zip))).toEqual(['a.rar']);
  });
});
