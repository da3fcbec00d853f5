import { crc32, deflateRawSync } from 'node:zlib';
import { Reporter } from '@levelport/core';
import { packWith7Zip } from '../builders/archives/seven-zip.js';
import { buildZipOf } from '../builders/archives/zip-members.js';
import { ByteWriter } from '../builders/byte-writer.js';
import { buildZip } from '../builders/zip.js';
import { open, prose, unpackAll } from './support.js';

const TEXT = prose(9000);
const MEMBERS = [
  { name: 'a.txt', contents: TEXT },
  { name: 'dir\\b.txt', contents: 'b', method: 0 },
];
const UNPACKED = { 'a.txt': TEXT, 'dir/b.txt': 'b' };
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const namesOf = async (members) => Object.keys(await unpackAll(await open(buildZipOf(members))));

describe('the directory', () => {
  test.each([
    ['Zip64', buildZipOf(MEMBERS, { zip64: true })],
    [
      'a comment that looks like an end record',
      buildZipOf(MEMBERS, { comment: 'PK\x05\x06'.padEnd(30, '\0') }),
    ],
    ['a digital signature', buildZipOf(MEMBERS, { signature: 'abcd' })],
    ['its only part numbered 1', buildZipOf(MEMBERS, { part: 1 })],
    ['trailing data', join(buildZipOf(MEMBERS), '\x1a'.repeat(100_000))],
    ['a self-extractor before it', join('MZ'.padEnd(5000), buildZipOf(MEMBERS))],
    [
      'a self-extractor before Zip64',
      join('MZ'.padEnd(5000), buildZipOf(MEMBERS, { zip64: true })),
    ],
  ])('is found with %s', async (_, bytes) => {
    const report = new Reporter();
    expect(await unpackAll(await open(bytes, 'mission.exe', report))).toEqual(UNPACKED);
    expect(report.diagnostics).toEqual([]);
  });

  test('may be empty', async () => {
    expect((await open(buildZip({}))).entries()).toEqual([]);
  });

  test('is missing from a cut-off archive, even one that stores another', async () => {
    const outer = buildZip(
      { 'inner.zip': buildZipOf(MEMBERS), 'more.txt': TEXT },
      { stored: true },
    );
    await expect(open(outer.subarray(0, -4000))).rejects.toMatchObject({ code: 'cut-off' });
  });

  test.each([
    ['the data', 20],
    ['the directory', -40],
  ])('is cut off in the last of several parts, which starts within %s', async (_, start) => {
    const lastPart = buildZipOf(MEMBERS, { part: 1 }).subarray(start);
    await expect(open(lastPart, 'a.zip')).rejects.toMatchObject({ code: 'cut-off' });
  });

  test('has folders whose names end in no slash', async () => {
    const folders = [
      { name: 'dos', attributes: 0x10 },
      { name: 'unix', mode: 0o40755 },
      { name: 'DIR' },
    ];
    expect(await namesOf([...folders, ...MEMBERS, { name: 'empty' }])).toEqual([
      'a.txt',
      'dir/b.txt',
      'empty',
    ]);
  });

  test('gives the members before a damaged entry', async () => {
    const bytes = Buffer.from(buildZipOf(MEMBERS));
    bytes.write('XX', bytes.lastIndexOf('PK\x01\x02'));
    expect(await unpackAll(await open(bytes))).toEqual({ 'a.txt': TEXT });
  });
});

