import { flatLevel } from '#test/builders/levels.js';
import { readFiles, tempFolder } from '#test/support/folders.js';
import { load } from '#test/support/levels.js';
import { exportLevel, findLevels, remapLevel, renderThumbnail } from '../index.js';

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
