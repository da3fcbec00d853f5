import { readFileSync } from 'node:fs';
import { unzipSync } from 'node:zlib';
import { viewOf, walkLayers } from '@levelport/core';
import { exportFiles, load } from '#test/support/levels.js';
import { dataPath, describeWith } from '#test/support/outside.js';
import { flattenLayers } from '#test/support/tiled.js';

const plain = (gid) => gid & 0x0fffffff;

function unpack(text, compression) {
  const bytes = Buffer.from(text, 'base64');
  return [...new Uint32Array(Uint8Array.from(compression ? unzipSync(bytes) : bytes).buffer)];
}

/** A layer of a TMJ in the terms of expected.json. */
function countLayer({ name, type, data: stored, compression, objects }) {
  if (stored) {
    const data = Array.isArray(stored) ? stored : unpack(stored, compression);
    const [filled, flipped] = [Boolean, (gid) => gid !== plain(gid)].map(
      (test) => data.filter(test).length,
    );
    return { name, type, filled, flipped, gidSum: data.reduce((sum, gid) => sum + plain(gid), 0) };
  }
  return {
    name,
    type,
    objects: objects.length,
    tileObjects: objects.filter(({ gid }) => gid).length,
    first: objects[0],
  };
}

const closeTo = (first) =>
  Object.fromEntries(Object.entries(first).map(([key, value]) => [key, expect.closeTo(value, 6)]));

describeWith({ data: 'tiled' }, "Tiled's examples", () => {
  const { maps } = JSON.parse(readFileSync(dataPath('tiled', 'expected.json'), 'utf8'));

  test.each(Object.entries(maps))('%s', async (path, expected) => {
    const data = await load(dataPath('tiled', path));
    const { areas, tilesets } = data.level;
    const [{ grid, layers }] = areas;
    const { width, height } = viewOf(areas[0]);
    expect(data.diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([]);
    expect(expected).toMatchObject({
      orientation: grid.orientation,
      size: [grid.columns, grid.rows],
      tileSize: [grid.cellWidth, grid.cellHeight],
      renderSize: [width, height],
      tilesets: tilesets.map(({ name, tiles }) => ({ name, tilecount: tiles.length })),
      layers: [...walkLayers(layers)].map(({ name }) => ({ name })),
    });

    // Global ids and Tiled's own coordinates exist again once the level is written as a map.
    const map = JSON.parse(Object.values((await exportFiles(data, 'tmj')).files)[0]);
    expect(map.tilesets).toMatchObject(expected.tilesets);
    expect(flattenLayers(map).map(countLayer)).toMatchObject(
      expected.layers.map(({ first, ...layer }) => ({
        ...layer,
        ...(first && { first: closeTo(first) }),
      })),
    );
  });

  test('the world places its maps, which share their tileset', async () => {
    const { level } = await load(dataPath('tiled', 'sticker-knight'));
    expect(level.areas.map(({ id, placement }) => [id, placement.x, placement.y])).toEqual([
      ['sandbox2', 1824, 0],
      ['sandbox', 0, -1792],
      ['title', -1760, -1408],
    ]);
    expect(level.tilesets.filter(({ name }) => name === 'objs')).toHaveLength(1);
  });
});
