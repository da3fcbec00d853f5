import { join } from 'node:path';
import { isometricLevel, platformLevel } from '#test/builders/tiled/levels.js';
import { noisePng, tmx } from '#test/builders/tiled/maps.js';
import { buildSample } from '#test/builders/tiled/sample.js';
import { tempFolder } from '#test/support/folders.js';
import { codesOf, exportFiles, load, search } from '#test/support/levels.js';
import { describeWith } from '#test/support/outside.js';
import { saveTilesetWithTiled, saveWithTiled, TILED_PROGRAMS } from '#test/support/tiled.js';

const LEVELS = {
  platform: platformLevel,
  isometric: () => isometricLevel(20),
  sample: async () => load(await buildSample()),
};
const CASES = Object.keys(LEVELS).flatMap((name) =>
  ['tiled', 'tmj'].map((format) => [name, format]),
);

test.each(CASES)('the %s level comes back from %s as it was', async (name, format) => {
  const data = await LEVELS[name]();
  const back = await load((await exportFiles(data, format)).files);
  expect(back.level).toEqual(data.level);
  expect(back.diagnostics).toEqual([]);
  for (const key of data.blobs.keys()) {
    expect(Buffer.from(await back.blobs.bytes(key)).equals(await data.blobs.bytes(key))).toBe(true);
  }
});

describeWith({ programs: TILED_PROGRAMS }, 'after Tiled has saved every file', () => {
  test.each(CASES)('the %s level comes back from %s as it was', async (name, format) => {
    const data = await LEVELS[name]();
    const { files } = await exportFiles(data, format);
    const folder = tempFolder(files);
    for (const path of Object.keys(files)) {
      if (/\.tm[xj]$/.test(path)) saveWithTiled(join(folder, path));
      if (path.endsWith('.tsx')) saveTilesetWithTiled(join(folder, path));
    }
    expect((await load(folder)).level).toEqual(data.level);
  });
});

describeWith({ programs: TILED_PROGRAMS }, 'after Tiled has saved the maps into a copy', () => {
  test('the level is as it was, though they point at the first folder', async () => {
    const data = await platformLevel();
    const { files } = await exportFiles(data, 'tiled');
    const [first, copy] = [tempFolder(files), tempFolder(files)];
    for (const map of ['1000.tmx', '1001.tmx']) saveWithTiled(join(first, map), join(copy, map));
    expect((await load(copy)).level).toEqual(data.level);
  });
});

/** Exports the platform level, lets `edit` change the parsed files, and reads the folder back. */
async function afterEdit(edit, build = platformLevel) {
  const data = await build();
  const { files } = await exportFiles(data, 'tmj');
  const isJson = (path) => /\.(tmj|world|json)$/.test(path);
  const parsed = Object.fromEntries(
    Object.entries(files).map(([path, bytes]) => [path, isJson(path) ? JSON.parse(bytes) : bytes]),
  );
  const map = Object.values(parsed)[0];
  const layer = (name) => map.layers.find((each) => each.name === name);
  const object = (type) =>
    map.layers.flatMap(({ objects }) => objects ?? []).find((each) => each.type === type);
  await edit({ files: parsed, map, layer, object, world: parsed['main.world'] });
  const edited = Object.entries(parsed).map(([path, value]) => [
    path,
    isJson(path) ? JSON.stringify(value) : value,
  ]);
  const { level, diagnostics } = await load(Object.fromEntries(edited));
  const [area] = level.areas;
  return {
    level,
    area,
    before: data.level,
    codes: codesOf(diagnostics),
    entity: (id) => area.entities.find((each) => each.id === id),
  };
}

const propertyOf = (owner, name) => owner.properties.find((each) => each.name === name);
const without = (list, item) => list.splice(list.indexOf(item), 1);

