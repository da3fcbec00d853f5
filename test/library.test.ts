import { readFileSync } from 'node:fs';
import { flatLevel, levelFiles } from '#test/builders/levels.js';
import { readFiles, tempFolder, writeFiles } from '#test/support/folders.js';
import { load } from '#test/support/levels.js';
import { exportFiles, exportLevel, findLevels, remapLevel, renderThumbnail } from '../index.js';

const SAMPLE = 'samples/quake3/court.pk3';

test('a closed level is refused, and its earlier export stays whole', async () => {
  const [loaded, out] = [await load(SAMPLE), tempFolder()];
  await exportLevel(loaded, 'json', out);
  const before = readFiles(out);
  await loaded.close();
  await expect(exportLevel(loaded, 'json', out)).rejects.toThrow(/has been closed/);
  expect(readFiles(out)).toEqual(before);
});

test.each([
  ['a NaN position', ({ level }) => level.areas[0].entities[0].position.fill(Number.NaN)],
  ['a tileset that is gone', ({ level }) => level.tilesets.splice(0)],
  [
    'an attachment outside its folder',
    ({ level, blobs }) => {
      const file = blobs.addBytes('music.mod', Uint8Array.of(1));
      level.attachments.push({ name: 'music', file, properties: {} });
    },
  ],
])('a level edited to have %s is refused by every function', async (_, edit) => {
  const data = flatLevel();
  edit(data);
  const uses = [
    exportLevel(data, 'json', tempFolder()),
    renderThumbnail(data),
    remapLevel(data, {}),
  ];
  for (const { reason } of await Promise.allSettled(uses))
    expect(reason?.code).toBe('invalid-level');
});

test("exporters of one's own that share a name keep each other's files", async () => {
  const writing = (path) =>
    async function* exporter() {
      yield { path, contents: path };
    };
  const out = tempFolder();
  for (const path of ['a.csv', 'b.csv']) await exportLevel(flatLevel(), writing(path), out);
  expect(Object.keys(readFiles(out))).toEqual(['a.csv', 'b.csv']);
});

test('wrong arguments are named as such', async () => {
  const refusal = { code: 'invalid-option' };
  await expect(findLevels(Buffer.from('IBSP')).next()).rejects.toMatchObject(refusal);
  await expect(renderThumbnail(flatLevel(), { size: 9000 })).rejects.toMatchObject(refusal);
});

test('an option that the library does not know is refused', async () => {
  const { value: found } = await findLevels(SAMPLE).next();
  const uses = [
    findLevels(SAMPLE, { asset: [] }).next(),
    findLevels(SAMPLE, { encoding: 'klingon' }).next(),
    found.load({ through: true }),
    exportLevel(flatLevel(), 'gltf', tempFolder(), { collider: true }),
    all(exportFiles(flatLevel(), 'json', { force: true })),
    renderThumbnail(flatLevel(), { scale: 2 }),
  ];
  for (const { reason } of await Promise.allSettled(uses))
    expect(reason?.code).toBe('invalid-option');
});

async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

const filesOf = async (...args) =>
  Object.fromEntries(
    (await all(exportFiles(...args))).map(({ path, bytes }) => [path, Buffer.from(bytes)]),
  );

const inMemory = (files, folder) =>
  Object.entries(files).map(([path, bytes]) => ({ name: `${folder}/${path}`, bytes }));

test.each(['dark-engine', 'monkey-shines', 'quake3', 'starlancer', 'tiled', 'toee'])(
  'the %s sample gives the same files from bytes as on disk',
  async (game) => {
    const [onDisk] = await all(findLevels(`samples/${game}`));
    const [held] = await all(findLevels(inMemory(readFiles(`samples/${game}`), game)));
    const out = tempFolder();
    await exportLevel(await onDisk.load(), 'json', out);
    expect(held.source.name).toBe(onDisk.source.name);
    expect(await filesOf(await held.load(), 'json')).toEqual(readFiles(out));
  },
);

