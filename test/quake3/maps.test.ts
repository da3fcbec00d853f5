import { dot, readCollider, rotate } from '@levelport/core';
import type { LoadedLevel } from '@levelport/importers';
import { buildBsp, entityText, packLumps } from '#test/builders/quake3/bsp.js';
import { CONTENTS, Draft, room } from '#test/builders/quake3/draft.js';
import { showcase, showcaseArt } from '#test/builders/quake3/showcase.js';
import { plainTga } from '#test/builders/quake3/tga.js';
import { codesOf, load, search } from '#test/support/levels.js';
import {
  areaOf,
  entityOf,
  faceNormal,
  meshesOf,
  pixelOf,
  trianglesOf,
  volumeOf,
} from './support.js';

const loadDraft = (draft, format?, files = {}) =>
  load({ 'maps/room.bsp': buildBsp(draft, format), ...showcaseArt(), ...files });
const near = (values) => values.map((value) => expect.closeTo(value, 4));

async function volumes({ level, blobs }) {
  const closed = level.areas[0].colliders.filter((collider) => collider.closed);
  const volume = async (collider) =>
    volumeOf(trianglesOf({ positions: await readCollider(blobs, collider) }));
  return Promise.all(
    closed.map(async (one) => [one.kind, one.entity, Math.round(await volume(one))]),
  );
}

describe('the family', () => {
  test.each([
    ['IBSP 46', 'quake3', 128, [160, 120, 80]],
    ['IBSP 47', 'quake3', 128, [160, 120, 80]],
    ['RBSP 1', 'jedi-knight', 128, [40, 30, 20]],
    ['FBSP 1', 'warsow', 512, [160, 120, 80]],
    ['FAKK 12', 'fakk2', 128, [80, 60, 40]],
    ['FAKK 42', 'fakk2', 128, [80, 60, 40]],
  ])('%s gives the same room', async (format, game, side, light) => {
    const data = await loadDraft(room({ side }), format);
    expect(data.diagnostics).toEqual([]);
    expect(data.level).toMatchObject({ title: 'A Room', source: { game, format } });
    const [mesh] = await meshesOf(data);
    expect(areaOf(trianglesOf(mesh))).toBe(4 * 256 * 256);
    for (const triangle of trianglesOf(mesh))
      expect(
        dot(faceNormal(triangle), [-triangle[0][0], -triangle[0][1], 64 - triangle[0][2]]),
      ).toBeGreaterThan(0);
    expect(await pixelOf(data, mesh.lightmap)).toEqual([...light, 255]);
  });

  test("Quake Live's advertisements are kept, and Wolfenstein's shorter directory has none", async () => {
    const advertisements = Buffer.alloc(128).fill('sign', 64, 68);
    const live = await load({ 'a.bsp': buildBsp(room(), 'IBSP 47', { advertisements }) });
    expect(live.level.areas[0].properties.advertisements).toMatchObject([{ model: 'sign' }]);
    const wolfenstein = await load({ 'a.bsp': buildBsp(room()).fill(47, 4, 5) });
    expect(codesOf(wolfenstein.diagnostics)).toEqual(['missing-art']);
  });

  test.each([
    ['2015 18', 28, 15, { checksum: true }],
    ['2015 19', 28, 14, { checksum: true }],
    ['EALA 21', 28, 14, { checksum: true }],
  ])('%s gives its entities, and says that this is all', async (format, count, index, layout) => {
    const lumps = Array(count)
      .fill(undefined)
      .with(index, Buffer.from(entityText(room().entities)));
    const data = await load({ 'a.bsp': packLumps(format, lumps, layout) });
    expect(entityOf(data, 'info_player_deathmatch').position).toEqual([0, 0, 24]);
    expect(codesOf(data.diagnostics)).toEqual(['untried-format']);
  });

  test.each([
    ['GoldSrc', Buffer.alloc(124).fill(30, 0, 1)],
    ['Soldier of Fortune', packLumps('IBSP 46', Array(22).fill(new Uint8Array(20)))],
    ['IBSP 99', packLumps('IBSP 99', [])],
  ])('%s is named', async (name, bytes) => {
    const { levels, diagnostics } = await search({ 'a.bsp': bytes });
    expect(levels).toEqual([]);
    expect(diagnostics).toMatchObject([
      { code: 'unsupported-format', message: expect.stringContaining(name) },
    ]);
  });
});

describe('light', () => {
  test('keeps its hue where it is too bright', async () => {
    const data = await loadDraft(room({ light: [200, 100, 40] }));
    expect(await pixelOf(data, 'lightmaps/lm_0000.png')).toEqual([255, 127, 51, 255]);
  });

  test('comes from files beside the map, without their deluxe pages', async () => {
    const pages = {
      'maps/room/lm_0000.tga': plainTga(10, 20, 30),
      'maps/room/lm_0001.tga': plainTga(0, 0, 255),
    };
    const data = await loadDraft(showcase(), 'IBSP 46', pages);
    expect(
      Object.keys(data.level.images).filter((key) => key.startsWith('lightmaps')),
    ).toHaveLength(1);
    expect(await pixelOf(data, 'lightmaps/lm_0000.png')).toEqual([40, 80, 120, 255]);
  });

  test('falls back on vertex colours', async () => {
    const data = await loadDraft(showcase());
    expect(codesOf(data.diagnostics)).toEqual(['missing-art']);
    expect([...(await meshesOf(data))[0].colors.subarray(0, 4)]).toEqual([128, 128, 128, 255]);
  });
});

