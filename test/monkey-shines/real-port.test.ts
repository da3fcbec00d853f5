import { readFileSync } from 'node:fs';
import { pictureFromBytes } from '@levelport/core';
import { codesOf, load, search } from '#test/support/levels.js';
import { describeWith } from '#test/support/outside.js';
import {
  areaOf,
  countBy,
  decodePng,
  decodeWorld,
  exportForPort,
  inLayer,
  readExpected,
  realFile,
  sha,
  tilesOf,
  unzip,
} from './support.js';

const readWorld = (name) => decodeWorld(readFileSync(realFile(`port/${name}.world`)));

const spritesOf = (world) => Object.values(world.screens).flatMap(({ sprites }) => sprites);

const sizeOf = (png) => {
  const { width, height } = pictureFromBytes(png, {});
  return [width, height];
};

describeWith({ data: 'monkey-shines' }, 'the Java port', () => {
  const expected = readExpected();
  const assets = [realFile('port/Spaced Out.zip')];

  test("Spaced Out comes out as the port's own conversion of it", async () => {
    const { world, pack, losses } = await exportForPort(
      await load(realFile('rebuilt/spaced-out.rsrc')),
    );
    const wanted = { ...readWorld('Spaced Out'), name: 'spaced-out' };
    // This sprite's flag asks for a pair of sets that lie in two pictures.
    wanted.screens[1000].sprites[1].sheet = 22;
    expect(sizeOf(pack['graphics/sprite22.png'])).toEqual([320, 80]);
    // The port's file is older than the field for two sets.
    for (const sprite of spritesOf(world)) {
      expect(sprite.twoSets).toBe(1 + sizeOf(pack[`graphics/sprite${sprite.sheet}.png`])[1] / 40);
      delete sprite.twoSets;
    }
    expect(world).toEqual(wanted);
    expect(losses).toEqual([]);
  });

  test("its pack has the files and shapes of the port's own", async () => {
    const loaded = await load(realFile('rebuilt/spaced-out.rsrc'), { assets });
    const { pack, diagnostics } = await exportForPort(loaded);
    const own = await unzip(readFileSync(assets[0]));
    const outline = async (png) => {
      const { data } = await decodePng(png);
      return sha(data.filter((_, at) => at % 4 === 3).map((alpha) => alpha >> 7));
    };
    for (const [path, bytes] of Object.entries(own)) {
      if (/pattern(9|1\d)/.test(path)) continue;
      if (path.endsWith('.ogg')) expect([path, sha(pack[path])]).toEqual([path, sha(bytes)]);
      else if (path.endsWith('scenes.png')) expect(sizeOf(pack[path])).toEqual([320, 120]);
      else expect([path, sizeOf(pack[path])]).toEqual([path, sizeOf(bytes)]);
      if (
        !/(solids|thrus|hazards|goodies|conveyers|collapsing|yums|explosion|sprite\d+)\.png/.test(
          path,
        )
      )
        continue;
      expect([path, await outline(pack[path])]).toEqual([path, await outline(bytes)]);
    }
    expect(codesOf(diagnostics)).not.toContain('missing-file');
  });

  test.each(['Spaced Out', 'Corys Storm Keep'])('%s imports, and is written back', async (name) => {
    const loaded = await load(realFile(`port/${name}.world`));
    const { level } = loaded;
    const wanted = expected[`port/${name}.world`];
    const classesIn = (layer) =>
      countBy(
        level.areas.flatMap((area) => inLayer(area, layer)),
        (entity) => entity.class,
      );
    const cells = level.areas.flatMap((area) => tilesOf(level, area));
    expect(wanted).toMatchObject({ name: level.title, screen_count: level.areas.length });
    expect(countBy(cells, (tile) => tile?.class.split('_')[0] ?? 'empty')).toEqual(wanted.tiles);
    expect(classesIn('sprites')).toEqual(wanted.sprites);
    expect(classesIn('goodies')).toEqual(wanted.goodies);
    expect(areaOf(level, 10000).placement).toMatchObject({ group: 'bonus', x: 0, y: 0 });
    expect(loaded.diagnostics).toEqual([]);

    const { world, losses } = await exportForPort(loaded);
    const original = readWorld(name);
    // Which way a sprite would turn means nothing once its row is forced, and older files omit it.
    const before = spritesOf(original);
    for (const [index, sprite] of spritesOf(world).entries()) {
      if (sprite.forced !== 1 || !before[index].twoSets) sprite.twoSets = before[index].twoSets;
    }
    expect(world).toEqual(original);
    expect(losses).toEqual([]);
  });

  test('a pack is not searched for levels beside its world', async () => {
    const { sources, diagnostics } = await search(realFile('port'));
    expect(sources.map(({ format }) => format)).toEqual(['port-world', 'port-world']);
    expect(diagnostics).toEqual([]);
  });
});
