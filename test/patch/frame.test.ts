import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { exportLevel, remapLevel } from '@levelport/exporters';
import { patchFiles, patchLevel } from '@levelport/importers/patch';
import { buildFork } from '#test/builders/monkey-shines/fork.js';
import { screenResource, smallWorld } from '#test/builders/monkey-shines/world.js';
import { runCli } from '#test/support/cli.js';
import { readFiles, tempFolder, writeFiles } from '#test/support/folders.js';
import { exportFiles } from '#test/support/levels.js';
import {
  asInputs,
  byName,
  entityOf,
  errorsOf,
  exported,
  open,
  paint,
  WORLD,
  withLevel,
  withText,
} from './support.js';

const loaded = await open(WORLD);
const [json, maps] = [await exported(loaded, 'json'), await exported(loaded, 'tiled')];
const painted = withLevel(json, (_, screen) =>
  paint(screen(1000), 4, 9, { tileset: 'solids', tile: 2 }),
);
const moved = withText(maps, '1000.tmx', (text) =>
  text.replace('x="40" y="340"', 'x="60" y="340"'),
);
const textsOf = async (...inputs) => (await patchFiles(...inputs)).edits.map(({ text }) => text);
const MOVE = ['moved start from 40,340 to 60,340 on screen 1000'];

describe('the export', () => {
  test('without edits gives nothing', async () => {
    const nothing = { files: [], edits: [], nextSteps: [], diagnostics: [] };
    expect(await patchFiles(WORLD, [...json, ...maps])).toEqual(nothing);
  });

  test('counts in whichever form was edited', async () => {
    expect(await textsOf(WORLD, [...json, ...moved])).toEqual(MOVE);
    expect(await textsOf(WORLD, [...painted, ...maps])).toEqual([
      expect.stringMatching(/the tile/),
    ]);
    const [error] = await errorsOf(WORLD, [...painted, ...moved]);
    expect(error.message).toMatch(/both differ/);
  });

  test('is refused if it has merged maps, whose edits would be lost', async () => {
    const { files } = await exportFiles(loaded, 'tmj', { merge: true });
    const merged = { name: 'tmj/main.tmj', bytes: files['main.tmj'] };
    expect((await errorsOf(WORLD, [...json, merged]))[0].message).toMatch(/--merge/);
  });

  test.each(['tiled', 'tiled/main.world', 'tiled/1001.tmx'])('may be named as %s', async (path) => {
    expect(await textsOf(WORLD, join(tempFolder(byName(moved)), path))).toEqual(MOVE);
  });

  test('may be one of several, and the original too', async () => {
    const other = { name: 'pit.rsrc', bytes: WORLD.bytes };
    const both = [...moved, ...(await exported(await open(other), 'json', 'pit'))];
    expect((await patchFiles([other, WORLD], both)).files.map(({ path }) => path)).toEqual([
      'cave.rsrc',
    ]);
    expect((await patchFiles(WORLD, both)).diagnostics).toMatchObject([{ code: 'file-skipped' }]);
  });

  test('is refused by name if it was remapped', async () => {
    const remapped = await remapLevel(loaded, { classes: { monster: 'Enemy' } });
    const [error] = await errorsOf(WORLD, await exported(remapped, 'tiled'));
    expect(error.message).toMatch(/--remap.*the class monster/);
  });
});