describe('edits', () => {
  test('a moved sprite keeps all else', async () => {
    const { entity, before } = await afterEdit(({ object }) =>
      Object.assign(object('coin'), { x: 16, y: 32 }),
    );
    expect(entity('coin')).toEqual({ ...before.areas[0].entities[1], position: [20, 28] });
  });

  test('a painted tile', async () => {
    const { area } = await afterEdit(({ layer }) => {
      const { data } = layer('blocks');
      data[0] = data[26] + 2 ** 31;
    });
    const { palette, cells } = area.layers[1];
    expect(palette[cells[0] - 1]).toEqual({ tileset: 'blocks', tile: 200, flipX: true });
  });

  test('a new object inherits from its tile, and takes the role of its like', async () => {
    const { entity } = await afterEdit(({ layer, object }) =>
      layer('things').objects.push({
        id: 50,
        gid: object('coin').gid,
        x: 0,
        y: 8,
        width: 8,
        height: 8,
      }),
    );
    expect(entity('object-50')).toEqual({
      ...{
        id: 'object-50',
        role: 'item',
        class: 'coin',
        layer: 'things',
        links: [],
        position: [4, 4],
      },
      ...{ properties: { worth: 5 }, sprite: { tileset: 'things', tile: 0 } },
    });
  });

  test('a copy gets an id of its own, even when it comes first', async () => {
    const { area, entity } = await afterEdit(({ layer, object }) =>
      layer('things').objects.unshift({ ...object('bat'), id: 50, x: 0 }),
    );
    expect(entity('bat').position).toEqual([100, 40]);
    expect(entity('object-50')).toMatchObject({
      position: [12, 40],
      properties: entity('bat').properties,
    });
    expect(area.entities.filter(({ layer }) => layer === 'things').map(({ id }) => id)).toEqual([
      'object-50',
      'coin',
      'bat',
    ]);
  });

  test('an object with another tile becomes what that tile is', async () => {
    const { entity } = await afterEdit(({ object }) => object('coin').gid++);
    expect(entity('coin')).toMatchObject({
      class: 'gem',
      properties: { worth: 50 },
      sprite: { tile: 1 },
    });
  });

  test('changed, added and removed properties', async () => {
    const { entity } = await afterEdit(({ object }) => {
      const bat = object('bat');
      Object.assign(propertyOf(bat, 'speed.y'), { value: 3 });
      Object.assign(propertyOf(bat, 'loot'), { value: '[3]' });
      Object.assign(propertyOf(bat, 'game_name'), { value: 'Doris' });
      Object.assign(propertyOf(bat, 'team'), { value: 'friendly' });
      without(bat.properties, propertyOf(bat, 'flags'));
      bat.properties.push({ name: 'glow', type: 'color', value: '#ff102030' });
    });
    const { properties, propertyTypes, team } = entity('bat');
    expect(properties).toEqual({
      speed: { x: 1, y: 3 },
      loot: [3],
      name: 'Doris',
      role: 'boss',
      target: 't1',
      owner: null,
      glow: '#ff102030',
    });
    expect([propertyTypes, team]).toEqual([{ glow: { type: 'color' } }, 'friendly']);
  });

  test('a stretched range, a shorter path and a link to something else', async () => {
    const { entity } = await afterEdit(({ object }) => {
      object('range').width = 10;
      object('path').polygon.pop();
      propertyOf(object('bat'), 'targetLink').value = object('door').id;
    });
    expect(entity('bat')).toMatchObject({
      range: { x: 60, width: 10 },
      path: {
        points: [
          [100, 40],
          [70, 40],
        ],
        closed: true,
      },
      links: [{ type: 'target', entity: 'door' }, { script: 'flap' }],
    });
  });

  test('a deleted object takes along its range and what it held', async () => {
    const { area } = await afterEdit(({ layer, object }) =>
      without(layer('things').objects, object('bat')),
    );
    expect(area.entities.map(({ id }) => id)).toEqual(['start', 'coin', 'door']);
  });

  test('a new screen gets its id from its place, whether it is a copy or made from nothing', async () => {
    const { level, codes } = await afterEdit(({ files, map, world, layer }) => {
      files['copy.tmj'] = map;
      files['blank.tmj'] = {
        ...map,
        properties: [],
        layers: [{ ...layer('blocks'), id: 1, name: 'Tile Layer 1' }],
      };
      world.maps.push(
        { fileName: 'copy.tmj', x: 128, y: 96 },
        { fileName: 'blank.tmj', x: -128, y: -96 },
      );
    });
    const [first, , copy, blank] = level.areas;
    expect(copy).toMatchObject({
      id: '1101',
      name: 'Room 1101',
      placement: { group: 'main', x: 128, y: 96 },
    });
    expect([copy.layers, copy.entities]).toEqual([first.layers, first.entities]);
    expect(blank).toMatchObject({
      id: '899',
      layers: [{ ...first.layers[1], name: 'Tile Layer 1' }],
      entities: [],
    });
    expect(codes).toEqual([]);
  });

  test('a moved screen is renumbered, and links follow it', async () => {
    const { level, entity } = await afterEdit(({ world }) =>
      Object.assign(world.maps[1], { x: 0, y: 96 }),
    );
    expect(level.areas.map(({ id }) => id)).toEqual(['1000', '1100']);
    expect(entity('door').links[0]).toEqual({ type: 'exit', area: '1100', entity: 'lamp' });
  });

  test('a screen that is taken out of its world is gone, and so are the links to it', async () => {
    const { level, codes } = await afterEdit(({ world }) => world.maps.pop());
    expect(level.areas).toHaveLength(1);
    expect(codes).toEqual(['not-imported', 'dangling-reference']);
  });

  test('a tile that is changed in one map of JSON is changed for all', async () => {
    const { level } = await afterEdit(({ map }) => {
      map.tilesets[0].tiles[0].type = 'stone';
    });
    expect(level.tilesets.map(({ tiles }) => tiles[0].class)).toEqual(['stone', 'coin']);
  });

  test('repainted art replaces what it was made from', async () => {
    const { level, area } = await afterEdit(async ({ files }) => {
      files['art/pattern.png'] = await noisePng(128, 96);
      files['art/blocks.png'] = await noisePng(48, 16);
    });
    expect(area.layers[0]).toEqual({
      kind: 'images',
      id: 'sky',
      name: 'sky',
      properties: {},
      pieces: [{ image: 'art/pattern.png', x: 0, y: 0 }],
    });
    expect(level.tilesets[0].tiles[0].image).toBe('art/blocks.png');
  });

  test('a tile painted on a cropped map lands in its cell of the whole grid', async () => {
    let cell = -1;
    const { area, before } = await afterEdit(({ map, layer }) => {
      cell =
        (propertyOf(map, 'originRow').value - 200) * 40 +
        propertyOf(map, 'originColumn').value -
        100;
      layer('marks').data[0] = 1;
    }, isometricLevel);
    const [was, is] = [before.areas[0], area].map(({ layers }) => layers[2].cells);
    expect(is.flatMap((value, index) => (value === was[index] ? [] : index))).toEqual([cell]);
  });
});

