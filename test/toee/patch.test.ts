import { buildPiece } from '#test/builders/toee/art.js';
import { buildDat } from '#test/builders/toee/dat.js';
import { buildMes, pieceName } from '#test/builders/toee/map.js';
import { guidOf } from '#test/builders/toee/object.js';
import { buildSector, sectorName } from '#test/builders/toee/sector.js';
import { asExportOf, exportFiles } from '#test/support/levels.js';
import { changedIn, Editor, exportOf, MODULE, patch } from './patch-support.js';
import { loadMap } from './support.js';

const WEST = `maps/YARD/${sectorName([7, 7])}`;
const mob = (number) => `maps/YARD/${guidOf(number)}.mob`;

async function edited(edit, module) {
  const editor = await Editor.open();
  edit(editor);
  const result = await patch(editor.saved, module);
  const map = await loadMap(result.patched);
  const named = (name) => map.area.entities.filter((entity) => entity.name === name);
  return { ...result, map, named, saved: editor.saved };
}

test('a painted tile changes its own bits, and says what goes stale', async () => {
  const { files, texts, nextSteps } = await edited((tiled) =>
    tiled.paint('Blocked', [505, 465], 0x39),
  );
  expect(Object.keys(files)).toEqual([WEST]);
  expect(files[WEST].filter((byte, at) => byte !== MODULE[WEST][at])).toHaveLength(1);
  expect(texts).toEqual(['painted blocking on tile 505,465']);
  expect(nextSteps.join()).toMatch(/modules\/.*Saved games.*Clearances.*Path nodes/);
});

test('paint beyond the sectors, after Resize Map, makes one as blank as the editor does', async () => {
  const { files, texts } = await edited((tiled) => {
    tiled.grow(20);
    tiled.paint('Fly-over', [505, 447], 7);
  });
  const tileAt = (x, y) => (x === 505 && y === 447 ? { flyOver: 7 } : undefined);
  expect(texts).toEqual(['added sector 7,6', 'painted fly-over on tile 505,447']);
  const made = files[`maps/YARD/${sectorName([7, 6])}`];
  expect(Buffer.from(made).equals(buildSector({ sector: [7, 6], tileAt }))).toBe(true);
});

test('a new sector moves the corner that the ground art counts from, which is no edit', async () => {
  const module = {
    ...MODULE,
    'art/ground/ground.mes': buildMes({ 1: 'yard' }),
    [`art/ground/yard/${pieceName(35, 32)}`]: await buildPiece('red'),
  };
  const map = await loadMap(module);
  expect(map.area.layers[0].pieces).toHaveLength(1);
  const editor = new Editor((await exportFiles(map, 'tmj')).files);
  editor.grow(150);
  editor.paint('Blocked', [505, 447], 7);
  expect((await patch(editor.saved, module)).texts[0]).toBe('added sector 7,6');
});

test('an NPC takes along the standpoints that it has on this map, from an archive too', async () => {
  const archive = { 'yard.dat': buildDat(MODULE) };
  const editor = await Editor.open();
  editor.move(editor.find('Keeper'), 1, 2);
  const { files, texts, nextSteps } = await patch(editor.saved, archive);
  expect(Object.keys(files)).toEqual([mob(1)]);
  expect(texts[0]).toBe('moved Keeper from 505,470 to 506,472');
  expect(nextSteps[0]).toContain('modules/yard/');
  const [keeper] = (await loadMap({ ...MODULE, ...files })).ofClass('npc');
  expect(keeper.properties.standpoints).toMatchObject([
    { tile: [506, 472], offset: [3.25, -1.5] },
    { tile: [480, 480] },
  ]);
});

test('a copy carries copies, under the same new GUIDs each time', async () => {
  const { files, named, saved, texts } = await edited((tiled) =>
    tiled.move(tiled.copy(tiled.find('Keeper')), 2, 0),
  );
  expect(texts).toEqual(['added a copy of Keeper with 2 items at 507,470']);
  const copy = named('Keeper').find(({ id }) => id !== guidOf(1));
  const items = ['Silver', 'Key'].map((name) =>
    named(name).find(({ parent }) => parent === copy.id),
  );
  expect(copy.original.critter_inventory_list_idx).toEqual(items.map(({ id }) => id));
  expect(items.map(({ original }) => original.item_parent)).toEqual([copy.id, copy.id]);
  expect(Object.keys(files).sort()).toEqual(
    [copy, ...items].map(({ id }) => `maps/YARD/${id}.mob`).sort(),
  );
  expect((await patch(saved)).files).toEqual(files);
});

test('a deleted mob goes with its items, and nothing names it any more', async () => {
  const { map, named, nextSteps } = await edited((tiled) => tiled.remove(tiled.find('Keeper')));
  expect(map.objects.filter(({ id }) => id.startsWith('G_')).map(({ name }) => name)).toEqual([
    'Chest',
    'Guard',
  ]);
  expect(named('Guard')[0].properties.fields.npc_leader).toBeNull();
  expect(nextSteps.join()).toContain(`${guidOf(3)}.mob`);
});

