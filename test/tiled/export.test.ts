import { join } from 'node:path';
import { cropPixels } from '@levelport/core';
import { isometricLevel, platformLevel } from '#test/builders/tiled/levels.js';
import { decodePicture } from '#test/support/decode-picture.js';
import { tempFolder } from '#test/support/folders.js';
import { codesOf, exportFiles, load } from '#test/support/levels.js';
import { describeWith } from '#test/support/outside.js';
import {
  comparePictures,
  flattenLayers,
  rasterize,
  readWithTiled,
  TILED_PROGRAMS,
} from '#test/support/tiled.js';

const valuesOf = ({ properties = [] }) =>
  Object.fromEntries(properties.map(({ name, value }) => [name, value]));
const objectsOf = (map) => flattenLayers(map).flatMap(({ objects }) => objects ?? []);
const objectOf = (map, id) => objectsOf(map).find((object) => valuesOf(object).entityId === id);
const SHAPE_LAYERS = ['markers', 'Entities', 'Ranges', 'Paths'];

async function exportJson(data, options?) {
  const { files, diagnostics } = await exportFiles(data, 'tmj', options);
  return { files, diagnostics, read: (path) => JSON.parse(files[path].toString()) };
}

const platform = await exportJson(await platformLevel());

describe('the profile that engine loaders accept', () => {
  const { read } = platform;

  test('a sprite hangs by its bottom left, whatever its own anchor', () => {
    expect(objectOf(read('1000.tmj'), 'bat')).toMatchObject({
      type: 'bat',
      x: 88,
      y: 52,
      width: 24,
      height: 24,
    });
  });

  test('properties are scalars, under names that are free', () => {
    const map = read('1000.tmj');
    expect(valuesOf(objectOf(map, 'bat'))).toEqual({
      ...{
        entityId: 'bat',
        role: 'actor',
        team: 'hostile',
        holds: 'key',
        scriptId: 'flap',
        scriptText: 'flap()',
      },
      ...{ 'speed.x': 1, 'speed.y': -0.5, game_name: 'Boris', game_role: 'boss', target: 't1' },
      ...{ flags: '4294967295', loot: '[1,"two"]', owner: 'null' },
      targetLink: objectOf(map, 'coin').id,
      range: objectsOf(map).find(({ type }) => type === 'range').id,
      path: objectsOf(map).find(({ type }) => type === 'path').id,
    });
  });

  test('a link to another map names its file and its object', () => {
    expect(valuesOf(objectOf(read('1000.tmj'), 'door'))).toMatchObject({
      exitMap: '1001.tmj',
      exitObject: objectOf(read('1001.tmj'), 'lamp').id,
      'exit.secretLevel': 'next',
    });
  });

  test('tiles lie on a sheet, with frames side by side and `collides` where they are solid', () => {
    const [blocks] = read('1000.tmj').tilesets;
    const [solid, lava] = ['solid', 'lava'].map((name) =>
      blocks.tiles.find(({ type }) => type === name),
    );
    expect(blocks.image).toBe('art/blocks.png');
    expect(valuesOf(solid)).toEqual({ collides: true });
    expect(solid.objectgroup.objects).toMatchObject([{ width: 16, height: 16 }]);
    expect(lava.animation.map(({ tileid }) => tileid)).toEqual([lava.id, lava.id + 1]);
  });

  test('maps name their neighbours, and share one whole background', () => {
    const [left, right] = [read('1000.tmj'), read('1001.tmj')];
    expect([valuesOf(left).neighborRight, valuesOf(right).neighborLeft]).toEqual([
      '1001.tmj',
      '1000.tmj',
    ]);
    expect(left.layers[0]).toEqual(right.layers[0]);
    expect(left.layers[0]).toMatchObject({ imagewidth: 128, imageheight: 96 });
    expect(left.layers[0].repeatx).toBeUndefined();
  });

  test('only what is solid becomes a wall, and all of it reads back', async () => {
    const data = await platformLevel();
    const [solid, floor, lava] = data.level.tilesets[0].tiles;
    lava.collision = [{ ...solid.collision[0], class: 'hazard' }];
    floor.collision = [{ ...solid.collision[0], class: 'one-way' }];
    const ground = data.level.areas[0].layers.find(({ kind }) => kind === 'tiles');
    ground.cells[0] = ground.palette.push({ ...ground.palette[0], tile: floor.id });
    const { files, read } = await exportJson(data);
    const map = read('1000.tmj');
    const tiles = map.tilesets[0].tiles;
    expect(
      tiles.map((tile) => [valuesOf(tile).collides, valuesOf(tile.objectgroup.objects[0])]),
    ).toEqual([
      [true, {}],
      [undefined, { physics_layer: 1, 'unity:IsTrigger': true }],
      [true, { one_way: true }],
    ]);
    for (const kind of ['range', 'path', 'door']) {
      const object = objectsOf(map).find(({ type }) => type === kind);
      expect(valuesOf(object)).toMatchObject({ godot_node_type: 'area', 'unity:IsTrigger': true });
    }
    expect((await load(files)).level).toEqual(data.level);
  });

  test('each map says which is first and which Tiled it is for, and embeds only what it needs', () => {
    const second = read('1001.tmj');
    expect([second, read('main.world')].map((each) => valuesOf(each).firstMap)).toEqual([
      '1000.tmj',
      '1000.tmj',
    ]);
    expect(second.tiledversion).toBe('1.10.2');
    expect(second.tilesets.map(({ name }) => name)).toEqual(['blocks']);
  });

  test('the project has each class, in the colour of its role', () => {
    const { propertyTypes } = read('made.tiled-project');
    expect(propertyTypes.find(({ name }) => name === 'coin')).toMatchObject({
      ...{ type: 'class', color: '#facc15', useAs: ['object', 'tile'] },
      members: [{ name: 'worth', type: 'int', value: 0 }],
    });
  });
});

