import { buildMap, buildWater } from '#test/builders/toee/map.js';
import { buildObject, guidOf, waypointField } from '#test/builders/toee/object.js';
import { buildSector, sectorName } from '#test/builders/toee/sector.js';
import { codesOf, load } from '#test/support/levels.js';
import { memoryFolder } from '#test/support/memory-folder.js';
import { loadMap } from './support.js';

const tile = [480, 480];
const NAME = sectorName([7, 7]);
const DOOR = { prototype: 4, tile };
const DOOR_BYTES = buildObject(DOOR).length;

const healthy = () =>
  buildMap({
    sectors: [
      [7, 7],
      [8, 7],
    ],
    tileAt: () => ({ blocked: 1 }),
    lights: [{ tile }],
    objects: [DOOR, DOOR, DOOR],
    mobs: [1, 2].map((id) => ({ prototype: 14001, id, tile })),
  });

test.each([
  ['magic number', 0, 0x78],
  ['type', 52, 99],
  ['field bitmap', 58 + 15, 0x80],
])("a damaged %s keeps the sector's tiles, lights and earlier objects", async (_, within, byte) => {
  const files = healthy();
  const offset = files[NAME].length - 4 - 2 * DOOR_BYTES + within;
  files[NAME][offset] = byte;
  const map = await loadMap(files);
  expect(map.warnings).toMatchObject([
    { code: 'damaged', place: { file: `input/${NAME}`, structure: 'object 1', offset } },
  ]);
  expect([
    map.ofClass('portal').length,
    map.ofClass('light').length,
    map.subtiles('blocked'),
  ]).toEqual([1, 1, 8192]);
});

test('a wrong count of objects is reported, and the objects are kept', async () => {
  const files = healthy();
  files[NAME][files[NAME].length - 4] = 9;
  const map = await loadMap(files);
  expect(map.warnings).toMatchObject([{ place: { structure: 'object count' } }]);
  expect(map.ofClass('portal')).toHaveLength(3);
});

test.each([
  ['is cut off', (bytes) => bytes.subarray(0, 30000), 'tiles'],
  ['has two bytes', () => new Uint8Array(2), 'lights'],
  ['claims four billion lights', (bytes) => bytes.fill(0xff, 0, 4), 'lights'],
  ['has an unknown version', () => buildSector({ version: 0xaa0005 }), 'version'],
])(
  'a sector that %s costs only itself, or fails when it is alone',
  async (_, damage, structure) => {
    const files = healthy();
    files[NAME] = damage(files[NAME]);
    const place = { file: `input/${NAME}`, structure, offset: expect.any(Number) };
    const map = await loadMap(files);
    expect(map.warnings).toMatchObject([{ place }]);
    expect([map.subtiles('blocked'), map.ofClass('npc').length]).toEqual([4096, 2]);
    await expect(load(memoryFolder('input', files).file(NAME))).rejects.toMatchObject({ place });
  },
);

test.each([
  `${guidOf(1)}.mob`,
  'map.prp',
  'global.lit',
  'pathnode.pnd',
  '469762055.svb',
  'hsd469762055.hsd',
])('a damaged %s costs only itself', async (name) => {
  const map = await loadMap({ ...healthy(), [name]: new Uint8Array([0x77, 0, 0, 0, 1, 0]) });
  expect(map.warnings).toMatchObject([
    { place: { file: `input/${name}`, offset: expect.any(Number) } },
  ]);
  expect(map.subtiles('blocked')).toBe(8192);
});

test('a route with more waypoints than it has room for costs only the route', async () => {
  const words = waypointField([{ tile }]).with(0, 1000n);
  const map = await loadMap(
    buildMap({ mobs: [{ prototype: 14001, id: 1, tile, npc_waypoints_idx: words }] }),
  );
  expect(map.warnings).toMatchObject([{ place: { structure: 'npc_waypoints_idx' } }]);
  expect(map.objects[0].path).toBeUndefined();
});

test('materials and types of light that the game lacks are kept, with a warning', async () => {
  const map = await loadMap(
    buildMap({ tileAt: () => ({ material: 200 }), lights: [{ tile, type: 9 }] }),
  );
  expect(codesOf(map.warnings)).toEqual(['unknown-value', 'unknown-value']);
  expect(map.tileAt('material', tile).properties.material).toBe(200);
  expect(map.ofClass('light')[0].properties.type).toBe('9');
});

test('a sector named for a place far off the map does not stretch the grid', async () => {
  const map = await loadMap({ ...buildMap(), [sectorName([50000, 50000])]: buildSector() });
  expect(codesOf(map.warnings)).toEqual(['limit-exceeded']);
  expect(map.area.grid).toMatchObject({ columns: 64, rows: 64 });
});

test('water in which no two tiles are alike is refused', async () => {
  const sectors = [
    [6, 7],
    [7, 7],
    [8, 7],
  ];
  const depthAt = (x, y) => (x % 3 === 0 ? (x / 3) % 256 : 1 + (y % 200));
  const water = sectors.map((sector) => [
    `hsd${sectorName(sector).replace('sec', 'hsd')}`,
    buildWater(sector, depthAt),
  ]);
  const map = await loadMap({ ...buildMap({ sectors }), ...Object.fromEntries(water) });
  expect(codesOf(map.warnings)).toEqual(['limit-exceeded']);
  expect(map.layer('water')).toBeUndefined();
});

test("an array's bitmap is read no further than its elements need", async () => {
  const whole = Buffer.from(
    buildObject({ prototype: 14001, id: 1, scripts_idx: { 0: { script: 7 } } }),
  );
  const words = 2 ** 23;
  const bytes = Buffer.concat([whole.subarray(0, -4), Buffer.alloc(4 * words, 0xff)]);
  bytes.writeUInt32LE(words, whole.length - 8);
  const map = await loadMap({ ...buildMap({ sectors: [[7, 7]] }), [`${guidOf(1)}.mob`]: bytes });
  expect(map.ofClass('npc')[0].properties.scripts).toMatchObject({ examine: { script: 7 } });
});
