import { buildBsp, entityText } from '#test/builders/quake3/bsp.js';
import { buildCallOfDuty, outpost } from '#test/builders/quake3/call-of-duty.js';
import { room } from '#test/builders/quake3/draft.js';
import { buildAas, DAIS, twoStoreys, UPPER_FLOOR } from '#test/builders/quake3/editable.js';
import { buildZip } from '#test/builders/zip.js';
import { asExportOf, codesOf, exportFiles, load } from '#test/support/levels.js';
import { seedsUpTo } from '#test/support/seeds.js';
import { checksumOf } from '../../packages/importers/src/games/quake3/patch/bots.js';
import { md4 } from '../../packages/importers/src/games/quake3/patch/md4.js';
import { asInputs, Plan, patch } from './edits.js';

const MAP = 'maps/hall.bsp';
const bsp = buildBsp(twoStoreys());
const game = { [MAP]: bsp };

let exported: Plan;
beforeAll(async () => {
  exported = await Plan.of(game);
});

function edited(edit) {
  const plan = exported.fresh();
  edit(plan);
  return plan;
}

const entitiesOf = async (files) => (await load(files)).level.areas[0].entities;

async function editedJson(input, edit) {
  const { files } = await exportFiles(await load(input), 'json');
  const level = JSON.parse(files['level.json']);
  edit(level.areas[0].entities, files);
  return { ...files, 'level.json': JSON.stringify(level) };
}

test('a plan reads back as its level, and writes nothing', async () => {
  expect((await load(exported.files)).level).toEqual(exported.level);
  for (const files of [exported.files, exported.bare])
    expect((await patch(game, files)).files).toEqual([]);
});

const railgun = (plan) => plan.find('weapon_railgun');
const start = (plan) => plan.find('info_player_deathmatch');

describe.each(['files', 'bare'])('a plan as %s', (form) => {
  test.each([
    [
      `moved weapon_railgun from -128,64,40 to -448,0,${40 + DAIS}`,
      (plan) => plan.move(railgun(plan), [-448, 0]),
    ],
    [
      `moved weapon_railgun from -128,64,40 to -376,0,${40 + DAIS}`,
      (plan) => plan.move(railgun(plan), [-376, 0]),
    ],
    [
      `moved weapon_railgun from -128,64,40 to -128,64,${UPPER_FLOOR + 40}`,
      (plan) => plan.toStorey(railgun(plan), 1),
    ],
    [
      'moved info_player_deathmatch from 0,128,280 to 0,128,24',
      (plan) => plan.toStorey(plan.layer(1).objects[0], 0),
    ],
    [
      'moved weapon_railgun from -128,64,40 to -128,64,99',
      (plan) => plan.set(railgun(plan), 'planHeight', 99),
    ],
    [
      'moved func_door from 352,196,48 to 352,100,48',
      (plan) => plan.move(plan.find('func_door'), [352, 100]),
    ],
    [
      'turned info_player_deathmatch at 0,0,24 from 90 to 180 degrees',
      (plan) => plan.set(start(plan), 'headingDegrees', 180),
    ],
    [
      'turned info_player_deathmatch at 0,0,24 from 90 to 45 degrees',
      (plan) => Object.assign(start(plan), { rotation: 45 }),
    ],
    ['added item_quad at 32,32,280', (plan) => plan.add('item_quad', [32, 32], 1)],
    ['added weapon_railgun at 8,8,40', (plan) => plan.copy(railgun(plan), [8, 8])],
    ['deleted func_door at 352,196,48', (plan) => plan.delete(plan.find('func_door'))],
    [
      'changed weapon_railgun at -128,64,40 to weapon_bfg',
      (plan) => Object.assign(railgun(plan), { type: 'weapon_bfg' }),
    ],
    [
      'changed weapon_railgun at -128,64,40 to weapon_bfg',
      (plan) => plan.set(railgun(plan), 'classname', 'weapon_bfg'),
    ],
    [
      'changed item_health at 64.5,-64,24: wait from "10" to "3"',
      (plan) => plan.set(plan.find('item_health'), 'wait', 3),
    ],
    [
      'changed light at 128,128,200: light from "300" to "50"',
      (plan) => plan.set(plan.find('light'), 'lightIntensity', 50),
    ],
  ])('%s', async (text, edit) => {
    const { texts, diagnostics, files } = await patch(game, edited(edit)[form]);
    expect([texts, diagnostics, files.map(({ path }) => path)]).toEqual([[text], [], [MAP]]);
  });

  test('takes a typed origin', async () => {
    const plan = edited((each) => each.set(railgun(each), 'origin', '1 2 30'));
    const { texts, diagnostics } = await patch(game, plan[form]);
    expect([texts, diagnostics]).toEqual([['moved weapon_railgun from -128,64,40 to 1,2,30'], []]);
  });

  test('is refused for a version of the map with one item elsewhere', async () => {
    const { members } = await patch(game, edited((plan) => plan.move(railgun(plan), [8, 8])).files);
    await expect(patch(members, exported[form])).rejects.toMatchObject({ code: 'wrong-original' });
  });

  test('is refused for another map', () =>
    expect(patch({ [MAP]: buildBsp(room()) }, exported[form])).rejects.toMatchObject({
      code: 'wrong-original',
    }));
});