describe('names', () => {
  const latin1 = (text) => Buffer.from(text, 'latin1');

  test.each([
    ['code page 437', latin1('R\x81stung \xe1.bin'), 'Rüstung ß.bin'],
    ['code page 850', latin1('\xb7 c\x93t\x82.txt'), 'À côté.txt'],
    ['code page 850, ending as UTF-8 might begin', latin1('Gru\xe1'), 'Gruß'],
    ['code page 850, though Russian would fit', latin1('Syst\x8ame.jpg'), 'Système.jpg'],
    ['unmarked UTF-8, beginning as a bitmap does', Buffer.from('BMW-Tür.txt'), 'BMW-Tür.txt'],
    ['unmarked UTF-8, in Russian', Buffer.from('docs/Карта.txt'), 'docs/Карта.txt'],
    ['unmarked UTF-8', Buffer.from('Café.txt'), 'Café.txt'],
  ])('are read in %s', async (_, name, expected) => {
    expect(await namesOf([{ name }])).toEqual([expected]);
  });

  test('may be UTF-8, marked or not, and DOS in one archive', async () => {
    const members = [
      { name: Buffer.from('Größe.txt'), flags: 0x800 },
      { name: latin1('Caf\x82.txt') },
      { name: Buffer.from('Tür.txt') },
    ];
    expect(await namesOf(members)).toEqual(['Größe.txt', 'Café.txt', 'Tür.txt']);
  });

  test('are not taken for Russian where accents follow one another', async () => {
    const members = ['H\x84\x84\x94.txt', 'Caf\x82.txt'].map((name) => ({ name: latin1(name) }));
    expect(await namesOf(members)).toEqual(['Hääö.txt', 'Café.txt']);
  });

  test.each([
    ['cp866', '\x8a\xa0\xe0\xe2\xa0.txt', 'Карта.txt'],
    ['cp852', '\xbe\xa2\x88\x86.txt', 'żółć.txt'],
    ['shift_jis', 'd/\x95\x5c\x8e\xa6.txt', 'd/表示.txt'],
  ])('are in %s if the user says so, and keep their bytes', async (encoding, stored, path) => {
    const name = latin1(stored);
    const archive = await open(buildZipOf([{ name }]), 'a.zip', new Reporter(), encoding);
    expect([...archive.file(path).storedPath]).toEqual([...name]);
  });

  test('that state no encoding are said to be guessed', async () => {
    const report = new Reporter();
    await open(buildZipOf([{ name: latin1('\x8a\xa0\xe0\xe2\xa0.txt') }]), 'a.zip', report);
    expect(report.diagnostics).toMatchObject([{ hint: expect.stringContaining('cp866') }]);
  });

  test('come from the Unicode field, unless it is stale', async () => {
    const extra = new ByteWriter()
      .u16(0x7075, 8)
      .u8(1)
      .u32(crc32('_'))
      .bytes(Buffer.from('城'))
      .finish();
    const members = ['_', 'renamed'].map((name) => ({ name, extra }));
    expect(await namesOf(members)).toEqual(['城', 'renamed']);
  });
});

describe('methods', () => {
  test.each([
    ['shrink', 1],
    ['implode', 6],
  ])('%s is unpacked', async (_, method) => {
    const archive = await open(buildZipOf([{ name: 'a', contents: TEXT, method }]));
    expect(await unpackAll(archive)).toEqual({ a: TEXT });
  });

  test.each(['Deflate64', 'BZip2', 'LZMA', 'PPMd', 'xz'])('%s is unpacked', async (method) => {
    const bytes = await packWith7Zip({ a: TEXT }, '-tzip', `-mm=${method}`);
    expect(bytes[8]).toBeGreaterThan(8);
    expect(await unpackAll(await open(bytes))).toEqual({ a: TEXT });
  });

  test('reduce is named and refused', async () => {
    const archive = await open(buildZipOf([{ name: 'a', contents: 'a', method: 3, packed: [0] }]));
    await expect(archive.file('a').read()).rejects.toThrow('method 3 (reduce)');
  });
});

describe('a large member', () => {
  const LARGE = prose(600_000);

  test.each([0, 8])('is read with method %d, and its CRC is checked', async (method) => {
    const member = { contents: LARGE, method };
    const archive = await open(
      buildZipOf([
        { name: 'a', ...member },
        { name: 'b', ...member, crc: 1 },
      ]),
    );
    expect(Buffer.from(await archive.file('a').read()).toString()).toBe(LARGE);
    await expect(archive.file('b').read()).rejects.toThrow('Expected the CRC 0x00000001');
  });

  test('gives its opening without inflating the rest', async () => {
    const packed = deflateRawSync(LARGE).fill(0xff, 40_000);
    const file = (await open(buildZipOf([{ name: 'a', contents: LARGE, packed }]))).file('a');
    expect(Buffer.from(await file.readRange(100, 12_000)).toString()).toBe(
      LARGE.slice(100, 12_100),
    );
    await expect(file.readRange(500_000, 4)).rejects.toMatchObject({ code: expect.any(String) });
    await expect(file.read()).rejects.toMatchObject({ place: { file: 'input/archive/a' } });
  });
});

describe('encryption', () => {
  test.each(['ZipCrypto', 'AES256'])(
    'of the whole archive with %s is said once',
    async (method) => {
      const bytes = await packWith7Zip({ a: TEXT, b: TEXT }, '-tzip', '-psecret', `-mem=${method}`);
      await expect(open(bytes)).rejects.toThrow('The zip archive is encrypted');
    },
  );

  test('of one member costs that member', async () => {
    const archive = await open(
      buildZipOf([...MEMBERS, { name: 'spoiler', contents: 'x', flags: 1 }]),
    );
    expect(await unpackAll(archive)).toEqual({ ...UNPACKED, spoiler: { code: 'encrypted' } });
  });
});
