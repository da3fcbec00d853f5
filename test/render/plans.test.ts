import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { dataPath, describeWith } from '../support/outside.js';

/** A level's plan as Tiled's JSON, with the class of the tile at a pixel of each storey. */
function planOf(input, folder) {
  const out = tempFolder();
  expect(runCli(['convert', input, '--to', 'tmj', '-o', out]).status).toBe(0);
  const map = JSON.parse(
    readFileSync(join(out, folder, 'tmj', `${folder.split('/').at(-1)}.tmj`), 'utf8'),
  );
  return map.layers.map(({ properties, layers: [, tiles, { objects }] }) => ({
    floorHeight: propertyOf({ properties }, 'floorHeight'),
    objects,
    share: tiles.data.filter((gid) => gid === 1).length / tiles.data.length,
    isFloor: ({ x, y }) =>
      tiles.data[Math.floor(y / map.tileheight) * map.width + Math.floor(x / map.tilewidth)] === 1,
  }));
}

const propertyOf = ({ properties }, wanted) =>
  properties.find(({ name }) => name === wanted)?.value;

describeWith({ data: 'quake3' }, 'the plan of an arena', () => {
  test('has three storeys, and each start stands on the floor of its own', () => {
    const storeys = planOf(dataPath('quake3', 'packs', 'slimefac.pk3'), 'slimefac');
    expect(storeys).toHaveLength(3);
    for (const { objects, isFloor } of storeys) {
      const starts = objects.filter((object) => propertyOf(object, 'role') === 'start');
      expect(starts.length).toBeGreaterThan(0);
      expect(starts.filter((start) => !isFloor(start))).toEqual([]);
    }
  });
});

describeWith({ data: 'dark-engine' }, 'the plan of a manor', () => {
  test('has its cellar, two floors of rooms and its towers, but not its roof', () => {
    const input = dataPath('dark-engine', 'fm', 'making-a-profit');
    const storeys = planOf(input, 'making-a-profit/miss1');
    expect(storeys.map(({ floorHeight }) => floorHeight)).toEqual([62, 84, 116, 144]);
    expect(storeys[3].share).toBeLessThan(storeys[2].share / 2);
    const doorsOf = ({ objects }) => objects.filter(({ type }) => /door/i.test(type));
    const withRooms = storeys.filter((storey) => doorsOf(storey).length >= 5);
    expect(withRooms.length).toBeGreaterThanOrEqual(2);
  });
});