test('one file by its bytes is named in messages, and is searched as one that the user named', async () => {
  const [found] = await all(findLevels({ name: 'court.pk3', bytes: readFileSync(SAMPLE) }));
  expect(found.source).toMatchObject({ path: 'court.pk3', name: 'court' });
  await expect(
    all(findLevels({ name: 'a/junk', bytes: new ArrayBuffer(9) })),
  ).rejects.toMatchObject({
    code: 'unknown-format',
    place: { file: 'a/junk' },
  });
});

test('assets are taken by their bytes too', async () => {
  const files = inMemory(readFiles('samples/dark-engine'), 'game');
  const isArt = ({ name }) => name.includes('/fam/');
  const codesWith = async (assets) => {
    const [found] = await all(
      findLevels(
        files.filter((file) => !isArt(file)),
        { assets },
      ),
    );
    return (await found.load()).diagnostics.map(({ code }) => code);
  };
  expect(await codesWith([])).toContain('missing-art');
  expect(await codesWith(files.filter(isArt))).not.toContain('missing-art');
});

test('the level filter takes ids and titles', async () => {
  const idsOf = async (level) =>
    (await all(findLevels('samples/toee', { level }))).map(({ id }) => id);
  expect(await idsOf('cr*')).toEqual(['CRYPT']);
  expect(await idsOf(['nothing', '*shrine'])).toEqual(['SHRINE']);
});

test("a remap, and an edit after it, leave the port's world in the game's terms", async () => {
  const loaded = await load('samples/monkey-shines');
  const classes = new Set(
    loaded.level.areas.flatMap((area) => area.entities.map((one) => one.class)),
  );
  const names = {
    classes: Object.fromEntries([...classes].map((name) => [name, `my_${name}`])),
    properties: { speedX: 'vx' },
  };
  const port = (data) => filesOf(data, 'monkey-shines-port');
  const renumbered = await remapLevel(loaded, { ...names, tiles: { 'solids:0': 17 } });
  expect(await port(renumbered)).toEqual(await port(loaded));

  const renamed = await remapLevel(loaded, names);
  for (const { level } of [loaded, renamed, renumbered]) level.areas[0].entities.pop();
  expect(await port(renamed)).toEqual(await port(loaded));
  await expect(port(renumbered)).rejects.toThrow('renumbered');
});

test('two sources with one level id do not replace each other, and one source may change', async () => {
  const [first, second, out] = [tempFolder(), tempFolder(), tempFolder()];
  const exportFrom = async (folder, rows) => {
    writeFiles(folder, await levelFiles('in', flatLevel({ rows })));
    const loaded = await load(folder);
    for (const format of ['json', 'tmj']) await exportLevel(loaded, format, out);
  };
  await exportFrom(first, 3);
  await exportFrom(first, 4);
  await expect(exportFrom(second, 5)).rejects.toMatchObject({ code: 'would-overwrite' });
});

const MAP = '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>';

test('a map is not replaced by its own export, even when forced', async () => {
  const folder = tempFolder({ 'm.tmx': MAP });
  const forced = exportLevel(await load(folder), 'tiled', folder, { force: true });
  await expect(forced).rejects.toThrow('replace this input');
});

test.each(['json', 'tiled'])(
  'a %s export can be loaded, changed and written back',
  async (format) => {
    const folder = tempFolder();
    await exportLevel(flatLevel(), format, folder);
    const loaded = await load(folder);
    loaded.level.title = 'Changed';
    await exportLevel(loaded, format, folder);
    expect((await load(folder)).level.title).toBe('Changed');
  },
);

test('files in memory are one source only if they are the same', async () => {
  const out = tempFolder();
  const exportMap = async (text, options) => {
    const [found] = await all(findLevels({ name: 'm.tmx', bytes: Buffer.from(text) }));
    return exportLevel(await found.load(), 'png', out, options);
  };
  await exportMap(MAP);
  await exportMap(MAP, { scale: 2 });
  await expect(exportMap(MAP.replace('8', '9'))).rejects.toMatchObject({ code: 'would-overwrite' });
});