test('an item that is deleted from a level.json leaves no gap, and can be put back', async () => {
  const files = await exportOf('json');
  const level = JSON.parse(files['level.json']);
  level.areas[0].entities = level.areas[0].entities.filter(({ name }) => name !== 'Silver');
  const { patched, texts } = await patch({ ...files, 'level.json': JSON.stringify(level) });
  expect(texts).toEqual(['deleted Silver from Keeper']);
  const [keeper] = (await loadMap(patched)).ofClass('npc');
  expect(keeper.original.critter_inventory_list_idx).toEqual([guidOf(2)]);
  expect(keeper.properties.fields.critter_inventory_num).toBe(1);
  expect(changedIn((await patch(await asExportOf(patched, files), patched)).patched)).toEqual([]);
});

test('locks, keys, destinations and jump points', async () => {
  const { named, texts } = await edited((tiled) => {
    tiled.set(tiled.find('Door'), 'lock.locked', false);
    tiled.set(tiled.set(tiled.find('Chest'), 'lock.locked', true), 'lock.key', 7);
    tiled.set(tiled.find('Way out'), 'destination.jumpPoint', 3);
    tiled.move(tiled.find('Gate'), 1, 0);
  });
  expect(texts).toEqual([
    'unlocked Door',
    'made Way out lead to jump point 3 (Inn)',
    'changed lock.key of Chest from 0 to 7',
    'locked Chest',
    'moved the jump point Gate from 504,474 to 505,474',
  ]);
  expect(named('Door')[0].properties.lock).toEqual({ locked: false, dc: 15, key: 0 });
  expect(named('Chest')[0].lock.keys).toEqual([{ entity: guidOf(2) }]);
  expect(named('Way out')[0].properties.destination.label).toBe('Inn');
  expect(named('Gate')[0].properties.tile).toEqual([505, 474]);
});

test("Tiled's own rotation turns an object and a spot, and a light takes its neutral colour", async () => {
  const { named, map } = await edited((tiled) => {
    tiled.find('Guard').rotation = 90;
    tiled.find('light', 1).rotation = 180;
    tiled.set(tiled.find('light', 2), 'lightColor', '#ff102030');
  });
  expect(named('Guard')[0].headingDegrees).toBeCloseTo(124.99, 1);
  expect(map.ofClass('light')[1].properties.direction).toEqual([-1, -1, 0]);
  expect(map.ofClass('light')[2].properties.night.color).toBe('#102030');
});

test('an edit of the patched map, back to what it was, gives the first bytes', async () => {
  const edit = (tiled, by, heading) => {
    tiled.move(tiled.find('Cart'), -5.3 * by, 0.21 * by);
    tiled.move(tiled.find('Keeper'), 9 * by, -by);
    tiled.move(tiled.find('light'), by, by);
    tiled.set(tiled.find('Guard'), 'headingDegrees', heading);
    tiled.set(tiled.find('Door'), 'lock.locked', by < 0);
  };
  const { patched, map } = await edited((tiled) => edit(tiled, 1, 10));
  const again = new Editor((await exportFiles(map, 'tmj')).files);
  edit(again, -1, 34.99);
  expect(changedIn(patched)).toHaveLength(4);
  expect(changedIn((await patch(again.saved, patched)).patched)).toEqual([]);
});

test.each([
  [/beyond the map/, (tiled) => tiled.move(tiled.find('Barrel'), 500, 0)],
  [/prototype of a new npc is missing/, (tiled) => tiled.add('npc', [505, 470])],
  [/of the class portal, not npc/, (tiled) => tiled.add('npc', [505, 470], { prototype: 1 })],
  [
    /not in rules\/jumppoint.tab/,
    (tiled) => tiled.set(tiled.find('Way out'), 'destination.jumpPoint', 77),
  ],
  [/lock.dc of Door is 1.5/, (tiled) => tiled.set(tiled.find('Door'), 'lock.dc', 1.5)],
  [/material of tile 505,470 was erased/, (tiled) => tiled.paint('Material', [505, 470])],
  [/which is no footstep material/, (tiled) => tiled.paint('Material', [505, 470], 1, 'Blocked')],
  [/points to no side/, (tiled) => tiled.set(tiled.find('light'), 'headingDegrees', 5)],
  [/property tile of Guard/, (tiled) => tiled.set(tiled.find('Guard'), 'tile', '[518,470]')],
  [/property offset of Keeper/, (tiled) => tiled.set(tiled.find('Keeper'), 'offset', '[0,0]')],
  [
    /property waypoints of Guard/,
    (tiled) => tiled.set(tiled.find('Guard'), 'waypoints', '[{"tile":[1,1]}]'),
  ],
  [
    /have no delay\./,
    (tiled) => {
      const waypoints = tiled.find('Keeper').properties.find(({ name }) => name === 'waypoints');
      waypoints.value = waypoints.value.replace('delayMs', 'delay');
    },
  ],
  [/no intensity/, (tiled) => tiled.set(tiled.find('light'), 'lightIntensity', 2)],
  [
    /counts its items/,
    (tiled) => tiled.set(tiled.find('Keeper'), 'fields.critter_inventory_num', 9),
  ],
  [/no destination.jump /, (tiled) => tiled.set(tiled.find('Way out'), 'destination.jump', 3)],
  [/destination.label/, (tiled) => tiled.set(tiled.find('Way out'), 'destination.label', 'Inn')],
  [/on the layer Reachable/, (tiled) => tiled.paint('Reachable', [505, 470], 511, 'Blocked')],
  [/Start/, (tiled) => tiled.move(tiled.find('Start'), 1, 0)],
  [/name was changed/, (tiled) => Object.assign(tiled.find('Guard'), { name: 'Bob' })],
])('what the game cannot hold is an error with its place: %s', async (message, edit) => {
  await expect(edited(edit)).rejects.toMatchObject({
    code: 'cannot-patch',
    message: expect.stringMatching(message),
    place: { area: 'main' },
  });
});

