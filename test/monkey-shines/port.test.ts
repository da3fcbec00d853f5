import { pictureFromBytes } from '@levelport/core';
import { buildFork } from '#test/builders/monkey-shines/fork.js';
import {
  headerResource,
  plainArt,
  screenResource,
  smallWorld,
} from '#test/builders/monkey-shines/world.js';
import { codesOf, exportFiles, load, makeLevel, search } from '#test/support/levels.js';
import { decodePng, exportForPort } from './support.js';

const art = plainArt([1, 1, 2, 1, 1, 3]);
const convert = async (resources, options = {}) =>
  exportForPort(await load({ cave: buildFork(resources) }, options));

const sizesOf = (pack) =>
  Object.fromEntries(
    Object.entries(pack).map(([path, png]) => {
      const { width, height } = pictureFromBytes(png, {});
      return [path.slice('graphics/'.length, -'.png'.length), `${width}x${height}`];
    }),
  );

const REQUIRED = {
  ...{ solids: '320x40', thrus: '320x60', scenes: '320x120', hazards: '20x40', goodies: '300x40' },
  ...{
    collapsing: '200x40',
    conveyers: '100x80',
    yums: '320x20',
    explosion: '160x20',
    energy: '8x11',
  },
  ...{
    scoreNumbers: '160x30',
    bonusNumbers: '160x30',
    uibanner: '640x80',
    splash: '640x480',
    sprite0: '320x40',
  },
};

test('a world is written in the terms of the port', async () => {
  const { world, pack, losses } = await convert([...smallWorld(), ...art]);
  expect(Object.keys(world.screens).sort()).toEqual(['-8000', '1000', '1001']);
  expect(world).toMatchObject({ name: 'cave', author: 'Unknown', bonusScreen: -8000 });
  expect(world.goodies['1000X5,4']).toEqual({ kind: 7, screen: 1000, cell: { x: 5, y: 4 } });
  const { tiles, sprites, start, background } = world.screens[1000];
  expect(tiles.slice(607, 616).join(' ')).toBe('0/7 0/1 0/2 0/3 0/4 0/5/2 1/5/1 1/6 95/3');
  expect([start, background]).toEqual([
    { x: 2, y: 17 },
    { index: 0, kind: 1 },
  ]);
  expect(sprites).toMatchObject([
    {
      at: { x: 200, y: 300 },
      box: { corner: { x: 100, y: -80 }, size: { x: 300, y: -40 } },
      speed: { x: -2, y: 0 },
    },
    { type: 4 },
  ]);
  expect(sizesOf(pack)).toMatchObject({ ...REQUIRED, sprite2: '320x80', pattern0: '8x8' });
  expect(losses).toEqual([]);
});

test.each([
  ['one set of one', 0, 0x02, { sheet: 0, forced: 1, twoSets: 2 }, [0]],
  ['the upper set of two', 2, 0x02, { sheet: 2, forced: 2, twoSets: 3 }, [0, 10]],
  ['the lower set of two', 3, 0x02, { sheet: 2, forced: 3, twoSets: 3 }, [0, 10]],
  ['a horizontal pair', 2, 0x0a, { sheet: 2, forced: 1, twoSets: 3 }, [0, 10]],
  ['a vertical pair', 2, 0x12, { sheet: 2, forced: 1, twoSets: 4 }, [0, 10]],
  ['a pair split over two pictures', 3, 0x0a, { sheet: 6, forced: 1, twoSets: 3 }, [10, 0]],
  ['the third set of a picture', 8, 0x02, { sheet: 6, forced: 1, twoSets: 2 }, [20]],
])('a sprite with %s', async (_, set, flags, wanted, redOfRows) => {
  const screen = screenResource(1000, { sprites: [{ at: [0, 0], set, flags }] });
  const { world, pack } = await convert([headerResource(), screen, ...art]);
  expect(world.screens[1000].sprites[0]).toMatchObject(wanted);
  const { data, height } = await decodePng(pack[`graphics/sprite${wanted.sheet}.png`]);
  expect(Array.from({ length: height / 40 }, (_, row) => data[row * 40 * 320 * 4])).toEqual(
    redOfRows,
  );
});