describe('finding an exported folder', () => {
  test('its world stands for the level, and one map among several for itself', async () => {
    const folder = tempFolder((await exportFiles(await platformLevel(), 'tiled')).files);
    const gameOf = async (path) =>
      (await search(join(folder, path))).sources.map(({ game }) => game);
    for (const path of ['main.world', 'levelport.json', 'made.tiled-project'])
      expect(await gameOf(path)).toEqual(['test']);
    expect(await gameOf('1000.tmx')).toEqual(['tiled']);
  });

  test('what else lies in it is still found', async () => {
    const { files } = await exportFiles(await platformLevel(), 'tiled');
    const { sources } = await search({ ...files, 'drafts/idea.tmx': tmx({}) });
    expect(sources.map(({ game }) => game)).toEqual(['test', 'tiled']);
  });

  test('with a sidecar of a later version, it is read as ordinary maps', async () => {
    const { files } = await exportFiles(await platformLevel(), 'tiled');
    const later = files['levelport.json'].toString().replace('"version": 1', '"version": 2');
    const { sources, diagnostics } = await search({ ...files, 'levelport.json': later });
    expect(sources.map(({ game, format }) => [game, format])).toEqual([['tiled', 'world']]);
    expect(codesOf(diagnostics)).toContain('unsupported-format');
  });

  test('a sidecar cannot name a file outside its folder', async () => {
    const edit = ({ files }) => {
      files['levelport.json'].level.attachments[0].file = '../made.tiled-project';
    };
    await expect(afterEdit(edit)).rejects.toMatchObject({ code: 'invalid-level' });
  });
});
