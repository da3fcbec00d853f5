import { fileURLToPath } from 'node:url';
import { createPixels, encodePng } from '@levelport/core';
import { applyRemap } from '@levelport/exporters/remap';
import { codesOf, exportFiles, load } from '#test/support/levels.js';
import { areaOf, exportForPort } from './support.js';

const SAMPLE = fileURLToPath(
  new URL('../../samples/monkey-shines/moonlit-temple.bin', import.meta.url),
);
const pack = {
  'thebonz.png': await encodePng(createPixels(640, 120)),
  'yumCollect.ogg': 'OggS yum',
  'lastRedKey.ogg': 'OggS key',
};
const sample = await load(SAMPLE, { assets: [pack] });
const { files: maps } = await exportFiles(sample, 'tiled');

const all = ({ areas }, kind) =>
  areas.flatMap(({ id, entities }) =>
    entities.filter((one) => one.class === kind).map((one) => ({ ...one, area: id })),
  );
const refs = (level, kind) => all(level, kind).map(({ area, id }) => ({ area, entity: id }));
const tileOf = ({ tilesets }, { tileset, tile }) =>
  tilesets.find(({ id }) => id === tileset).tiles.find(({ id }) => id === tile);
const surfaceOf = (level, tileset, tile = 0) => tileOf(level, { tileset, tile }).surface;
const turner = (level) => all(level, 'monster').find(({ motion }) => motion?.sprites?.left);

function edited(files, ...edits) {
  const changed = { ...files };
  for (const [name, pattern, replacement] of edits) {
    expect(`${changed[name]}`).toMatch(pattern);
    changed[name] = `${changed[name]}`.replace(pattern, replacement);
  }
  return load(changed);
}

test.each([0, -0.5, 0.5])('a jump is 49 high and 90 far, with steps that err by %o', (lead) => {
  const { speed, gravity, jumpSpeed } = sample.level.areas[0].player;
  const start = jumpSpeed + (lead * gravity) / 60;
  expect(Math.abs(start ** 2 / gravity / 2 - 49)).toBeLessThan(2);
  expect(Math.abs((speed * 2 * start) / gravity - 90)).toBeLessThan(2);
});

test('things and tiles say what they do', () => {
  const { level } = sample;
  expect(all(level, 'red_key')[0]).toMatchObject({
    touch: { pickedUp: true },
    sounds: { touch: 'attachments/yumCollect.ogg' },
  });
  expect(all(level, 'exit_door')[0]).toMatchObject({
    touch: { endsLevel: true },
    lock: { keys: refs(level, 'red_key'), needs: 'all', hides: true },
    sounds: { unlock: 'attachments/lastRedKey.ogg' },
  });
  const [there, back] = all(level, 'bonus_door');
  const startOf = (area) => all(level, 'start').find((start) => start.area === area).position;
  expect(there.lock.keys).toEqual(refs(level, 'blue_key'));
  expect(there.arrival).toEqual({ area: '10000', position: startOf('10000') });
  expect(back.arrival).toEqual({ area: there.area, position: startOf(there.area) });
  const { motion, properties, touch } = turner(level);
  expect([touch, motion.velocity[0]]).toEqual([{ kills: true }, 42 * properties.speedX]);
  expect(tileOf(level, motion.sprites.left).properties.set).toBe(properties.set + 1);
  expect(surfaceOf(level, 'solids')).toBeUndefined();
  expect(surfaceOf(level, 'conveyors', 5)).toEqual({ oneWay: true, carry: [-41, 0] });
  expect(surfaceOf(level, 'collapsing').crumbleFrames).toEqual([...Array(10).keys()]);
  expect(surfaceOf(level, 'hazards').touch.kills).toBe(true);
  expect(tileOf(level, level.areas[0].player.sprites.walkLeft).animation).toHaveLength(16);
});

test.each([
  ['1.8', '$1/>'],
  ['1.12', '$1><properties><property name="width" type="" value=""/></properties></property>'],
])('the rules come back as they were where Tiled %s has emptied them', async (_, left) => {
  const emptied = /(type="class") propertytype="\w+">.*?<\/property>/gs;
  const { level, diagnostics } = await edited(maps, ['1000.tmx', emptied, left]);
  expect(level).toEqual(sample.level);
  expect(diagnostics).toMatchObject([
    { severity: 'info', message: expect.stringMatching(/on 1000.tmx are empty.*edit/) },
  ]);
  const declared = JSON.parse(`${maps['moonlit-temple.tiled-project']}`).propertyTypes;
  for (const [, name] of Object.values(maps)
    .join()
    .matchAll(/propertytype="(\w+)"/g))
    expect(declared.some((type) => type.name === name)).toBe(true);
});