test('each death becomes the nearest that the port has', async () => {
  const hazards = [1, 2, 3, 0, 4, 5].map((death) => [death, 0]);
  const { world, pack } = await convert([
    headerResource({ hazards }),
    screenResource(1000),
    ...art,
  ]);
  expect(world.hazards.map(({ death, harmless }) => (harmless ? 'harmless' : death))).toEqual([
    2,
    3,
    1,
    'harmless',
    0,
    0,
  ]);
  expect(sizesOf(pack).hazards).toBe('120x40');
});

test('a pattern counts among those present, and a missing one is 1000', async () => {
  const pattern = art.find(({ type }) => type === 'ppat');
  const patterns = [129, 1005].map((id) => ({ ...pattern, id }));
  const screens = [screenResource(1000, { pattern: 1005 }), screenResource(1001, { pattern: 7 })];
  const { world } = await convert([headerResource(), ...screens, ...art, ...patterns]);
  expect([1000, 1001].map((id) => world.screens[id].background.index)).toEqual([2, 1]);
});

test('a world without art gets a whole pack of stand-ins, and says so', async () => {
  const { pack, diagnostics } = await convert(smallWorld());
  expect(sizesOf(pack)).toMatchObject(REQUIRED);
  expect(codesOf(diagnostics)).toEqual(expect.arrayContaining(['missing-art', 'missing-file']));
});

test('sounds come from --assets, also for a level that comes back from JSON', async () => {
  const assets = [{ 'sounds/BEE.ogg': 'buzz', 'music.ogg': 'tune' }];
  const { files } = await exportFiles(
    await load({ cave: buildFork([...smallWorld(), ...art]) }),
    'json',
  );
  const { pack, diagnostics } = await exportForPort(await load(files, { assets }));
  expect(Buffer.from(pack['sounds/bee.ogg']).toString()).toBe('buzz');
  const { message } = diagnostics.find(({ code }) => code === 'missing-file');
  expect(message).toMatch(/no applause.ogg, bonzoBombDeath.ogg.*yumCollect.ogg/);
});

test('a level of another game is refused', async () => {
  const exporting = exportFiles(
    makeLevel(() => ({})),
    'monkey-shines-port',
  );
  await expect(exporting).rejects.toMatchObject({ code: 'format-mismatch' });
});

describe("the port's own files", () => {
  let written = null;
  beforeAll(async () => {
    written = await convert([...smallWorld(), ...art]);
  });

  test('are read back, and written again the same', async () => {
    const again = await exportForPort(await load(written.files));
    expect(again.worldBytes.equals(written.worldBytes)).toBe(true);
    expect(sizesOf(again.pack)).toEqual(sizesOf(written.pack));
  });

  test('keep their sheets and patterns when the pack is missing', async () => {
    const loaded = await load({ 'cave.world': written.worldBytes });
    expect(codesOf(loaded.diagnostics)).toEqual(['missing-art']);
    expect((await exportForPort(loaded)).world).toEqual(written.world);
  });

  test('lose one screen to a damaged tile', async () => {
    const bytes = Buffer.from(written.worldBytes);
    bytes[bytes.lastIndexOf(Buffer.of(0x18, 0x07)) + 1] = 9;
    const { level, diagnostics } = await load({ ...written.files, 'cave.world': bytes });
    expect(level.areas.map(({ id }) => id)).toEqual(['1000', '1001']);
    expect(diagnostics).toMatchObject([{ code: 'damaged', place: { structure: 'screen -8000' } }]);
  });

  test('are reported when cut off', async () => {
    const { diagnostics } = await search({ 'cave.world': written.worldBytes.subarray(0, 5000) });
    expect(diagnostics).toMatchObject([{ code: 'cut-off', place: { file: 'input/cave.world' } }]);
  });
});
