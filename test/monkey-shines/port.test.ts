import { ByteReader, createPixels, encodePng, pictureFromBytes, Reporter } from '@levelport/core';
import { PACK_SOUNDS, readPortWorld, writePortWorld } from '@levelport/core/formats/monkey-shines';
import { buildFork } from '#test/builders/monkey-shines/fork.js';
import {
  headerResource,
  plainArt,
  screenResource,
  smallWorld,
} from '#test/builders/monkey-shines/world.js';
import { buildZip } from '#test/builders/zip.js';
import { codesOf, exportFiles, load, makeLevel, search } from '#test/support/levels.js';
import { memoryFolder } from '#test/support/memory-folder.js';
import { decodePng, exportForPort } from './support.js';

const art = plainArt([1, 1, 2, 1, 1, 3]);
const convert = async (resources, options = {}) =>
  exportForPort(await load({ cave: buildFork(resources) }, options));

const sizesOf = (pack) =>
  Object.fromEntries(
    Object.entries(pack)
      .filter(([path]) => path.endsWith('.png'))
      .map(([path, png]) => {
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

test('a pack has all 19 sounds, and its silence gives way to sounds that come later', async () => {
  const { pack, files } = await convert([...smallWorld(), ...art]);
  const starts = PACK_SOUNDS.map((name) =>
    Buffer.from(pack[`sounds/${name}`]).toString('latin1', 0, 4),
  );
  expect(starts).toEqual(new Array(19).fill('OggS'));
  const again = await exportForPort(await load(files, { assets: [{ 'bee.ogg': 'buzz' }] }));
  expect(Buffer.from(again.pack['sounds/bee.ogg']).toString()).toBe('buzz');
});

test("a pack's pictures have four channels, which the port's collisions take for granted", async () => {
  const { pack } = await convert([...smallWorld(), ...art]);
  const pngs = Object.entries(pack).filter(([path]) => path.endsWith('.png'));
  expect(new Set(pngs.map(([, png]) => png[25]))).toEqual(new Set([6]));
});

test('a world without screen 1000, which the port cannot open, is refused', async () => {
  await expect(convert([headerResource(), screenResource(1001)])).rejects.toThrow(/no screen 1000/);
});

describe('a world without patterns', () => {
  const screens = [
    screenResource(1000, { pattern: 1005 }),
    screenResource(1001, { pattern: 1000 }),
  ];
  const pattern = art.find(({ type }) => type === 'ppat');
  async function backgroundsWith(ids, keepsWorld) {
    const patterns = ids.map((id) => ({ ...pattern, id }));
    const { files } = await convert([headerResource(), ...screens, ...art, ...patterns]);
    if (!keepsWorld) delete files['cave.world'];
    const assets = [memoryFolder('port', files).file('cave.zip')];
    const loaded = await load({ bare: buildFork([headerResource(), ...screens]) }, { assets });
    const shown = loaded.level.areas.map(
      ({ layers: [layer] }) => layer.purpose ?? layer.pieces[0].image,
    );
    return [
      shown.map((name) => name.replace(/^.*pattern-|.png/g, '')),
      codesOf(loaded.diagnostics),
    ];
  }

  test("takes a pack's in order where it uses as many", async () => {
    expect(await backgroundsWith([1005], false)).toEqual([['1', '0'], []]);
  });

  test('asks the world beside the pack', async () => {
    expect(await backgroundsWith([129, 1005], true)).toEqual([['2', '1'], []]);
  });

  test('gets stand-ins rather than a guess', async () => {
    const [shown, codes] = await backgroundsWith([129, 1005], false);
    expect(shown).toEqual(['stand-in', 'stand-in']);
    expect(codes).toContain('missing-art');
  });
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

  test("have the world's name as their one title", async () => {
    const [found] = (await search({ 'other.world': written.worldBytes })).levels;
    expect([found.id, found.title, (await found.load()).level.title]).toEqual([
      'other',
      'cave',
      'cave',
    ]);
  });

  test('are read back, and written again the same', async () => {
    const again = await exportForPort(await load(written.files));
    expect(again.worldBytes.equals(written.worldBytes)).toBe(true);
    expect(sizesOf(again.pack)).toEqual(sizesOf(written.pack));
  });

  const loadWith = (pictures, world = written.worldBytes) =>
    load({ 'cave.world': world, 'cave.zip': buildZip(pictures) });
  const blank = (width, height) => encodePng(createPixels(width, height));

  test('have as many hazards as their sheet, and the unlisted ones explode and burn', async () => {
    const stored = readPortWorld(new ByteReader(written.worldBytes, {}), new Reporter());
    stored.hazards[0].death = 'bee';
    const loaded = await loadWith({ 'hazards.png': await blank(60, 40) }, writePortWorld(stored));
    const { world, pack } = await exportForPort(loaded);
    const burning = { explodes: 1, death: 2, harmless: 0 };
    expect(world.hazards).toMatchObject([{ death: 1 }, burning, burning]);
    expect(sizesOf(pack).hazards).toBe('60x40');
  });

  test('loop as many frames as a sprite sheet is wide, whatever zeros its number has', async () => {
    const widths = { sprite00: 160, sprite01: 320, sprite002: 400 };
    const pictures = {};
    for (const [name, width] of Object.entries(widths))
      pictures[`${name}.png`] = await blank(width, 40);
    const loaded = await loadWith(pictures);
    const { tiles } = loaded.level.tilesets.find(({ id }) => id === 'sprites');
    expect(tiles.flatMap(({ animation }) => animation?.length ?? [])).toEqual([4, 8, 10]);
    const { pack } = await exportForPort(await load((await exportFiles(loaded, 'tiled')).files));
    expect(sizesOf(pack)).toMatchObject({
      sprite0: '160x40',
      sprite1: '320x40',
      sprite2: '400x40',
    });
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

test.each([
  ['solids', (tile) => delete tile.collision],
  ['thrus', (tile) => Object.assign(tile.collision[0].shape, { height: 4 })],
  ['scenery', (tile) => Object.assign(tile, { class: 'solid' })],
  ['conveyors', (tile) => Object.assign(tile, { properties: { speed: 2 } })],
])('an edit of how a tile of %s acts is told as left out', async (name, edit) => {
  const loaded = await load('samples/monkey-shines/moonlit-temple.bin');
  edit(loaded.level.tilesets.find(({ id }) => id === name).tiles[1]);
  const { losses } = await exportForPort(loaded);
  expect(losses).toEqual([expect.stringContaining(`properties of ${name}:1 is left out`)]);
});