test("they follow an edit of the game's own facts", async () => {
  const [key, ...keys] = refs(sample.level, 'red_key');
  const { level } = await edited(
    maps,
    [`${key.area}.tmx`, /<object [^>]*type="red_key".*?<\/object>/s, ''],
    ['1000.tmx', /type="monster"(.*?"speedX" type="int" value=)"[^"]+"/s, 'type="drainer"$1"-3"'],
    ['hazards.tsx', /("harmless" type="bool" value=)"false"/, '$1"true"'],
  );
  expect(all(level, 'exit_door')[0].lock.keys).toEqual(keys);
  expect(all(level, 'drainer')[0]).toMatchObject({
    touch: { damage: 2 },
    motion: { velocity: [-126, 0] },
  });
  expect(surfaceOf(level, 'hazards')).toBeUndefined();
  expect(JSON.stringify(level)).not.toContain('byHand');
});

test('an edit of a rule stays for good, and the port says that it cannot follow', async () => {
  const first = await edited(
    maps,
    ['1000.tmx', /"kills" type="bool" value="true"/, '"damage" type="float" value="30"'],
    ['1000.tmx', /("gravity" type="float" value=)"\d+"/, '$1"100"'],
    ['1000.tmx', /("walkLeft" value=)"[^"]+"/, '$1"nothing:1"'],
    ['conveyors.tsx', /("carryX" type="float" value=)"41"/, '$1"80"'],
  );
  expect(first.diagnostics).toMatchObject([
    { message: expect.stringContaining('player.walkLeft') },
  ]);
  const { level } = await load((await exportFiles(first, 'tmj')).files);
  expect(all(level, 'monster')[0]).toMatchObject({ byHand: ['touch'] });
  expect(all(level, 'monster')[0].touch).toEqual({ damage: 30 });
  expect(areaOf(level, 1000).player).toEqual({ ...sample.level.areas[0].player, gravity: 100 });
  expect(surfaceOf(level, 'conveyors').carry).toEqual([80, 0]);
  expect((await exportForPort(first)).losses).toEqual([expect.stringContaining('the touch of')]);
});

test('in a level.json, a key can be deleted, and a rule that is replaced is told', async () => {
  const { files } = await exportFiles(sample, 'json');
  const level = JSON.parse(`${files['level.json']}`);
  for (const area of level.areas)
    area.entities = area.entities.filter((entity) => entity.class !== 'blue_key');
  const back = await load({ ...files, 'level.json': JSON.stringify(level) });
  expect(all(back.level, 'bonus_door')[0].lock.keys).toEqual([]);
  expect(codesOf(back.diagnostics)).toContain('overridden');
});

test('references move with their tiles in a remap, and stay so when it is read again', async () => {
  const { left } = turner(sample.level).motion.sprites;
  const remapped = await applyRemap(sample, {
    tiles: { [`sprites:${left.tile}`]: 500, 'collapsing:3': 40, 'bonzo:16': 60 },
    properties: { speedX: 'vx', set: 'look' },
  });
  const { level } = remapped;
  expect(turner(level).motion.sprites.left.tile).toBe(500);
  expect(surfaceOf(level, 'collapsing').crumbleFrames[3]).toBe(40);
  expect(level.areas[0].player.sprites.walkLeft.tile).toBe(60);
  const recast = await applyRemap(sample, { sprites: { monster: 'goodies:2' } });
  expect(turner(recast.level)).toBeUndefined();
  for (const data of [remapped, recast]) {
    const back = await load((await exportFiles(data, 'json')).files);
    expect([back.level, back.diagnostics]).toEqual([data.level, []]);
  }
});

test('merged maps keep their keys, doors and player, and those follow an edit', async () => {
  const { files } = await exportFiles(sample, 'tiled', { merge: true });
  const world = { maps: ['main', 'bonus'].map((id) => ({ fileName: `${id}.tmx`, x: 0, y: 0 })) };
  const { level, diagnostics } = await edited({ ...files, 'both.world': JSON.stringify(world) }, [
    'main.tmx',
    /("gravity" type="float" value=)"\d+"/,
    '$1"100"',
  ]);
  expect(diagnostics).toEqual([]);
  expect(areaOf(level, 'main').player).toEqual({ ...sample.level.areas[0].player, gravity: 100 });
  expect(all(level, 'exit_door')[0].lock.keys).toEqual(refs(level, 'red_key'));
  for (const { arrival } of all(level, 'bonus_door')) {
    expect(all(level, 'start')).toContainEqual(
      expect.objectContaining({ ...arrival, role: 'start' }),
    );
  }
  const { motion, range } = turner(sample.level);
  expect(turner(level)).toMatchObject({ motion, range: { width: range.width } });
  expect(surfaceOf(level, 'collapsing')).toEqual(surfaceOf(sample.level, 'collapsing'));
});
