import { join } from 'node:path';
import { tempFolder } from '#test/support/folders.js';
import { exportFiles, load } from '#test/support/levels.js';
import { describeWith } from '#test/support/outside.js';
import { saveWithTiled, TILED_PROGRAMS } from '#test/support/tiled.js';

const sample = await load('samples/monkey-shines/moonlit-temple.bin');
const { files } = await exportFiles(sample, 'tmj');

const screenOf = (exported) => JSON.parse(exported['1000.tmj'].toString());
const tilesetOf = (map, name) => map.tilesets.find((each) => each.name === name);
const tileOf = ({ level }, name, number) =>
  level.tilesets.find(({ id }) => id === name).tiles.find(({ id }) => id === number);
const firstLeftOut = ({ properties }, fact) =>
  Number.parseInt(properties.find(({ name }) => name === fact).value, 10);
const objectsOf = ({ layers }) => layers.flatMap(({ objects = [] }) => objects);

const spareFloor = firstLeftOut(tilesetOf(screenOf(files), 'thrus'), 'shapesLeftOut');
const spareSprite = firstLeftOut(tilesetOf(screenOf(files), 'sprites'), 'tilesLeftOut');

function edited(edit) {
  const map = screenOf(files);
  edit(map);
  return { ...files, '1000.tmj': JSON.stringify(map) };
}

function useSpareTiles(map) {
  map.layers.find(({ data }) => data).data[0] = tilesetOf(map, 'thrus').firstgid + spareFloor;
  const gid = tilesetOf(map, 'sprites').firstgid + spareSprite;
  const added = { id: 900, name: 'new', gid, x: 40, y: 80, width: 40, height: 40 };
  map.layers.find(({ name }) => name === 'sprites').objects.push(added);
}

test('a screen describes the sprites that it shows or turns to, and no others', () => {
  const map = screenOf(files);
  const { firstgid, tilecount, tiles } = tilesetOf(map, 'sprites');
  const shown = objectsOf(map).flatMap(({ gid }) => (gid >= firstgid ? gid - firstgid : []));
  const named = [...JSON.stringify(map).matchAll(/"sprites:(\d+)"/g)].map(([, id]) => Number(id));
  expect(new Set(tiles.map(({ id }) => id))).toEqual(new Set([...shown, ...named]));
  expect(tiles.length).toBeLessThan(tilecount / 2);
});

test('an unused floor keeps what Phaser needs once it is painted', () => {
  const tile = tilesetOf(screenOf(files), 'thrus').tiles.find(({ id }) => id === spareFloor);
  const facts = Object.fromEntries(tile.properties.map(({ name, value }) => [name, value]));
  expect(facts).toMatchObject({ collides: true, surface: { oneWay: true } });
  expect([tile.type, tile.objectgroup]).toEqual(['thru', undefined]);
});

test('tiles that come into use are whole when read back, and in the next export', async () => {
  const back = await load(edited(useSpareTiles));
  expect(back.level.tilesets).toEqual(sample.level.tilesets);
  const { class: kind, properties } = tileOf(sample, 'sprites', spareSprite);
  const entity = back.level.areas
    .flatMap(({ entities }) => entities)
    .find(({ name }) => name === 'new');
  expect(entity).toMatchObject({ class: kind, properties });
  const map = screenOf((await exportFiles(back, 'tmj')).files);
  const described = (name, number) => tilesetOf(map, name).tiles.find(({ id }) => id === number);
  expect(described('thrus', spareFloor).objectgroup.objects).toHaveLength(1);
  expect(described('sprites', spareSprite).type).toBe(kind);
});

test('an edit of an unused tile adds to what it had, and one of a used tile may take away', async () => {
  const mine = { name: 'mine', type: 'int', value: 7 };
  const solidWithShape = (map) => tilesetOf(map, 'solids').tiles.find((tile) => tile.objectgroup);
  const back = await load(
    edited((map) => {
      const { tiles } = tilesetOf(map, 'sprites');
      tiles.push({ id: spareSprite, properties: [mine] });
      tiles.sort((a, b) => a.id - b.id);
      tilesetOf(map, 'thrus').tiles[spareFloor].properties.push(mine);
      delete solidWithShape(map).objectgroup;
    }),
  );
  for (const [name, number] of [
    ['sprites', spareSprite],
    ['thrus', spareFloor],
  ]) {
    const before = tileOf(sample, name, number);
    const properties = { ...before.properties, mine: 7 };
    expect(tileOf(back, name, number)).toEqual({ ...before, properties });
  }
  expect(tileOf(back, 'solids', solidWithShape(screenOf(files)).id).collision).toBeUndefined();
});

test('an unused block is no longer solid once its `collides` is deleted', async () => {
  const back = await load(
    edited((map) => {
      const tile = tilesetOf(map, 'thrus').tiles[spareFloor];
      tile.properties = tile.properties.filter(({ name }) => name !== 'collides');
    }),
  );
  expect(tileOf(back, 'thrus', spareFloor).collision).toBeUndefined();
});

test('tiles stay whole when the properties that name them as left out are deleted', async () => {
  const back = await load(
    edited((map) => {
      for (const tileset of map.tilesets) delete tileset.properties;
    }),
  );
  expect(back.level.tilesets).toEqual(sample.level.tilesets);
});

test('edits to one tileset in two maps add up, and a contradiction is told', async () => {
  const withNumbers = (file, numbers, kind) => {
    const map = JSON.parse(files[file].toString());
    const solids = tilesetOf(map, 'solids');
    const added = Object.entries(numbers).map(([name, value]) => ({ name, type: 'int', value }));
    for (const owner of [solids, solids.tiles[0]])
      owner.properties = [...(owner.properties ?? []), ...added];
    solids.tiles[0].type = kind ?? solids.tiles[0].type;
    return { [file]: JSON.stringify(map) };
  };
  const back = await load({
    ...files,
    ...withNumbers('1000.tmj', { first: 1, agreed: 3, disputed: 4 }, 'wall'),
    ...withNumbers('1001.tmj', { second: 2, agreed: 3, disputed: 5 }),
  });
  const properties = { first: 1, second: 2, agreed: 3, disputed: 5 };
  expect(back.level.tilesets.find(({ id }) => id === 'solids')).toMatchObject({ properties });
  expect(tileOf(back, 'solids', 0)).toMatchObject({ class: 'wall', properties });
  const warnings = back.diagnostics.filter(({ severity }) => severity === 'warning');
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringContaining('properties.disputed of tile 0 of "solids"'),
    expect.stringContaining('properties.disputed of "solids"'),
  ]);
});

describeWith({ programs: TILED_PROGRAMS }, 'the real Tiled', () => {
  test('saves a screen with tiles newly in use, and the tilesets stay whole', async () => {
    const folder = tempFolder(edited(useSpareTiles));
    saveWithTiled(join(folder, '1000.tmj'));
    expect((await load(folder)).level.tilesets).toEqual(sample.level.tilesets);
  });
});