test('a link that is pointed at a new object names it, and the teleporter leads there', async () => {
  const { files } = edited((plan) => {
    const { id } = Object.assign(plan.add('misc_teleporter_dest', [64, 64]), { name: 'down' });
    plan.set(plan.find('trigger_teleport'), 'teleport', id, 'object');
  });
  for (const input of [files, (await patch(game, files)).members]) {
    const teleporter = (await entitiesOf(input)).find(({ arrival }) => arrival);
    expect(teleporter).toMatchObject({
      properties: { target: 'down' },
      arrival: { position: [64, 64, 1] },
    });
  }
});

test('a map that was resized at its left has moved nothing', async () => {
  const { files } = edited((plan) => {
    const { width, tilewidth } = plan.map;
    for (const object of plan.objects) object.x += tilewidth;
    for (const storey of [0, 1]) {
      const tiles = plan.layer(storey, 'tilelayer');
      tiles.data = tiles.data.flatMap((gid, at) => (at % width === 0 ? [0, gid] : gid));
      tiles.width = plan.map.width = width + 1;
      plan.layer(storey, 'imagelayer').offsetx = tilewidth;
    }
  });
  expect((await patch(game, files)).files).toEqual([]);
});

test('the pieces of a large picture are no edit, but a new picture is', async () => {
  const plan = exported.fresh();
  const picture = plan.layer(0, 'imagelayer');
  const record = JSON.parse(plan.files['levelport.json']);
  record.maps[0].layers = record.maps[0].layers.filter(({ id }) => id !== picture.id);
  const patching = () => patch(game, { ...plan.files, 'levelport.json': JSON.stringify(record) });
  expect((await patching()).files).toEqual([]);
  plan.map.layers.push({ ...picture, id: plan.map.nextlayerid++ });
  await expect(patching()).rejects.toThrow('no place for the picture');
});

const railgunWith = (name, value) => (plan) => plan.set(railgun(plan), name, value);

test.each([
  ['double quote', railgunWith('message', 'a "b"')],
  ['line break', railgunWith('message', 'a\nb')],
  ['longer than', railgunWith('message', 'a'.repeat(1024))],
  ['no point', railgunWith('origin', '1 2')],
  ['from *1 to *2', (plan) => plan.set(plan.find('func_door'), 'model', '*3')],
  ['needs a brush model', (plan) => plan.add('func_door', [0, 0])],
  ['cannot be turned', (plan) => Object.assign(plan.find('func_door'), { rotation: 90 })],
  ['size cannot change', (plan) => Object.assign(plan.find('func_door').polygon[0], { x: -99 })],
  ['value of planHeight', railgunWith('planHeight', 'high')],
  ['value of range', railgunWith('range', '300')],
  [
    'touch of the new',
    (plan) => {
      const { properties } = plan.copy(railgun(plan), [8, 8]);
      properties.find(({ name }) => name === 'touch').value.respawnSeconds = 1;
    },
  ],
  ['wait to be fired', (plan) => Object.assign(railgun(plan), { name: 'Prize' })],
  ['no class', (plan) => plan.add('', [0, 0])],
  ['one worldspawn', (plan) => plan.add('worldspawn', [0, 0])],
  ['last spawn point', (plan) => [0, 1].map(() => plan.delete(start(plan)))],
  ['paint', (plan) => plan.layer(0, 'tilelayer').data.fill(2, 0, 1)],
  [
    'its touch',
    (plan) =>
      Object.assign(railgun(plan).properties.find(({ name }) => name === 'touch').value, {
        respawnSeconds: 1,
      }),
  ],
])('an edit is refused with its place: %s', (words, edit) =>
  expect(patch(game, edited(edit).files)).rejects.toMatchObject({
    code: 'cannot-patch',
    message: expect.stringContaining(words),
    place: { file: expect.stringContaining('export') },
  }),
);

