import { findSources } from '@levelport/importers';
import { buildZip } from './builders/zip.js';
import { codesOf, search } from './support/levels.js';

const toy = {
  name: 'toy',
  async claimFile(file, head) {
    if (Buffer.from(head).toString() !== 'TOY') return undefined;
    const levels = [{ id: file.name, title: file.name, load: async () => ({ areas: [] }) }];
    return { game: 'toy', format: 'toy', evidence: 'says TOY', home: file, levels };
  },
};

const find = (input) => search(input, { importers: [toy] });

test('finds sources in folders and in archives within archives, named by their path', async () => {
  const inner = buildZip({ 'maps\\b.toy': 'TOY' });
  const { sources } = await find({ 'a.toy': 'TOY', 'old/pack.zip': buildZip({ 'in.zip': inner }) });
  expect(sources.map(({ name, path }) => [name, path])).toEqual([
    ['a', 'input/a.toy'],
    ['old/pack.zip/in.zip/maps/b', 'input/old/pack.zip/in.zip/maps/b.toy'],
  ]);
});

test('a cut-off archive costs only itself', async () => {
  const cut = buildZip({ 'b.toy': 'TOY' }).subarray(0, 40);
  const { sources, diagnostics } = await find({ 'a.zip': cut, 'c.toy': 'TOY' });
  expect(sources).toHaveLength(1);
  expect(diagnostics).toMatchObject([{ code: 'cut-off', place: { file: 'input/a.zip' } }]);
});

test('archives nested without end are refused by the limit', async () => {
  let archive = buildZip({ 'a.toy': 'TOY' });
  for (let depth = 0; depth < 12; depth++) archive = buildZip({ 'again.zip': archive });
  const { diagnostics } = await find({ 'deep.zip': archive });
  expect(codesOf(diagnostics)).toEqual(['limit-exceeded']);
  expect(diagnostics[0].message).toContain('archiveDepth');
});

test("a fault in an importer of one's own is put down to it", async () => {
  const claimFile = () => JSON.parse('nonsense');
  const { diagnostics } = await search({ a: 'A' }, { importers: [{ name: 'mine', claimFile }] });
  expect(diagnostics).toMatchObject([
    {
      code: 'importer-failed',
      message: expect.stringContaining('"mine"'),
      place: { file: 'input/a' },
    },
  ]);
});

test('so are a source without a home, and a fault in loading', async () => {
  const source = { game: 'toy', format: 'toy', evidence: 'none' };
  const levels = [{ id: 'a', title: 'A', load: () => JSON.parse('nonsense') }];
  const claimFile = async (file) => ({ ...source, levels, home: file.name === 'a' && file });
  const found = await search({ a: 'A', b: 'B' }, { importers: [{ name: 'mine', claimFile }] });
  expect(found.diagnostics).toMatchObject([
    { code: 'importer-failed', place: { file: 'input/b' } },
  ]);
  await expect(found.levels[0].load()).rejects.toMatchObject({
    code: 'importer-failed',
    place: { file: 'input/a' },
  });
});

test('a URL that names no file is refused', async () => {
  const finding = findSources(new URL('data:text/plain,a')).next();
  await expect(finding).rejects.toMatchObject({ code: 'invalid-option' });
});

test('failed downloads in a folder are named with their cause', async () => {
  const { diagnostics } = await find({ 'a.zip': '', 'b.zip': '<!DOCTYPE html>', 'c.toy': 'TOY' });
  expect(diagnostics).toMatchObject([
    { severity: 'warning', code: 'unknown-format', message: 'The file is empty.' },
    { severity: 'warning', code: 'unknown-format', message: 'This is a web page.' },
  ]);
});

test('what was unpacked to look into one archive is let go at the next', async () => {
  const [seen, keptCounts] = [[], []];
  const peeker = {
    name: 'peeker',
    async claimFile(file) {
      if (file.name !== 'level.peek') return undefined;
      await file.readRange(30_000, 1);
      seen.push(file);
      keptCounts.push(seen.filter(({ cache, contents }) => cache.get(contents)).length);
      return { game: 'peek', format: 'peek', evidence: '', home: file, levels: [] };
    },
  };
  const bytes = buildZip({ 'level.peek': new Uint8Array(40_000) });
  const zips = ['a.zip', 'b.zip', 'c.zip'].map((name) => ({ name, bytes }));
  for await (const _ of findSources(zips, { importers: [peeker] }));
  expect(keptCounts).toEqual([1, 1, 1]);
});
