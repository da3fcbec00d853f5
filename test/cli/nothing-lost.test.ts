import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { encodePng, plainPixels } from '@levelport/core';
import { flatLevel, levelFiles } from '#test/builders/levels.js';
import { buildZip } from '#test/builders/zip.js';
import { CLI, runCli } from '#test/support/cli.js';
import { readFiles, tempFolder, writeFiles } from '#test/support/folders.js';
import { load, search } from '#test/support/levels.js';
import { exportLevel } from '../../index.js';
import { DiskWatch, Fingerprints } from '../../packages/cli/src/batch/disk-watch.js';

const WORLD = resolve('samples/monkey-shines');

const mapOn = (image, width = 1) => `
  <map orientation="orthogonal" width="${width}" height="1" tilewidth="8" tileheight="8">
    <imagelayer id="1"><image source="${image}"/></imagelayer>
  </map>`;
const png = (color) => encodePng(plainPixels({ width: 8, height: 8 }, color));

test("extract keeps another archive's files, and every archive of the run", () => {
  const cwd = tempFolder({
    'a/p.zip': buildZip({ 'only1.txt': '1' }),
    'b/p.zip': buildZip({ 'only2.txt': '2' }),
    'b.zip': buildZip({ 'p.zip': 'another' }),
  });
  const before = readFiles(cwd);
  const statuses = ['a', 'b'].map((one) => runCli(['extract', `${one}/p.zip`], { cwd }).status);
  expect([statuses, Object.keys(readFiles(join(cwd, 'out')))]).toEqual([[0, 1], ['p/only1.txt']]);
  expect(runCli(['extract', 'b.zip', 'b/p.zip', '-o', '.', '--force'], { cwd }).status).toBe(1);
  expect(readFiles(cwd)).toMatchObject(before);
});

test('of two runs that race for one path, one is refused', async () => {
  const art = await png('#ff0000');
  const cwd = tempFolder({
    'art.png': art,
    'a/m.tmx': mapOn('../art.png'),
    'b/m.tmx': mapOn('../art.png', 2),
  });
  const convert = (input) =>
    new Promise((done) =>
      execFile(process.execPath, [CLI, 'convert', input, '--to', 'json'], { cwd }, (error) =>
        done(error?.code ?? 0),
      ),
    );
  expect((await Promise.all(['a', 'b'].map(convert))).sort()).toEqual([0, 1]);
});

test.each([
  ['a.tmx', 'b.tmx'],
  ['b.tmx', 'a.tmx'],
])("no level's input is replaced by another's output: %s, %s", async (...maps) => {
  const art = { 'a.png': await png('#ff0000'), 'art.png': await png('#00ff00') };
  const cwd = tempFolder({ ...art, 'a.tmx': mapOn('art.png'), 'b.tmx': mapOn('a.png') });
  const { json } = runCli(['thumbnail', ...maps, '-o', '.', '--force', '-j', '1', '--json'], {
    cwd,
  });
  expect(json.levels.find(({ id }) => id === 'a').diagnostics).toMatchObject([
    { code: 'would-overwrite' },
  ]);
  expect(readFileSync(join(cwd, 'a.png')).equals(art['a.png'])).toBe(true);
});

test('a map saved under a new name keeps its art through --merge, and its tiles through --remap', async () => {
  const cwd = tempFolder({ 'remap.json': '{ "tiles": { "solids:0": 17 } }' });
  const convert = (...args) => runCli(['convert', WORLD, '--to', 'tiled', ...args], { cwd });
  convert();
  const folder = join(cwd, 'out/moonlit-temple/tiled');
  const [, map] = Object.entries(readFiles(folder)).find(([path]) => path.endsWith('.tmx'));
  writeFileSync(join(folder, 'mine.tmx'), map);
  const mine = async () => {
    const { level, blobs, diagnostics } = await load(join(folder, 'mine.tmx'));
    return [level, diagnostics, await Promise.all(blobs.keys().map((key) => blobs.bytes(key)))];
  };
  const before = await mine();
  expect(convert('--remap', 'remap.json').stderr).toMatch(/mine.tmx.*would-overwrite/);
  expect(convert('--merge').status).toBe(0);
  expect(await mine()).toEqual(before);
});

test("a search passes over levelport's own output, and reads it when it is named", async () => {
  const cwd = tempFolder(await levelFiles('in', flatLevel()));
  const count = (...args) => runCli(['convert', ...args, '--json'], { cwd }).json.levels.length;
  await exportLevel(flatLevel(), 'tiled', join(cwd, 'by-library'));
  expect(['x', '.', '.'].map((output) => count('.', '-o', output))).toEqual([1, 1, 1]);
  const named = ['x', 'x/in/level/made/tiled', 'by-library'].map((path) => search(join(cwd, path)));
  expect((await Promise.all(named)).map(({ levels }) => levels.length)).toEqual([2, 1, 1]);
});

test('it does so too where the output folder lies above the input, and exports land in that', () => {
  const cwd = tempFolder();
  cpSync('samples/dark-engine', join(cwd, 'thief'), { recursive: true });
  const idsFound = () =>
    runCli(['convert', 'thief', '--to', 'json', '-o', '.', '--json'], { cwd }).json.levels.map(
      ({ id }) => id,
    );
  const first = idsFound();
  expect(Object.keys(readFiles(join(cwd, 'thief')))).toContain(`${first[0]}/json/level.json`);
  expect(idsFound()).toEqual(first);
});

test.each([1, 60])('an input that is saved after it was read is a change, among %d', (count) => {
  const names = Array.from({ length: count }, (_, index) => `${index}`);
  const folder = tempFolder(Object.fromEntries(names.map((name) => [name, 'old'])));
  const during = new Fingerprints('out');
  const watch = new DiskWatch(during);
  for (const name of names) watch.read(join(folder, name));
  expect(during.of(watch.watched())).toBe(new Fingerprints('out').of(watch.watched()));
  const early = new Fingerprints('out');
  const another = new DiskWatch(early);
  another.read(join(folder, '0'));
  writeFiles(folder, { 0: 'newer' });
  for (const name of names.slice(1)) another.read(join(folder, name));
  expect(early.of(another.watched())).not.toBe(new Fingerprints('out').of(another.watched()));
});

test('a file that a property names is an input too', async () => {
  const named = '<properties><property name="icon" type="file" value="a.png"/></properties>';
  const art = { 'a.png': await png('#ff0000'), 'art.png': await png('#00ff00') };
  const maps = {
    'a.tmx': mapOn('art.png'),
    'b.tmx': mapOn('art.png').replace('</map>', `${named}</map>`),
  };
  const cwd = tempFolder({ ...art, ...maps });
  expect(runCli(['thumbnail', 'a.tmx', 'b.tmx', '-o', '.', '--force'], { cwd }).status).toBe(1);
  expect(readFileSync(join(cwd, 'a.png')).equals(art['a.png'])).toBe(true);
});

test("a search finds the user's own maps among extracted ones", async () => {
  const cwd = tempFolder({
    'maps/mine.tmx': mapOn('a.png'),
    'maps.zip': buildZip({ 'b.tmx': mapOn('a.png') }),
  });
  runCli(['extract', 'maps.zip', '-o', '.'], { cwd });
  expect((await search(cwd)).sources.map(({ name }) => name)).toEqual(['maps.zip/b', 'maps/mine']);
});