test('a plan that was saved under another name is not passed over', () =>
  expect(
    patch(game, { ...exported.files, 'mine.tmj': JSON.stringify(exported.map) }),
  ).rejects.toThrow('mine.tmj'));

test.each([
  ['the class weapon_railgun', (plan) => Object.assign(railgun(plan), { type: 'Gun' })],
  [
    'the property wait',
    (plan) => {
      for (const { properties } of plan.objects)
        for (const each of properties) if (each.name === 'wait') each.name = 'delay';
    },
  ],
])('a bare plan with a remap of %s is refused', (name, remap) =>
  expect(patch(game, edited(remap).bare)).rejects.toThrow(`--remap, which has changed ${name}.`),
);

test('an origin that is typed and dragged as well is a warning', async () => {
  const { files } = edited((plan) =>
    plan.set(plan.move(railgun(plan), [8, 8]), 'origin', '1 2 30'),
  );
  expect(codesOf((await patch(game, files)).diagnostics)).toEqual(['overridden']);
});

test('a heading that was added is removed again in the export of the patched map', async () => {
  const turned = edited((plan) => plan.set(railgun(plan), 'headingDegrees', 90));
  const { members } = await patch(game, turned.files);
  const again = await Plan.of(members);
  again.set(railgun(again), 'headingDegrees');
  expect(Buffer.from((await patch(members, again.files)).members[MAP]).equals(bsp)).toBe(true);
});

test('a moved corner of the geometry is refused', async () => {
  const files = await editedJson(game, (_, { 'meshes/map.bin': mesh }) => mesh.writeFloatLE(7));
  await expect(patch(game, files)).rejects.toThrow('The surfaces of the world were changed');
});

test('says what the game will not do as meant, and what was baked in', async () => {
  const { files } = edited((plan) => {
    plan.move(railgun(plan), [0, 250]);
    plan.delete(plan.find('misc_teleporter_dest'));
    plan.move(plan.find('light'), [0, 0]);
    plan.add('item_quad', [0, 0]).name = 'Prize';
  });
  const { diagnostics, nextSteps } = await patch(game, files);
  expect(codesOf(diagnostics)).toEqual(['blocked-start', 'dangling-reference', 'not-exported']);
  expect(nextSteps.join()).toMatch(/No maps\/hall.aas was found.*baked lights/);
});

test('text that was not edited stays, with its comments, line ends and code page', async () => {
  const text = entityText(
    twoStoreys().entity('target_location', { message: 'Grüne Höhle' }).entities,
  )
    .replaceAll('\n', '\r\n')
    .replace('"Wait" "10"', 'Wait\t10 // soon');
  const odd = {
    [MAP]: buildBsp(twoStoreys(), 'IBSP 46', { entities: Buffer.from(`${text}\0junk`, 'latin1') }),
  };
  const files = await editedJson(odd, (entities) => {
    entities[4].position[1] = 8;
    entities.at(-1).name = 'Große Höhle';
  });
  const patched = Buffer.from((await patch(odd, files)).members[MAP]).toString('latin1');
  const expected = text.replace('-64.000000', '8.000000').replace('Grüne', 'Große');
  expect(patched).toContain(`${expected}  \0junk`);
});

test.each([
  ...['IBSP 46', 'IBSP 47', 'RBSP 1', 'FAKK 12', 'EF2! 20'].map((format) => [
    format,
    buildBsp(twoStoreys(), format),
  ]),
  ...[1, 2, 4].map((number) => [`Call of Duty ${number}`, buildCallOfDuty(outpost(), number)]),
])('%s: an edit and its reverse give the original bytes', async (_, bytes) => {
  const original = { [MAP]: bytes };
  const files = await editedJson(original, (entities) => {
    if (entities[3]?.role === 'item') entities.splice(3, 1);
    entities.push({
      id: 'new',
      role: 'item',
      class: 'item_quad',
      position: [1, 2, 30],
      links: [],
      properties: {},
    });
    entities[0].properties.gravity = 400;
    entities[1].position[0] += 1000.5;
  });
  const { members } = await patch(original, files);
  const [before, after] = [await load(original), await load(members)];
  expect(after.level.areas[0].entities.at(-1).properties).toEqual({
    classname: 'item_quad',
    origin: '1 2 30',
  });
  expect(codesOf(after.diagnostics)).not.toContain('damaged');
  const undone = await asExportOf(members, (await exportFiles(before, 'json')).files);
  const back = await patch(members, undone);
  expect(Buffer.from(back.members[MAP]).equals(bytes)).toBe(true);
});

