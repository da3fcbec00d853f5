import { Reporter } from '@levelport/core';
import { buildBigf, packRefPack } from '#test/builders/starlancer/archive.js';
import { memoryFolder } from '#test/support/memory-folder.js';
import { openArchive } from '../index.js';

const TEXT = Buffer.from('so say we all, '.repeat(20));

async function open(bytes) {
  const report = new Reporter();
  const folder = await openArchive(memoryFolder('in', { 'a.hog': bytes }).file('a.hog'), report);
  return { folder, names: folder.files().map(({ name }) => name), diagnostics: report.diagnostics };
}

test('only a member that starts 10 FB is expanded', async () => {
  const stored = packRefPack(TEXT, 0x11);
  const { folder } = await open(
    buildBigf([
      ['packed', packRefPack(TEXT)],
      ['stored', stored],
    ]),
  );
  expect(folder.file('PACKED').size).toBe(TEXT.length);
  expect(TEXT.equals(await folder.file('packed').read())).toBe(true);
  expect(await folder.file('stored').read()).toEqual(stored);
});

test('keeps members whose names repeat, and passes over a filler entry in silence', async () => {
  const members = [
    ['a b.tga', TEXT],
    ['A B.TGA', TEXT],
  ];
  const { names, diagnostics } = await open(buildBigf(members, { fillerEntries: 1 }));
  expect({ names, diagnostics }).toEqual({ names: ['a b.tga', 'A B.TGA'], diagnostics: [] });
});

test('a directory that is cut off keeps its whole entries', async () => {
  const archive = buildBigf([
    ['one', TEXT],
    ['two', TEXT],
    ['three', TEXT],
  ]);
  const { folder, names, diagnostics } = await open(archive.subarray(0, 45));
  expect(names).toEqual(['one', 'two']);
  expect(diagnostics).toMatchObject([{ code: 'cut-off', place: { structure: 'BIGF directory' } }]);
  await expect(folder.file('one').read()).rejects.toThrow(/archive is cut off/);
});

test('a huge count is refused', async () => {
  const archive = buildBigf([['one', TEXT]]).fill(0x7f, 8, 12);
  await expect(open(archive)).rejects.toMatchObject({ code: 'limit-exceeded' });
});
