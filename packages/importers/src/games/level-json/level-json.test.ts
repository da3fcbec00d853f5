import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { flatLevel, levelFiles, spatialLevel } from '#test/builders/levels.js';
import { furnishedScene } from '#test/builders/scene.js';
import { codesOf, exportFiles, load, search } from '#test/support/levels.js';

async function edited(data, edit) {
  const files = await levelFiles('in', data);
  const level = JSON.parse(files['in/level.json']);
  edit(level, files);
  return { ...files, 'in/level.json': JSON.stringify(level) };
}

test.each([flatLevel, spatialLevel, furnishedScene])(
  '%o follows the published schema, and reads back equal',
  async (build) => {
    const files = await levelFiles('in', build());
    const schema = JSON.parse(
      readFileSync(new URL('../../../../../schema/level.schema.json', import.meta.url), 'utf8'),
    );
    expect(
      new Ajv({ allowUnionTypes: true }).validate(schema, JSON.parse(files['in/level.json'])),
    ).toBe(true);
    expect((await search(files)).diagnostics).toEqual([]);
    expect(await levelFiles('in', await load(files))).toEqual(files);
  },
);

test('unknown fields are kept, and an unknown role becomes a marker', async () => {
  const { level } = await load(
    await edited(flatLevel(), (level) => {
      level.novelty = 1;
      Object.assign(level.areas[0].entities[0], { role: 'dragon', mood: 'calm' });
    }),
  );
  expect(level.novelty).toBe(1);
  expect(level.areas[0].entities[0]).toMatchObject({
    role: 'marker',
    mood: 'calm',
    original: { role: 'dragon' },
  });
});

test.each([
  [
    'a later version',
    (level) => Object.assign(level, { schemaVersion: 2 }),
    'needs a newer levelport',
  ],
  [
    'a wrong field',
    (level) => Object.assign(level.areas[0].grid, { rows: 'x' }),
    '/areas/0/grid/rows',
  ],
])('%s is named', async (_, edit, words) => {
  const { diagnostics } = await search(await edited(flatLevel(), edit));
  expect(diagnostics).toMatchObject([
    { message: expect.stringContaining(words), place: { file: 'input/in/level.json' } },
  ]);
});

test('a cut-off file is reported with its line', async () => {
  const files = await levelFiles('in', flatLevel());
  const { diagnostics } = await search({ 'level.json': files['in/level.json'].subarray(0, 400) });
  expect(diagnostics).toMatchObject([{ code: 'damaged', place: { line: expect.any(Number) } }]);
});

test.each(['../secret.png', '/etc/secret.png', 'a\\..\\..\\secret.png', 'notes.txt'])(
  'the image path %s is refused',
  async (key) => {
    const files = await edited(flatLevel(), (level) =>
      Object.assign(level.images, { [key]: { width: 1, height: 1 } }),
    );
    await expect(load({ ...files, 'secret.png': 'x', 'in/notes.txt': 'x' })).rejects.toMatchObject({
      code: 'invalid-level',
    });
  },
);

test('an attachment cannot name a file outside attachments/', async () => {
  const files = await edited(flatLevel(), (level) =>
    level.attachments.push({ name: 'a', file: '.ssh/key', properties: {} }),
  );
  await expect(load({ ...files, 'in/.ssh/key': 'secret' })).rejects.toMatchObject({
    code: 'invalid-level',
  });
});

test('a file that only has the name of an image is not copied', async () => {
  const loaded = await load({
    ...(await levelFiles('in', flatLevel())),
    'in/images/colors.png': 'secret',
  });
  const { files } = await exportFiles(loaded, 'json');
  expect(files['images/colors.png'].toString('latin1')).toMatch(/^.PNG/);
  expect(codesOf(loaded.diagnostics)).toContain('not-an-image');
});

test('a missing image costs a warning, and a damaged mesh an error', async () => {
  const { diagnostics } = await load(
    await edited(flatLevel(), (_, files) => delete files['in/images/colors.png']),
  );
  expect(codesOf(diagnostics)).toEqual(['missing-file']);
  const files = await edited(spatialLevel(), (_, files) =>
    files['in/meshes/yard.bin'].writeFloatLE(Number.NaN),
  );
  await expect(load(files)).rejects.toThrow('not finite');
});

test('a missing sound costs that sound', async () => {
  const { 'in/attachments/creak.wav': _, ...files } = await levelFiles('in', furnishedScene());
  const { level, diagnostics } = await load(files);
  expect(diagnostics).toMatchObject([{ severity: 'warning', code: 'missing-file' }]);
  const door = level.areas[0].entities[1];
  expect(door).toMatchObject({ model: { id: 'door' }, texts: ['notice'] });
  expect(door.sounds).toBeUndefined();
});