describe('a map with one of everything', () => {
  let data: LoadedLevel;
  const material = (name) => data.level.materials.find(({ id }) => id === `test/${name}`);
  beforeAll(async () => {
    data = await loadDraft(showcase());
  });

  test('draws one of its two patches and both copies of its plant', async () => {
    expect((await meshesOf(data))[0].indices.length / 3).toBe(12 + 72 + 2);
  });

  test('has colliders of each kind, which face outward', async () => {
    const [door, teleporter] = ['func_door', 'trigger_teleport'].map(
      (name) => entityOf(data, name).id,
    );
    expect(await volumes(data)).toEqual([
      ['solid', undefined, 4 * 256 * 256 * 16 + 64 * 64 * 8],
      ['liquid', undefined, 64 * 64 * 16],
      ['hazard', undefined, 64 * 64 * 16],
      ['clip', undefined, 32 ** 3 / 2],
      ['solid', door, 32 * 8 * 64],
      ['trigger', teleporter, 16 * 16 * 64],
    ]);
    const curves = data.level.areas[0].colliders.find(({ closed }) => !closed);
    const triangles = trianglesOf({ positions: await readCollider(data.blobs, curves) });
    expect(triangles.map((triangle) => faceNormal(triangle)[2] > 0)).toEqual(Array(36).fill(true));
  });

  test('places a door at its centre, unturned', async () => {
    const door = entityOf(data, 'func_door');
    expect(door).toMatchObject({
      role: 'door',
      name: 'gate',
      position: [-48, 36, 32],
      halfExtents: [16, 4, 32],
    });
    expect(door.rotation).toBeUndefined();
    const { positions } = (await meshesOf(data)).find(({ entity }) => entity === door.id);
    expect(Math.max(...positions)).toBe(32);
  });

  test('links the teleporter, and aims the camera', () => {
    const exit = entityOf(data, 'misc_teleporter_dest');
    expect(entityOf(data, 'trigger_teleport').links).toEqual([
      { type: 'teleport', entity: exit.id },
    ]);
    const { camera, rotation } = entityOf(data, 'info_player_intermission');
    expect(camera.overview).toBe(true);
    expect(rotate(rotation, [1, 0, 0])).toEqual(near([-Math.SQRT1_2, 0, -Math.SQRT1_2]));
    expect(entityOf(data, 'light').light).toEqual({
      type: 'point',
      color: '#ff8000',
      intensity: 200,
    });
  });

  test('reduces its shaders', async () => {
    expect(material('lamp')).toMatchObject({
      glowImage: 'images/textures/test/glow.png',
      glowColor: '#808080',
    });
    expect(material('grate')).toMatchObject({ blend: 'mask', doubleSided: true });
    expect(material('stain')).toMatchObject({ blend: 'multiply', decal: true });
    expect(material('fog')).toBeUndefined();
    expect(await pixelOf(data, material('flame').image)).toEqual([0, 0, 0, 255]);
    expect(await pixelOf(data, material('pad').glowImage, 0)).toEqual([100, 50, 0, 255]);
    expect(await pixelOf(data, material('pad').glowImage, 3)).toEqual([0, 0, 0, 255]);
  });

  test('paints clouds over the sky box', async () => {
    const { data: bytes } = await data.blobs.pixels(data.level.areas[0].sky.faces.up);
    const blues = bytes.filter((_, at) => at % 4 === 2).sort();
    expect(blues[0]).toBeLessThan(100);
    expect(blues.at(-1)).toBeGreaterThan(180);
  });

  test('keeps its fog and flares', () => {
    expect(data.level.areas[0].properties).toEqual({
      fogs: [
        {
          shader: 'test/fog',
          bounds: { min: [-128, -128, -16], max: [128, 128, 0] },
          color: '#ff8000',
          opaqueAt: 256,
        },
      ],
      flares: [{ shader: 'textures/test/wall', positions: [[1, 2, 3]] }],
    });
  });
});

test('a cloud image that is missing is named, though the sky has another', async () => {
  const draft = room({ texture: 'textures/test/sky' });
  const { diagnostics } = await load({
    'maps/room.bsp': buildBsp(draft),
    'scripts/sky.shader':
      'textures/test/sky\n{\nsurfaceparm sky\nskyparms - 512 -\n{\nmap env/low\n}\n{\nmap env/high\nblendfunc add\n}\n}\n',
    'env/low.tga': plainTga(9, 9, 9),
  });
  expect(diagnostics).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('env/high') },
  ]);
});

test('a model built round a pivot stays at its origin, and a solid trigger is a trigger', async () => {
  const draft = new Draft();
  const solid = draft.shader('wall', CONTENTS.solid);
  draft
    .brushEntity('func_rotating', { origin: [100, 0, 0] }, () =>
      draft.box(solid, [0, 0, 0], [8, 8, 8]),
    )
    .brushEntity('trigger_multiple', {}, () => draft.brush(solid, [0, 0, 0], [2, 2, 2]));
  const data = await loadDraft(draft);
  expect(entityOf(data, 'func_rotating').position).toEqual([100, 0, 0]);
  expect(Math.min(...(await meshesOf(data))[0].positions)).toBe(0);
  expect(await volumes(data)).toEqual([
    ['solid', 'entity-1', 512],
    ['trigger', 'entity-2', 8],
  ]);
});

test('every key is kept, whatever its name or case, and however often it occurs', async () => {
  const entities = Buffer.from('{ "classname" "x" "__proto__" "a" "Wait" "1" "wait" "2" }');
  const { properties, original } = entityOf(
    await load({ 'a.bsp': buildBsp(room(), 'IBSP 46', { entities }) }),
    'x',
  );
  expect(Object.entries(properties)).toEqual([
    ['classname', 'x'],
    ['__proto__', 'a'],
    ['wait', '2'],
  ]);
  expect(original.pairs).toContainEqual(['Wait', '1']);
});