test.each([
  [/what object \d+ holds/, (tiled) => tiled.set(tiled.find('Keeper'), 'holds', 'Key')],
  [/a path that no object names/, (tiled) => tiled.copy(tiled.find('path'))],
  [/value of headingDegrees/, (tiled) => tiled.set(tiled.find('Chest'), 'headingDegrees', 'north')],
])('what cannot be read is an error: %s', (message, edit) =>
  expect(edited(edit)).rejects.toThrow(message),
);

test('an eraser on the layer Reachable is no silent edit', async () => {
  const { diagnostics } = await edited((tiled) => tiled.paint('Reachable', [505, 470]));
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining('At tile 505,470') }]);
});

test('a number may be typed as text, a new light needs no type, and particles can go', async () => {
  const { named, map } = await edited((tiled) => {
    tiled.set(tiled.find('Chest'), 'headingDegrees', '90');
    tiled.set(tiled.find('light'), 'particles');
    tiled.add('light', [520, 480], { lightColor: '#ff102030', lightRange: 77 });
  });
  expect(named('Chest')[0].headingDegrees).toBeCloseTo(90, 1);
  const lights = map.ofClass('light').map(({ properties }) => properties);
  expect(lights[0].particleHash).toBeUndefined();
  expect(lights.at(-1)).toMatchObject({ color: '#102030', rangeInches: 77 });
});

test.each([
  ['a sector', (tiled) => tiled.paint('Blocked', [505, 465], 0x39)],
  ['a mob', (tiled) => tiled.move(tiled.find('Guard'), 1, 0)],
  ['a jump point', (tiled) => tiled.move(tiled.find('Gate'), 1, 0)],
])('a version of the map that differs in %s is refused', async (_, edit) => {
  const editor = await Editor.open();
  edit(editor);
  const { patched } = await patch(editor.saved);
  await expect(patch(await exportOf('json'), patched)).rejects.toMatchObject({
    code: 'wrong-original',
  });
});

test('a level.json of the first release, with no digest and no note of jump points, is no edit', async () => {
  const files = await exportOf('json');
  const level = JSON.parse(files['level.json']);
  delete level.source.digest;
  delete level.areas[0].entities.find(({ name }) => name === 'Gate').original;
  expect((await patch({ ...files, 'level.json': JSON.stringify(level) })).texts).toEqual([]);
});

test('a map of the first release knows its original without the table that gave its start', async () => {
  const files = await exportOf('tmj');
  const record = JSON.parse(files['levelport.json']);
  delete record.level.source.digest;
  const alone = Object.entries(MODULE).filter(([path]) => path.startsWith('maps/'));
  const module = { ...Object.fromEntries(alone), 'maps/YARD/startloc.txt': '510\n475\n' };
  const { texts } = await patch({ ...files, 'levelport.json': JSON.stringify(record) }, module);
  expect(texts).toEqual([]);
});

test('a sector with a damaged object takes paint and keeps its end, but takes no objects', async () => {
  const damaged = { ...MODULE, [WEST]: MODULE[WEST].slice(0, -20) };
  const editor = new Editor((await exportFiles(await loadMap(damaged), 'tmj')).files);
  editor.paint('Blocked', [505, 465], 0x39);
  const { files } = await patch(editor.saved, damaged);
  expect(files[WEST].filter((byte, at) => byte !== damaged[WEST][at])).toHaveLength(1);
  editor.move(editor.find('Door'), 1, 0);
  await expect(patch(editor.saved, damaged)).rejects.toThrow(/damaged/);
});
