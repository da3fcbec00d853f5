import { dot, readCollider, readMesh } from '@levelport/core';
import { buildBsp } from '#test/builders/quake3/bsp.js';
import { CONTENTS, room } from '#test/builders/quake3/draft.js';
import { bar, buildMd3 } from '#test/builders/quake3/md3.js';
import { ARCH } from '#test/builders/quake3/showcase.js';
import { plainTga } from '#test/builders/quake3/tga.js';
import { load } from '#test/support/levels.js';
import { entityOf, faceNormal, trianglesOf, volumeOf } from './support.js';

const SHARD = 'models/powerups/armor/shard.md3';
const GUN = 'models/weapons2/machinegun/machinegun';
const cube = (shader = 'skin') => buildMd3([bar(shader, -2, 2, 2)]);

const loadPack = (draft, files = {}, lumps = {}) =>
  load({
    'maps/a.bsp': buildBsp(draft, 'IBSP 46', lumps),
    'textures/test/wall.tga': plainTga(9, 9, 9),
    'skin.tga': plainTga(200, 0, 0),
    ...files,
  });
const withShard = (keys = {}) => room().entity('item_armor_shard', { origin: [0, 0, 60], ...keys });
const firstMesh = ({ level, blobs }) => readMesh(blobs, level.models[0].meshes[0]);
const boundsOf = ({ positions }) =>
  [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => pick(...positions.filter((_, at) => at % 3 === axis))),
  );

test('items share one model, which faces outward and ignores their angle', async () => {
  const draft = withShard({ angle: 90 }).entity('item_armor_shard', { origin: [40, 0, 60] });
  const data = await loadPack(draft, { [SHARD]: cube() });
  expect(data.diagnostics).toEqual([]);
  const uses = data.level.areas[0].entities.flatMap(({ model }) => model ?? []);
  expect(uses).toMatchObject([{ id: SHARD, rotation: [0, 0, 0, 1] }, { id: SHARD }]);
  expect(data.level.models).toMatchObject([{ colliders: [{ kind: 'trigger' }] }]);
  const reach = await readCollider(data.blobs, data.level.models[0].colliders[0]);
  expect(volumeOf(trianglesOf({ positions: reach }))).toBeCloseTo(30 ** 3);
  const mesh = await firstMesh(data);
  const triangles = trianglesOf(mesh);
  expect(volumeOf(triangles)).toBeCloseTo(64);
  for (const [index, triangle] of triangles.entries()) {
    const normal = mesh.normals.subarray(mesh.indices[index * 3] * 3);
    expect(dot(faceNormal(triangle), normal)).toBeGreaterThanOrEqual(0);
  }
  expect(data.level.materials.at(-1)).toMatchObject({
    image: 'images/skin.png',
    lighting: 'vertex',
  });
});

test('a weapon has its barrel on its tag, and is enlarged and centred', async () => {
  const tag = [
    [10, 0, 0],
    [0, 1, 0],
    [-1, 0, 0],
    [0, 0, 1],
  ];
  const data = await loadPack(room().entity('weapon_machinegun', { origin: [0, 0, 60] }), {
    [`${GUN}.md3`]: buildMd3([bar('skin', 0, 8, 2, { axis: 0 })], { tag_barrel: tag }),
    [`${GUN}_barrel.md3`]: buildMd3([bar('skin', 0, 20, 1, { axis: 0 })]),
  });
  expect(boundsOf(await firstMesh(data))).toEqual([
    [-4, -3, -3],
    [12.5, 30, 3],
  ]);
  expect(entityOf(data, 'weapon_machinegun').model.offset).toEqual([0, 0, 15 + 12 - 60]);
});

const slab = (draft, shader = 0) => draft.brush(shader, [10, -20, 0], [40, 20, 20]);

test.each([
  ['on the floor', {}, () => {}, 15],
  ['in the air if it is suspended', { spawnflags: 1 }, () => {}, 60],
  ['on a ledge that the edge of its box meets', {}, slab, 35],
  ['below a player clip', {}, (draft) => slab(draft, draft.shader('clip', CONTENTS.clip)), 15],
  [
    'on a curve',
    { origin: [32, 32, 60] },
    (draft) => draft.patch(0, ARCH),
    expect.closeTo(45, -0.7),
  ],
  [
    'on a plat where that rests',
    {},
    (draft) => draft.brushEntity('func_plat', { height: 8 }, () => slab(draft)),
    27,
  ],
  ['where it is in a wall', { origin: [125, 0, 60] }, () => {}, 60],
  ['where it is over the void', { origin: [500, 0, 60] }, () => {}, 60],
])('an item rests %s', async (_, keys, build, height) => {
  const draft = withShard(keys);
  build(draft);
  const { position, model } = entityOf(await loadPack(draft), 'item_armor_shard');
  expect(position[2]).toBe(60);
  expect(position[2] + model.offset[2] - 4).toEqual(height);
});

