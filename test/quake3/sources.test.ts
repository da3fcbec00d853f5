import { join } from 'node:path';
import { buildBsp } from '#test/builders/quake3/bsp.js';
import { room } from '#test/builders/quake3/draft.js';
import { plainTga } from '#test/builders/quake3/tga.js';
import { buildZip } from '#test/builders/zip.js';
import { tempFolder } from '#test/support/folders.js';
import { codesOf, load, search } from '#test/support/levels.js';
import { pixelOf } from './support.js';

const MAP = buildBsp(room());
const WALL = 'textures/test/wall.tga';
const red = (value) => plainTga(value, 0, 0);
const redOf = async (data) => (await pixelOf(data, data.level.materials[0].image))[0];
const script = (image) => `textures/test/wall\n{\n{\nmap ${image}\n}\n}\n`;

describe('a game folder', () => {
  const game = {
    'pak0.pk3': buildZip({ 'maps/a.bsp': MAP, 'maps/b.bsp': MAP, [WALL]: red(1) }),
    'z_map.pk3': buildZip({ 'MAPS/A.BSP': MAP, [WALL]: red(3) }),
    'zz.pk3': buildZip({ [WALL]: red(2), 'maps/c.bsp': MAP }),
  };

  test('is one source, whose packs sort in upper case', async () => {
    const { sources, diagnostics } = await search(game);
    expect(sources.map(({ levels }) => levels.map(({ id }) => id))).toEqual([['A', 'b', 'c']]);
    expect(diagnostics).toEqual([]);
    expect(await redOf(await load(game, { id: 'b' }))).toBe(3);
  });

  test('has loose files above a .pk3dir above earlier packs', async () => {
    const unpacked = { ...game, [`z_new.pk3dir/${WALL}`]: red(4) };
    expect(await redOf(await load(unpacked, { id: 'b' }))).toBe(4);
    expect(await redOf(await load({ ...unpacked, [WALL]: red(5) }, { id: 'b' }))).toBe(5);
  });

  test('shares its pictures between its maps', async () => {
    const [a, b] = await Promise.all((await search(game)).levels.map((level) => level.load()));
    const key = a.level.materials[0].image;
    expect(a.blobs.picture(key)).toBe(b.blobs.picture(key));
  });

  test('lends its art to one pack or map in it, to a mod beside it, and as --assets', async () => {
    const inGame = Object.entries({ ...game, 'maps/loose.bsp': MAP }).map(([path, bytes]) => [
      `baseq3/${path}`,
      bytes,
    ]);
    const install = tempFolder({
      ...Object.fromEntries(inGame),
      'mod/pak0.pk3': buildZip({ 'maps/m.bsp': MAP }),
      'other/m.pk3': buildZip({ 'maps/m.bsp': MAP }),
    });
    for (const path of ['baseq3/zz.pk3', 'baseq3/maps/loose.bsp', 'mod', 'other']) {
      expect(await redOf(await load(join(install, path)))).toBe(3);
    }
    expect(await redOf(await load({ 'a.bsp': MAP }, { assets: [install] }))).toBe(3);
    const wrapped = Object.fromEntries(
      inGame.map(([path, bytes]) => [`Games/Quake/${path}`, bytes]),
    );
    expect(await redOf(await load({ 'a.bsp': MAP }, { assets: [wrapped] }))).toBe(3);
  });

  test('loses only the pack that is damaged', async () => {
    const { levels, diagnostics } = await search({ ...game, 'zz.pk3': 'no archive' });
    expect(levels).toHaveLength(2);
    expect(diagnostics).toMatchObject([{ severity: 'warning', place: { file: 'input/zz.pk3' } }]);
  });

  test.each([
    ['the weaker pack wins with another script name', 'b.shader', 1],
    ['the stronger wins with the same one', 'a.shader', 2],
  ])('of two definitions, %s', async (_, name, winner) => {
    const data = await load({
      'pak0.pk3': buildZip({
        'maps/a.bsp': MAP,
        'scripts/a.shader': script('one'),
        'one.tga': red(1),
      }),
      'pak1.pk3': buildZip({ [`scripts/${name}`]: script('two.jpg'), 'two.tga': red(2) }),
    });
    expect(await redOf(data)).toBe(winner);
  });
});

test('downloads neither hide nor lend to one another', async () => {
  const { sources, levels } = await search({
    'one.pk3': buildZip({ 'maps/a.bsp': MAP }),
    'two.pk3': buildZip({ 'maps/a.bsp': MAP, [WALL]: red(2) }),
  });
  expect(sources.map(({ name }) => name)).toEqual(['one', 'two']);
  const [one, two] = await Promise.all(levels.map((level) => level.load()));
  expect(codesOf(one.diagnostics)).toEqual(['missing-art']);
  expect(one.level.materials[0]).toMatchObject({
    name: 'textures/test/wall',
    color: expect.any(String),
  });
  expect(await redOf(two)).toBe(2);
});

test('a wrapper, upper case, litter, a byte-order mark and CRLF change nothing', async () => {
  const pack = buildZip({
    'MAPS/MP/A.BSP': MAP,
    'MAPS/MP/._A.BSP': 'litter',
    'SCRIPTS/A.ARENA': '\ufeff{\r\nmap "mp/a"\r\nlongname "^2Long Name"\r\nauthor "Us"\r\n}',
    'SCRIPTS/A.SHADER': `\ufeff${script('ART\\one').replaceAll('\n', '\r\n')}`,
    'Art/ONE.TGA': red(1),
    'LEVELSHOTS/MP/A.TGA': red(9),
  });
  const data = await load({
    'my mäp.zip': buildZip({ 'wrapper/A.PK3': pack, 'wrapper/readme.txt': 'Hello' }),
  });
  expect(data.diagnostics).toEqual([]);
  expect(data.level).toMatchObject({ title: 'Long Name', author: 'Us' });
  expect([await redOf(data), (await pixelOf(data, data.level.cover))[0]]).toEqual([1, 9]);
});

test('a script with unbalanced braces is ignored, as in the game', async () => {
  const data = await load({
    'maps/a.bsp': MAP,
    'scripts/a.shader': `${script('one')}\nb {`,
    [WALL]: red(7),
  });
  expect(await redOf(data)).toBe(7);
  expect(data.diagnostics).toMatchObject([{ code: 'damaged', place: { line: 8 } }]);
});

test('an image name cannot lead out of the game', async () => {
  const folder = tempFolder({
    'pack/maps/a.bsp': buildBsp(room({ texture: '../private' })),
    'private.tga': red(1),
  });
  expect((await load(join(folder, 'pack/maps/a.bsp'))).level.materials[0].image).toBeUndefined();
});