describe('packs and bots', () => {
  const aas = buildAas(checksumOf(bsp));
  const moved = () => edited((plan) => plan.move(railgun(plan), [0, 64])).files;

  test.each([
    ['', '31d6cfe0d16ae931b73c59d7e0c089c0'],
    ['1234567890'.repeat(8), 'e33b4ddc9c38f2199c3e7b164fcc0536'],
  ])('MD4 is that of RFC 1320: %s', (text, digest) =>
    expect(Buffer.from(md4(Buffer.from(text)).buffer).toString('hex')).toBe(digest),
  );

  test('the pack sorts last, and has the .aas that fits, from whichever pack', async () => {
    const folder = {
      'pak0.pk3': buildZip({ 'maps/hall.aas': aas }),
      'pak1.pk3': buildZip(game),
      'zzz_mod.pk3': buildZip({ 'maps/hall.aas': buildAas(1) }),
    };
    const { files, members } = await patch(folder, moved());
    expect(files.map(({ path }) => path)).toEqual(['zzz_mod_hall.pk3']);
    expect([...members['maps/hall.aas']]).toEqual([...buildAas(checksumOf(members[MAP]))]);
  });

  test('an .aas of version 4 is found among the assets', async () => {
    const assets = asInputs(
      { 'bots.pk3': buildZip({ 'maps/hall.aas': buildAas(checksumOf(bsp), 4) }) },
      'assets',
    );
    const { files, members } = await patch({ 'hall.pk3': buildZip(game) }, moved(), { assets });
    expect(files[0].path).toBe('zz-hall.pk3');
    expect([...members['maps/hall.aas']]).toEqual([...buildAas(checksumOf(members[MAP]), 4)]);
  });

  test('an .aas of another map is not passed off as fitting', async () => {
    const { members, diagnostics } = await patch(
      { ...game, 'maps/hall.aas': buildAas(1) },
      moved(),
    );
    expect([Object.keys(members), codesOf(diagnostics)]).toEqual([[MAP], ['file-skipped']]);
  });

  test('a pack of Dæmon gets a later version', async () => {
    const { files, members } = await patch({ 'map-hall_1.0.dpk': buildZip(game) }, moved());
    expect([files[0].path, `${Buffer.from(members.DEPS)}`]).toEqual([
      'map-hall_1.0+patch.dpk',
      'map-hall 1.0\n',
    ]);
  });
});

/** Ids count places in the map, and an item's light is the map's to tell. */
function comparable(entities) {
  const placeOf = (id) => entities.findIndex((entity) => entity.id === id);
  return entities.map(({ id: _, original: __, model, links, ...rest }) => ({
    ...rest,
    offset: model?.offset,
    links: links.map((link) => ({ ...link, entity: placeOf(link.entity) })),
  }));
}

test.each(seedsUpTo(12, [43, 104]))(
  'random edits from seed %i come back from the patched map',
  async (seed) => {
    let state = seed * 7919;
    const below = (count) => {
      state = (Math.imul(state, 1103515245) + 12345) >>> 0;
      return (state >>> 8) % count;
    };
    const pick = (choices) => choices[below(choices.length)];
    const spot = () => [below(2800) / 4 - 480, below(400) - 230];
    const classes = ['weapon_bfg', 'weapon_shotgun', 'item_health_large', 'info_player_deathmatch'];
    const { files } = edited((plan) => {
      const kept = start(plan);
      const any = () => pick(plan.objects.filter((object) => object !== kept));
      const point = () => pick(plan.objects.filter((object) => object.point));
      const edits = [
        () => plan.move(any(), spot()),
        () => plan.toStorey(point(), below(2)),
        () => plan.set(point(), 'headingDegrees', below(360) - 180),
        () => plan.set(any(), pick(['wait', 'speed', 'spawnflags']), pick([undefined, '1', 4])),
        () =>
          Object.assign(
            pick(
              plan.objects.filter((object) => object.point && !object.name && object !== kept),
            ) ?? {},
            { type: pick(classes) },
          ),
        () => plan.copy(any(), spot()),
        () => plan.add(pick(classes), spot(), below(2)),
        () => plan.delete(any()),
      ];
      plan.add('weapon_bfg', spot());
      for (let count = 0; count < 6; count++) pick(edits)();
    });
    const { members } = await patch(game, files);
    expect(comparable(await entitiesOf(members))).toEqual(comparable(await entitiesOf(files)));
  },
);
