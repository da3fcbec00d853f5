import { buildFogHints, buildMap, buildWater } from '#test/builders/toee/map.js';
import { buildSector } from '#test/builders/toee/sector.js';
import { codesOf, search } from '#test/support/levels.js';
import { memoryFolder } from '#test/support/memory-folder.js';
import { loadMap } from './support.js';

const tile = [450, 460];
const NAME = '469762055.sec';
const TORCH = 5850744;

describe('a sector', () => {
  test.each([0, 1, 2, 3, 4])('of revision %i has the parts of its version', async (revision) => {
    const sector = buildSector({
      version: 0xaa0000 + revision,
      roofs: Array.from({ length: 256 }, (_, index) => index),
      tileScripts: [{ tile, script: 7, counters: [1, 2, 3, 4] }],
      script: { script: 9 },
      settings: [1, 2, 3, 4, 5, 6],
      objects: [{ prototype: 4, tile }],
    });
    const map = await loadMap({ [NAME]: sector });
    const [{ script, settings, roofs }] = map.area.properties.sectors;
    expect(map.warnings).toEqual([]);
    expect(roofs[255]).toBe(255);
    expect(map.ofClass('tile_script').map(({ properties }) => properties)).toEqual(
      revision >= 1 ? [{ tile, offset: [0, 0], script: 7, counters: [1, 2, 3, 4] }] : [],
    );
    expect(script?.script).toBe(revision >= 2 ? 9 : undefined);
    expect(settings?.soundSchemes).toEqual(revision >= 3 ? [5, 6] : undefined);
    expect(map.objects).toHaveLength(1);
  });

  test('has lights of three sizes, in true colours and with named particles', async () => {
    const lights = [
      { tile, rgb: [255, 128, 64], direction: [NaN, Infinity, 0.1] },
      { tile, type: 3, particles: 12345 },
      { tile, type: 0, night: { rgb: [1, 2, 3], range: 300, particles: TORCH } },
    ];
    const [plain, sparks, torch] = (await loadMap(buildMap({ lights }))).ofClass('light');
    expect(plain.light).toEqual({ type: 'point', color: '#ff8040', range: 200 });
    expect(plain.properties.direction).toEqual([0, 0, 0.1]);
    expect(sparks.properties).toMatchObject({ type: 'spot', particleHash: 12345 });
    expect(sparks.properties.particles).toBeUndefined();
    expect(torch.properties).toMatchObject({
      type: 'none',
      night: { color: '#010203', rangeInches: 300, particles: 'Torch' },
    });
  });

  test.each([
    ['particles under 0x20', { flags: 0x20, particles: TORCH }],
    ['a night under 0x50', { flags: 0x50, particles: TORCH, night: {} }],
  ])('is read when an editor wrote %s', async (_, light) => {
    const map = await loadMap(buildMap({ lights: [{ tile, ...light }] }));
    expect(codesOf(map.warnings)).toEqual(['tolerant-reading']);
    expect(map.ofClass('light')[0].properties.particles).toBe('Torch');
  });

  test('gives each fact of a tile to a layer, with x along the rows', async () => {
    const special = { material: 8, blocked: 0b10, flyOver: 0b1000, flags: 0x8000102 };
    const isSubtile = (x, y) => x === 450 * 3 + 2 && y === 460 * 3 + 1;
    const map = await loadMap({
      ...buildMap({
        sectors: [
          [7, 7],
          [8, 6],
        ],
        tileAt: (x, y) => (x === 450 && y === 460 ? special : {}),
      }),
      'hsd469762055.hsd': buildWater([7, 7], (x, y) => (isSubtile(x, y) ? 36 : 0)),
      '469762055.svb': buildFogHints([7, 7], (x, y) => (isSubtile(x, y) ? 0b1001 : 0)),
    });
    const propertiesAt = (id) => map.tileAt(id, tile).properties;
    expect(map.area.grid).toMatchObject({ columns: 128, rows: 128, origin: [384, 448] });
    expect(map.tileAt('material', tile).class).toBe('wood');
    expect(map.tileAt('material', [450, 400])).toBeUndefined();
    expect(
      ['blocked', 'fly-over', 'fog-extend', 'fog-archway'].map((id) => propertiesAt(id).mask),
    ).toEqual([2, 8, 32, 32]);
    expect(propertiesAt('tile-flags').flags).toEqual(['sinks', 'blocks_vision', 'cover']);
    expect(propertiesAt('water').depthsInches).toEqual([0, 0, 0, 0, 0, 36, 0, 0, 0]);
  });

  test("is placed so that toGame leads back to the game's tiles", async () => {
    const map = await loadMap(
      buildMap({
        sectors: [
          [7, 7],
          [7, 8],
        ],
        objects: [{ prototype: 4, tile: [480, 480] }],
      }),
    );
    const [door] = map.objects;
    const [[x, y], affine] = [door.position, map.area.toGame];
    expect(map.canvasPixelOf(door)).toEqual([8428, 9088]);
    expect(affine[0] * x + affine[1] * y + affine[3]).toBeCloseTo(480.5);
    expect(affine[4] * x + affine[5] * y + affine[7]).toBeCloseTo(480.5);
  });
});

describe('a renamed sector', () => {
  test('is known by its content, and placed by what stands in it', async () => {
    const map = await loadMap({ 'copy.bin': buildSector({ lights: [{ tile: [330, 600] }] }) });
    expect(map.area.properties.sectors[0].sector).toEqual([5, 9]);
    expect(map.warnings).toEqual([]);
  });

  test('to another number is placed by what stands in it, unless it is in a map folder', async () => {
    const files = { [NAME]: buildSector({ lights: [{ tile: [330, 600] }] }) };
    const placeAmong = async (others) =>
      (await loadMap(memoryFolder('input', { ...files, ...others }).file(NAME))).area.properties
        .sectors[0].sector;
    expect(await placeAmong({})).toEqual([5, 9]);
    expect(await placeAmong(buildMap({ sectors: [] }))).toEqual([7, 7]);
  });

  test('is put in the middle, with a warning, if nothing stands in it', async () => {
    const map = await loadMap({ 'copy.sec': buildSector() });
    expect(map.area.properties.sectors[0].sector).toEqual([7, 7]);
    expect(codesOf(map.warnings)).toEqual(['tolerant-reading']);
  });

  test('is not confused with other files', async () => {
    expect(
      (await search({ 'zeros.sec': new Uint8Array(70000), 'key.sec': 'secret' })).levels,
    ).toEqual([]);
  });
});