test('a script that many objects share is written once', async () => {
  const data = await platformLevel();
  for (const { links } of data.level.areas[0].entities)
    links.push({ type: 'script', script: 'flap' });
  const { files } = await exportJson(data);
  expect(files['1000.tmj'].toString().split('flap()')).toHaveLength(2);
});

test('XML says that it cannot hold a control character', async () => {
  const { files, diagnostics } = await exportFiles(await platformLevel(), 'tiled');
  expect(files['1000.tmx'].toString()).toContain(
    'name="Bell\ufffd &amp; &lt;&quot;bat&quot;&gt;&#xD;&#xA;"',
  );
  expect(codesOf(diagnostics)).toEqual(['not-exported']);
});

test('a merged map links across what were two, and comes back as an ordinary map', async () => {
  const { files, read } = await exportJson(await platformLevel(), { merge: true });
  const map = read('main.tmj');
  expect(map).toMatchObject({ width: 16, height: 6 });
  expect(valuesOf(map)['level.lives']).toBe(3);
  expect(objectOf(map, '1001/lamp')).toMatchObject({
    x: 192,
    y: 10,
    id: valuesOf(objectOf(map, '1000/door')).exit,
  });
  expect((await load(files)).level.source.game).toBe('tiled');
});

describe('an isometric map', () => {
  test('is cropped to its view, and tells the way back to the game', async () => {
    const map = (await exportJson(await isometricLevel())).read('made.tmj');
    expect(map).toMatchObject({ width: 17, height: 18 });
    const { x, y } = objectOf(map, 'spot');
    const toGame = JSON.parse(valuesOf(map).toGame);
    expect(toGame[0] * x + toGame[1] * y + toGame[3]).toBeCloseTo(2 * 777.25 + 10);
    expect(toGame[4] * x + toGame[5] * y + toGame[7]).toBeCloseTo(-2 * 533.5 + 20);
    expect(objectOf(map, 'glow').ellipse).toBe(true);
    expect(map.layers.slice(0, 2).map(({ visible }) => visible)).toEqual([true, false]);
  });

  test('has its large art cut into JPEGs that engines can load', async () => {
    const [day] = (await exportJson(await isometricLevel(20))).read('made.tmj').layers;
    expect(day.layers).toMatchObject([
      { image: 'art/map-day-1.jpg', imagewidth: 2048, imageheight: 200 },
      { image: 'art/map-day-2.jpg', imagewidth: 2048 },
      { image: 'art/map-day-3.jpg', imagewidth: 624, offsetx: day.layers[0].offsetx + 4096 },
    ]);
  });
});

describeWith({ programs: TILED_PROGRAMS }, 'the real Tiled', () => {
  const folderOf = async (data, format, options?) =>
    tempFolder((await exportFiles(data, format, options)).files);
  const pictureOf = async (data) =>
    decodePicture(Object.values((await exportFiles(data, 'png')).files)[0]);

  test.each([
    ['tiled', 'main.world', {}],
    ['tmj', 'main.world', {}],
    ['tiled', 'main.tmx', { merge: true }],
  ])('draws %s: %s as levelport draws the level', async (format, file, options) => {
    const data = await platformLevel();
    const drawn = await rasterize(join(await folderOf(data, format, options), file), SHAPE_LAYERS);
    expect(comparePictures(drawn, await pictureOf(data)).worst).toBe(0);
  });

  test('draws art, tiles and sprites of an isometric map in line', async () => {
    const data = await isometricLevel();
    const folder = await folderOf(data, 'tiled');
    const { offsetx: x, offsety: y } = readWithTiled(join(folder, 'made.tmx')).layers[0];
    const ours = await pictureOf(data);
    const drawn = await rasterize(join(folder, 'made.tmx'), SHAPE_LAYERS);
    // The art has been through JPEG once more.
    expect(comparePictures(cropPixels(drawn, { ...ours, x, y }), ours).worst).toBeLessThan(6);
  });

  test.each([platformLevel, isometricLevel])(
    'keeps every object and property of %o',
    async (build) => {
      const data = await build();
      const summary = (map) =>
        objectsOf(map).map((object) => {
          const { id, type, gid, x, y, width, height, polygon, point } = object;
          return {
            id,
            type,
            gid,
            x,
            y,
            width,
            height,
            polygon,
            point,
            properties: valuesOf(object),
          };
        });
      const { files, read } = await exportJson(data);
      const name = Object.keys(files)[0];
      const saved = readWithTiled(
        join(await folderOf(data, 'tiled'), name.replace('.tmj', '.tmx')),
      );
      expect(summary(saved)).toEqual(
        JSON.parse(JSON.stringify(summary(read(name))).replaceAll('.tmj', '.tmx')),
      );
      expect(summary(readWithTiled(join(tempFolder(files), name)))).toEqual(summary(read(name)));
    },
  );
});
