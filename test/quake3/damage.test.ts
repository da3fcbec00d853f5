import { buildBsp } from '#test/builders/quake3/bsp.js';
import { room } from '#test/builders/quake3/draft.js';
import { ARCH, showcase, showcaseArt } from '#test/builders/quake3/showcase.js';
import { plainTga } from '#test/builders/quake3/tga.js';
import { exportGlb } from '#test/support/gltf.js';
import { load } from '#test/support/levels.js';

const loadBytes = (bytes, options?) =>
  load({ 'a.bsp': bytes, 'textures/test/wall.tga': plainTga(9, 9, 9) }, options);
const triangleCount = ({ level }) =>
  level.areas[0].meshes.reduce((sum, mesh) => sum + mesh.triangleCount, 0);
const entryOf = (lump) => 8 + lump * 8;

/** The room with one number overwritten, `offset` bytes into a lump. */
function overwrite(lump, offset, value) {
  const bytes = Buffer.from(buildBsp(room()));
  const start = bytes.readInt32LE(entryOf(lump));
  bytes[Number.isInteger(value) ? 'writeInt32LE' : 'writeFloatLE'](value, start + offset);
  return { bytes, start };
}

test.each([
  ['a NaN coordinate', 10, 44, Number.NaN, 'lump 10 (vertices)', 44, 10],
  ['an infinite coordinate', 10, 4, Number.POSITIVE_INFINITY, 'lump 10 (vertices)', 0, 10],
  ['an index out of range', 11, 8, 4, 'lump 11 (indices)', 8, 10],
  ['an unknown shader', 13, 104, 7, 'lump 13 (surfaces)', 104, 10],
  ['an unknown surface type', 13, 8, 9, 'lump 13 (surfaces)', 0, 10],
  ['a huge vertex count', 13, 16, 2 ** 31 - 1, 'lump 13 (surfaces)', 0, 10],
  ['a lightmap out of range', 13, 28, 5, 'lump 14 (lightmaps)', 0, 12],
  ['too many surfaces in a model', 7, 28, 1000, 'lump 7 (models)', 0, 12],
  ['an unknown plane', 9, 8, -1, 'lump 9 (brushSides)', 8, 12],
  ['a NaN plane', 2, 16, Number.NaN, 'lump 2 (planes)', 16, 12],
])(
  '%s costs only its part',
  async (_, lump, offset, value, structure, recordOffset, trianglesLeft) => {
    const { bytes } = overwrite(lump, offset, value);
    const data = await loadBytes(bytes);
    const start = bytes.readInt32LE(entryOf(Number(/\d+/.exec(structure))));
    expect(data.diagnostics).toMatchObject([
      {
        severity: 'warning',
        code: 'damaged',
        place: { file: 'input/a.bsp', structure, offset: start + recordOffset },
      },
    ]);
    expect(triangleCount(data)).toBe(trianglesLeft);
    await exportGlb(data, { colliders: true });
  },
);

test.each([20, 28, 12])('NaN at byte %i of a vertex is mended', async (offset) => {
  const data = await loadBytes(overwrite(10, offset, Number.NaN).bytes);
  expect([data.diagnostics, triangleCount(data)]).toEqual([[], 12]);
  await exportGlb(data, { lighting: 'lightmap' });
});

test.each(Array.from({ length: 17 }, (_, lump) => lump))(
  'lump %i outside the file is located',
  async (lump) => {
    const bytes = Buffer.from(buildBsp(room()));
    bytes.writeInt32LE(lump % 2 ? 2 ** 31 - 1 : -8, entryOf(lump));
    bytes.writeInt32LE(4096, entryOf(lump) + 4);
    const data = await loadBytes(bytes);
    expect(data.diagnostics[0].place).toMatchObject({
      structure: expect.stringContaining(`lump ${lump} `),
      offset: entryOf(lump),
    });
    await exportGlb(data, { colliders: true });
  },
);

test.each([
  [40, 'cut-off'],
  [144, 'damaged'],
])('a map cut to %i bytes is an error', async (length, code) => {
  await expect(loadBytes(buildBsp(room()).subarray(0, length))).rejects.toMatchObject({
    code,
    place: { structure: 'lump directory' },
  });
});

test('an entity with a broken origin or model keeps its keys', async () => {
  const data = await loadBytes(
    buildBsp(room().entity('a', { origin: 'nan 0 0' }).entity('b', { model: '*9' })),
  );
  expect(data.diagnostics.map(({ place }) => place.entity)).toEqual(['entity-2', 'entity-3']);
  expect(data.level.areas[0].entities[2]).not.toHaveProperty('position');
});

test('a model that many entities share cannot multiply without bound', async () => {
  const draft = room();
  draft.brushEntity('func_static', {}, () =>
    Array.from({ length: 100 }, () => draft.patch(0, ARCH)),
  );
  for (let copy = 0; copy < 1000; copy++) draft.entity('func_static', { model: '*1' });
  await expect(loadBytes(buildBsp(draft))).rejects.toMatchObject({ code: 'limit-exceeded' });
});

test('clouds of any height give a sky', async () => {
  const art = showcaseArt();
  art['scripts/test.shader'] = art['scripts/test.shader'].replace('env/box 256', '- 1e300');
  const data = await load({ 'a.bsp': buildBsp(showcase()), ...art });
  expect(Object.keys((await exportGlb(data)).files)).toHaveLength(7);
});

test('check also looks at the tree and at targets', async () => {
  const { bytes } = overwrite(3, 4, 50);
  expect((await loadBytes(bytes)).diagnostics).toEqual([]);
  expect((await loadBytes(bytes, { thorough: true })).diagnostics).toMatchObject([
    { place: { structure: 'lump 3 (nodes)' } },
  ]);
  const lost = await loadBytes(buildBsp(room().entity('a', { target: 'nobody' })), {
    thorough: true,
  });
  expect(lost.diagnostics).toMatchObject([{ code: 'dangling-reference' }]);
});

test('surfaces that share one vast run of indices are refused before each is checked', async () => {
  const draft = room();
  const [surface] = draft.models[0].surfaces;
  const vast = { ...surface, indices: Array(30_000).fill(0) };
  draft.models[0].surfaces = [vast, ...Array(1000).fill(surface)];
  const bytes = Buffer.from(buildBsp(draft));
  const surfaces = bytes.readInt32LE(entryOf(13));
  // With its last index out of range, none of them becomes a mesh that would count as triangles.
  bytes.writeInt32LE(-1, bytes.readInt32LE(entryOf(11)) + 29_999 * 4);
  for (let at = surfaces; at < surfaces + 1001 * 104; at += 104) {
    bytes.writeInt32LE(0, at + 20);
    bytes.writeInt32LE(30_000, at + 24);
  }
  await expect(loadBytes(bytes)).rejects.toMatchObject({ code: 'limit-exceeded' });
});

test('an entity lump of countless blocks is refused', async () => {
  const [map, entities] = [Buffer.from(buildBsp(room())), Buffer.from('{ }\n'.repeat(200_000))];
  map.writeInt32LE(map.length, entryOf(0));
  map.writeInt32LE(entities.length, entryOf(0) + 4);
  await expect(loadBytes(Buffer.concat([map, entities]))).rejects.toMatchObject({
    code: 'limit-exceeded',
    place: { structure: 'lump 0 (entities)' },
  });
});