describe('the original', () => {
  /** As the first release wrote it. */
  const withoutDigest = (files) =>
    withText(files, files[0].name.startsWith('json') ? 'level.json' : 'levelport.json', (text) =>
      text.replace(/,\s*"digest": ?"\w{8}"/, ''),
    );
  const isRefused = async (...inputs) =>
    expect(await errorsOf(...inputs)).toMatchObject([{ code: 'wrong-original' }]);

  test('is refused if it differs by one tile', async () => {
    const other = asInputs(await patchFiles(WORLD, painted));
    for (const edited of [json, moved]) await isRefused(other, edited);
  });

  test('is found among other versions of the same name', async () => {
    const [{ bytes }] = (await patchFiles(WORLD, painted)).files;
    const folder = tempFolder({ 'a/cave.rsrc': bytes, 'b/cave.rsrc': WORLD.bytes });
    expect(await textsOf(folder, moved)).toEqual(MOVE);
  });

  test('of maps without a digest is told by their entities', async () => {
    await isRefused(asInputs(await patchFiles(WORLD, moved)), withoutDigest(maps));
    expect(await textsOf(WORLD, withoutDigest(moved))).toEqual(MOVE);
  });

  test('of a level.json without a digest is refused if it is mostly another', async () => {
    const tiles = Array.from({ length: 30 }, (_, column) => [column, 3, 2]);
    const screens = [1000, 1001].map((id) => screenResource(id, { tiles, start: [5, 5] }));
    const big = [...smallWorld(), screenResource(999, { tiles })];
    const edited = await exported(await open({ ...WORLD, bytes: buildFork(big) }), 'json');
    await isRefused({ ...WORLD, bytes: buildFork(screens) }, withoutDigest(edited));
  });

  test('is refused if it is of another game', async () => {
    expect(await errorsOf('samples/toee', json)).toMatchObject([{ code: 'wrong-original' }]);
  });

  test.each(['dark-engine', 'starlancer'])('of %s is refused in one line', async (game) => {
    expect(await errorsOf(`samples/${game}`, json)).toMatchObject([{ code: 'unsupported-format' }]);
  });
});

describe('an edit that no game takes is an error', () => {
  const walker = (screen) => entityOf(screen(1000), 'sprite-0');
  const script = { id: 'a', name: 'a', language: 'lua', text: '', links: [], properties: {} };
  test.each([
    ['property colour', (_, screen) => Object.assign(walker(screen).properties, { colour: 'red' })],
    ['name', (_, screen) => Object.assign(walker(screen), { name: 'Bob' })],
    ['rotationDegrees', (_, screen) => Object.assign(walker(screen), { rotationDegrees: 90 })],
    [
      'touch',
      (_, screen) => Object.assign(walker(screen), { touch: { heals: 1 }, byHand: ['touch'] }),
    ],
    ['links', (_, screen) => walker(screen).links.push({ type: 'target', entity: 'start' })],
    [
      'chest',
      (_, screen) => screen(1000).entities.push({ ...walker(screen), id: 'a', class: 'chest' }),
    ],
    ['offset', (_, screen) => Object.assign(screen(1000).layers[1], { offset: [3, 3] })],
    ['player', (_, screen) => Object.assign(screen(1000).player, { speed: 1 })],
    ['from its id', (_, screen) => Object.assign(screen(1001).placement, { y: 400 })],
    ['scripts', (level) => level.scripts.push(script)],
    ['title', (level) => Object.assign(level, { title: 'Mine' })],
    [
      'property collides',
      (level) => Object.assign(level.tilesets[0].tiles[0].properties, { collides: false }),
    ],
  ])('%s', async (word, edit) => {
    const errors = await errorsOf(WORLD, withLevel(json, edit));
    const place = { file: 'json/level.json' };
    expect(errors).toMatchObject([
      {
        code: 'cannot-patch',
        message: expect.stringContaining(word),
        place: { file: expect.stringContaining(place.file) },
      },
    ]);
  });

  test.each([
    ['touch', (_, screen) => Object.assign(walker(screen), { touch: { heals: 1 } })],
    ['range', (_, screen) => Object.assign(walker(screen).range, { y: 1 })],
    ['property fruit', (level) => Object.assign(level.properties, { fruit: 77 })],
  ])('the %s, which is worked out anew', async (word, edit) => {
    const fault = { message: expect.stringContaining(`The ${word} of`) };
    expect(await errorsOf(WORLD, withLevel(json, edit))).toMatchObject([fault]);
  });

  test('also where it was made before the export', async () => {
    const edited = await open(
      withLevel(json, (_, screen) => Object.assign(walker(screen), { name: 'Bob' })),
    );
    expect(await errorsOf(WORLD, await exported(edited, 'tiled'))).toMatchObject([
      { place: { area: '1000', entity: 'sprite-0' } },
    ]);
  });

  test('painted art, with a ledger or without', async () => {
    const other = json.find(({ name }) => name.endsWith('thrus.png')).bytes;
    const folder = tempFolder();
    await exportLevel(loaded, 'tiled', folder);
    writeFiles(folder, { 'tiles/solids.png': other });
    const files = maps.map((file) =>
      file.name.endsWith('solids.png') ? { ...file, bytes: other } : file,
    );
    for (const edited of [folder, files])
      expect((await errorsOf(WORLD, edited)).at(-1).message).toMatch(/art and sounds/);
  });

  test('a map that cannot be read, which is no deleted screen', async () => {
    const damaged = withText(maps, '1001.tmx', (text) => text.slice(0, 300));
    expect((await errorsOf(WORLD, damaged))[0].place.file).toMatch(/1001.tmx/);
    const missing = maps.filter(({ name }) => !name.endsWith('1001.tmx'));
    expect((await errorsOf(WORLD, missing))[0].message).toMatch(/left out/);
  });
});

