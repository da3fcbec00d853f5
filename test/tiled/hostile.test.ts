import { sheetTileset, tmx, xml } from '#test/builders/tiled/maps.js';
import { codesOf, load, search } from '#test/support/levels.js';

const EMPTY_MAP = { orientation: 'orthogonal', width: 1, height: 1, tilewidth: 8, tileheight: 8 };
const tmj = (more = {}) => JSON.stringify({ ...EMPTY_MAP, layers: [], ...more });

test('a class nested fifty deep is read once, not 2 ** 50 times', async () => {
  let value = { leaf: 1 };
  for (let depth = 0; depth < 50; depth++) value = { inner: value };
  const { level } = await load({
    'map.tmj': tmj({ properties: [{ name: 'deep', type: 'class', value }] }),
  });
  expect(level.areas[0].properties).toEqual({ deep: value });
});

test('a list keeps the order of more than ten items', async () => {
  const items = Array.from({ length: 12 }, (_, index) => 12 - index);
  const value = items.map((item) => ({ type: 'int', value: item }));
  const { level } = await load({
    'map.tmj': tmj({ properties: [{ name: 'list', type: 'list', value }] }),
  });
  expect(level.areas[0].properties).toEqual({ list: items });
});

test('a path of a hundred thousand folders is given up on', async () => {
  const source = `${'a/'.repeat(100_000)}tiles.tsx`;
  const { diagnostics } = await load({
    'map.tmx': tmx({}, xml('tileset', { firstgid: 1, source })),
  });
  expect(codesOf(diagnostics)).toEqual(['missing-file']);
});

test('a world cannot repeat one map without end', async () => {
  const maps = Array.from({ length: 1000 }, (_, x) => ({ fileName: 'map.tmx', x, y: 0 }));
  const files = { 'all.world': JSON.stringify({ maps }), 'map.tmx': tmx({}, sheetTileset()) };
  await expect(load(files)).rejects.toMatchObject({ code: 'limit-exceeded' });
});

test('a world cannot have patterns without end', async () => {
  const patterns = Array.from({ length: 1000 }, () => ({ regexp: 'none' }));
  const { diagnostics } = await search({ 'all.world': JSON.stringify({ patterns }) });
  expect(codesOf(diagnostics)).toContain('limit-exceeded');
});