test('an item is lit by the samples round it that are not in a wall', async () => {
  // The room's grid is 5 x 5 x 2. This is the middle of its lower layer, and the next along X.
  const lightGrid = new Uint8Array(50 * 8);
  lightGrid.set([10, 10, 10, 40, 0, 0, 64, 64, 30, 10, 10, 20, 0, 0, 64, 64], 12 * 8);
  const data = await loadPack(
    withShard({ origin: [32, 10, 60] }),
    { [SHARD]: cube() },
    { lightGrid },
  );
  expect(entityOf(data, 'item_armor_shard').model.light).toEqual({
    ambient: '#503838',
    directed: '#780000',
    direction: [0, 1, 0],
  });
});

test('a shader that only reflects gets UVs from its normals, and a glint does not glow', async () => {
  const script = `chrome { { map skin\ntcGen environment }
    { map glint\ntcGen environment\nblendFunc GL_SRC_ALPHA GL_ONE\nalphaGen lightingSpecular } }`;
  const flat = bar('chrome', -2, 2, 2);
  for (const vertex of flat.vertices) vertex.uv = [0, 0];
  const data = await loadPack(withShard(), {
    [SHARD]: buildMd3([flat]),
    'scripts/a.shader': script,
    'glint.tga': plainTga(255, 255, 255),
  });
  const material = data.level.materials.at(-1);
  expect(material).toMatchObject({ image: 'images/skin.png', lighting: 'none' });
  expect(material.glowImage).toBeUndefined();
  const { uvs } = await firstMesh(data);
  expect(Math.max(...uvs) - Math.min(...uvs)).toBeGreaterThan(0.5);
});

test("a mover's model2 lies at its origin, and is missed if it is not there", async () => {
  const draft = room();
  draft.brushEntity('func_bobbing', { model2: '/Models/Fan.md3' }, () => slab(draft));
  const data = await loadPack(draft, { 'models/fan.md3': cube() });
  expect(entityOf(data, 'func_bobbing')).toMatchObject({
    position: [25, 0, 10],
    model: { id: data.level.models[0].id, offset: [-25, 0, -10] },
  });
  expect((await loadPack(draft)).diagnostics).toMatchObject([
    {
      severity: 'warning',
      message: '1 model not found: models/fan.md3. For items, boxes stand in.',
    },
  ]);
});

test('missing items are boxes, and share one warning', async () => {
  const draft = withShard().entity('item_quad', { origin: [40, 0, 60] });
  const alone = await loadPack(draft);
  expect(alone.diagnostics).toMatchObject([{ severity: 'warning', code: 'missing-art' }]);
  expect(alone.level.models).toMatchObject([{ standIn: true }, { standIn: true }]);
  expect(volumeOf(trianglesOf(await firstMesh(alone)))).toBeCloseTo(16 ** 3);
});

const SURFACE = 108 + 56;

test.each([
  ['another version', 4, 16],
  ['a vast count of tags', 80, 2 ** 31 - 1],
  ['a vast count of surfaces', 84, 2 ** 31 - 1],
  ['a vast count of vertices', SURFACE + 80, 2 ** 31 - 1],
  ['more triangles than it holds', SURFACE + 84, 5000],
  ['a surface that leads to itself', SURFACE + 104, 0],
  ['an index out of range', SURFACE + 108, 999],
  ['a box that is no number', 108, -1],
])('models with %s cost only themselves, and one warning', async (_, offset, value) => {
  const damaged = Buffer.from(cube());
  damaged.writeInt32LE(value, offset);
  const draft = withShard()
    .entity('item_armor_body', { origin: [40, 0, 60] })
    .entity('item_armor_combat', { origin: [80, 0, 60] });
  const { level, diagnostics } = await loadPack(draft, {
    [SHARD]: damaged,
    'models/powerups/armor/armor_red.md3': damaged,
    'models/powerups/armor/armor_yel.md3': cube(),
  });
  expect(level.models.map(({ name }) => name)).toEqual(['armor', 'armor_yel']);
  expect(diagnostics).toMatchObject([
    {
      severity: 'warning',
      message: expect.stringContaining('armor_red.md3'),
      place: { file: expect.stringContaining('shard.md3'), offset: expect.any(Number) },
    },
  ]);
});