describe('the output folder', () => {
  const loose = smallWorld().map(({ type, id, data }) => ({
    name: type === 'Plvl' ? `cave/lvl_${id}.plvl` : 'cave/cave.wrld',
    bytes: data,
  }));
  const home = tempFolder(byName([WORLD, ...loose]));

  test('keeps nothing of an earlier patch of the level, and all of another level', async () => {
    const [out, original] = [join(tempFolder(), 'new'), join(home, 'cave')];
    const paintOn = (id) => withLevel(json, (_, screen) => paint(screen(id), 0, 19));
    await patchLevel(original, json, out);
    expect(existsSync(out)).toBe(false);
    await patchLevel({ ...WORLD, name: 'pit.rsrc' }, painted, out);
    await patchLevel(original, paintOn(1000), out);
    await patchLevel(original, paintOn(1001), out);
    expect(Object.keys(readFiles(out))).toEqual(['lvl_1001.plvl', 'pit.rsrc']);
    await patchLevel(original, json, out);
    expect(Object.keys(readFiles(out))).toEqual(['pit.rsrc']);
  });

  test('takes a patch of a copy of the original, and keeps it from one of another version', async () => {
    const out = tempFolder();
    const placed = (file) => join(tempFolder(byName([file])), WORLD.name);
    const other = withLevel(json, (_, screen) => paint(screen(1001), 0, 19));
    await patchLevel(placed(WORLD), painted, out);
    await patchLevel(placed(WORLD), other, out);
    const [made] = asInputs(await patchFiles(WORLD, other));
    expect(readFileSync(join(out, WORLD.name)).equals(made.bytes)).toBe(true);
    const patching = patchLevel(placed(made), await exported(await open(made), 'json'), out);
    await expect(patching).rejects.toMatchObject({ place: { file: join(out, WORLD.name) } });
  });

  test('is never the original, whatever the force or the way there', async () => {
    const link = join(tempFolder(), 'link');
    symlinkSync(home, link, 'junction');
    const before = readFiles(home);
    for (const [original, out] of [
      ['cave.rsrc', home],
      ['cave.rsrc', link],
      ['cave', join(link, 'cave/new')],
    ]) {
      const patching = patchLevel(join(home, original), painted, out, { force: true });
      await expect(patching).rejects.toMatchObject({ code: 'would-overwrite' });
    }
    expect(readFiles(home)).toEqual(before);
  });
});

test('the command says what it did, or writes nothing', () => {
  const bad = withText(moved, '1001.tmx', (text) =>
    text.replace('type="blue_key"', 'type="chest"'),
  );
  const cwd = tempFolder({ ...byName([WORLD, ...moved]), ...byName(bad, 'bad/') });
  const failed = runCli(['patch', 'cave.rsrc', 'bad', '-o', 'new', '--json'], { cwd });
  expect([failed.status, failed.json.files, existsSync(join(cwd, 'new'))]).toEqual([1, [], false]);
  expect(failed.json.diagnostics.at(-1).place).toMatchObject({ area: '1001', entity: 'goodie-0' });
  const { stdout } = runCli(['patch', 'cave.rsrc', 'tiled', '-o', 'new'], { cwd });
  expect(stdout).toMatch(/^moved start from 40,340 to 60,340.*Next:.*Start a new game/s);
  expect(readFileSync(join(cwd, 'new/cave.rsrc'))).toHaveLength(WORLD.bytes.length);
});
