import { Reporter } from '@levelport/core';
import { buildDat } from '#test/builders/toee/dat.js';
import { memoryFolder } from '#test/support/memory-folder.js';
import { openArchive } from '../index.js';

const FILES = { 'top.txt': 'top', 'maps/Town/caf\xe9.txt': 'deep '.repeat(50), 'maps/empty': '' };
const open = (bytes, report = new Reporter()) =>
  openArchive(memoryFolder('in', { 'a.dat': bytes }).file('a.dat'), report);
const pathsOf = (root) => [...root.walk()].map(([path]) => path);

test.each([{ packed: true }, { packed: false }, { guid: false }])(
  'reads an archive with %o',
  async (options) => {
    const root = await open(buildDat(FILES, options));
    expect(pathsOf(root)).toEqual(Object.keys(FILES));
    for (const [path, text] of Object.entries(FILES)) {
      expect(Buffer.from(await root.file(path).read()).toString()).toBe(text);
    }
  },
);

test('does not take other .dat files for archives', async () => {
  expect(await open(new Uint8Array(16))).toBeUndefined();
  expect(await open('1TAD')).toBeUndefined();
});

test('leaves out files whose folders loop, and says so', async () => {
  const report = new Reporter();
  const edit = (entries) => Object.assign(entries[1], { parent: 2 });
  expect(pathsOf(await open(buildDat(FILES, { edit }), report))).toEqual(['top.txt']);
  expect(report.diagnostics).toMatchObject([
    { code: 'damaged', place: { structure: 'directory' } },
  ]);
});

test('keeps a name that climbs inside the archive', async () => {
  const edit = ([entry]) => Object.assign(entry, { name: '..\\..\\top.txt' });
  expect(pathsOf(await open(buildDat({ a: '' }, { edit })))).toEqual(['__/__/top.txt']);
});

test.each([
  ['unpacks to more than it declares', { size: 10 }, 'limit-exceeded'],
  ['declares gigabytes', { size: 2 ** 31 }, 'limit-exceeded'],
  ['lies past the end', { offset: 1e6 }, 'cut-off'],
])('refuses a member that %s', async (_, change, code) => {
  const root = await open(
    buildDat({ a: new Uint8Array(1e5) }, { edit: ([entry]) => Object.assign(entry, change) }),
  );
  await expect(root.file('a').read()).rejects.toMatchObject({ code });
});

test('refuses a count of members that the directory has no room for', async () => {
  const bytes = buildDat({});
  bytes[6] = 1;
  await expect(open(bytes)).rejects.toMatchObject({
    code: 'cut-off',
    place: { structure: 'directory' },
  });
});
