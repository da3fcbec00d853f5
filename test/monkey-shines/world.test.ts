import { buildFork } from '#test/builders/monkey-shines/fork.js';
import { buildPict } from '#test/builders/monkey-shines/quickdraw.js';
import {
  bandedPixels,
  headerResource,
  plainArt,
  screenResource,
  smallWorld,
} from '#test/builders/monkey-shines/world.js';
import { codesOf, exportFiles, load } from '#test/support/levels.js';
import { areaOf, inLayer, tilesOf } from './support.js';

const art = plainArt();
const loadWorld = (...resources) => load({ world: buildFork(resources.flat()) });
const loadScreen = (parts, header = {}) =>
  loadWorld(headerResource(header), screenResource(1000, parts), art);
const spritesOf = (level, id = 1000) => inLayer(areaOf(level, id), 'sprites');
const replace = (resources, type, id, change) =>
  resources.map((one) =>
    one.type === type && one.id === id ? { ...one, data: change(one.data) } : one,
  );

test('tiles have their class, collision and animation', async () => {
  const { level, diagnostics } = await loadWorld(smallWorld(), art);
  const floor = { collides: true, oneWay: true };
  expect(tilesOf(level, areaOf(level, 1000)).slice(608, 616)).toMatchObject([
    { class: 'solid', id: 0, properties: { collides: true, oneWay: false } },
    { class: 'thru', properties: floor, collision: [{ class: 'one-way' }] },
    { class: 'scenery', id: 0 },
    {
      class: 'hazard',
      properties: { death: 'burn', explodes: true, harmless: false },
      animation: { length: 2 },
    },
    { class: 'conveyor_left', id: 5, properties: floor, animation: { length: 5 } },
    { class: 'conveyor_right', id: 10 },
    { class: 'collapsing', id: 10, properties: floor },
    { class: 'scenery', id: 95 },
  ]);
  expect(diagnostics).toEqual([]);
});

test('bonus doors lead to the bonus area and back', async () => {
  const { level } = await loadWorld(smallWorld(), art);
  expect([1000, 1001, 10000].map((id) => spritesOf(level, id).at(-1))).toMatchObject([
    { class: 'bonus_door', links: [{ type: 'teleport', area: '10000', entity: 'start' }] },
    { class: 'exit_door', role: 'exit', links: [] },
    { class: 'bonus_door', links: [{ type: 'teleport', area: '1000', entity: 'sprite-1' }] },
  ]);
});

test('two doors on one screen are told apart by the door that leads back', async () => {
  const door = (set) => ({ at: [0, 0], set, flags: 0x40 });
  const { level } = await loadWorld(
    headerResource({ exit: 1000, bonus: 1000 }),
    screenResource(1000, { sprites: [door(0), door(1)] }),
    screenResource(10000, { sprites: [door(1)] }),
  );
  expect(spritesOf(level).map((sprite) => sprite.class)).toEqual(['exit_door', 'bonus_door']);
});

test('a door without its flag is taken by its set, with a warning', async () => {
  const sprites = [4, 1].map((set) => ({ at: [0, 0], set }));
  const { level, diagnostics } = await loadScreen({ sprites }, { exit: 1000 });
  expect(spritesOf(level).map((sprite) => sprite.class)).toEqual(['monster', 'exit_door']);
  expect(codesOf(diagnostics)).toEqual(['tolerant-reading']);
});

test('a range is the swept box, and odd limits keep their numbers', async () => {
  const sprites = [
    { at: [200, 50], min: [100, -80], max: [400, -120], speed: [-2, 0], set: 3, flags: 0x85 },
    { at: [9, 9], min: [300, 10], max: [100, 20], speed: [1, 1], set: 2, flags: 0x12 },
  ];
  const [still, inverted] = spritesOf((await loadScreen({ sprites })).level);
  expect(still).toMatchObject({
    class: 'drainer',
    range: { x: 100, y: 50, width: 340, height: 40 },
  });
  expect(still.properties).toEqual({
    ...{ set: 3, sheet: 2, row: 1, facing: 'fixed', animation: 'increasing', slow: true },
    ...{ speedX: -2, speedY: 0, minY: -80, maxY: -120 },
  });
  expect(inverted.range).toEqual({ x: 100, y: 10, width: 240, height: 50 });
  expect(inverted.properties).toMatchObject({ facing: 'vertical', minX: 300, maxX: 100 });
});

test('a start of (0, 0) means that none was placed', async () => {
  expect(areaOf((await loadScreen({ start: [0, -80] })).level, 1000).entities).toEqual([]);
});

test('a goodie is given once, and a grid that disagrees is told', async () => {
  const parts = {
    goodies: [
      [1, 1, 8],
      [2, 1, 9],
    ],
    tiles: [
      [2, 1, 0],
      [3, 1, 0xc1 + 10],
    ],
  };
  const { level, diagnostics } = await loadScreen(parts);
  expect(inLayer(areaOf(level, 1000), 'goodies').map((one) => [one.class, one.properties])).toEqual(
    [
      ['energy', { serial: 0 }],
      ['x2', { serial: 1 }],
      ['wings', { unlisted: true }],
    ],
  );
  expect(tilesOf(level, areaOf(level, 1000)).filter(Boolean)).toEqual([]);
  expect(codesOf(diagnostics)).toEqual(['damaged']);
});

test('values of no known meaning are kept as markers', async () => {
  const parts = {
    tiles: [[0, 0, 0xa5]],
    goodies: [[1, 1, 15]],
    sprites: [{ at: [0, 0], set: -7 }],
  };
  const loaded = await loadScreen(parts);
  const area = areaOf(loaded.level, 1000);
  expect(tilesOf(loaded.level, area)[0]).toMatchObject({
    class: 'unknown',
    properties: { value: 0xa5 },
  });
  expect(area.entities).toMatchObject([{ class: 'goodie_15' }, { properties: { set: -7 } }, {}]);
  expect(codesOf(loaded.diagnostics)).toEqual(['unknown-value', 'unknown-value', 'unknown-value']);
  expect(Object.keys((await exportFiles(loaded, 'png')).files)).toEqual(['main.png']);
});

test('a sprite picture that is a pixel off still counts its sets', async () => {
  const offByOne = replace(art, 'PICT', 1002, () => buildPict(bandedPixels(320, 159, 40)));
  const { level, diagnostics } = await loadWorld(
    headerResource(),
    screenResource(1000, { sprites: [{ at: [0, 0], set: 4 }] }),
    offByOne,
  );
  expect(spritesOf(level)[0].properties).toMatchObject({ sheet: 3, row: 0 });
  expect(diagnostics).toMatchObject([
    { code: 'tolerant-reading', place: { structure: 'PICT 1002' } },
  ]);
});

test('the music and every picture stay in the level', async () => {
  const music = { type: 'MADH', id: 1000, data: Uint8Array.of(1, 2, 3) };
  const spare = { type: 'PICT', id: 77, data: buildPict(bandedPixels(8, 8, 4)) };
  const { level, blobs } = await loadWorld(smallWorld(), art, music, spare);
  expect([...(await blobs.bytes(level.attachments[0].file))]).toEqual([1, 2, 3]);
  expect(Object.keys(level.images)).toEqual(
    expect.arrayContaining(['pictures/PICT-77.png', 'pictures/tile-picture.png']),
  );
});

describe('damage costs one warning', () => {
  const withFarScreen = [...smallWorld(), screenResource(1002), ...art];
  test.each([
    ['a screen of another size', (data) => data.subarray(0, 1980)],
    ['a screen with impossible counts', (data) => data.with(1, 11)],
    ['a screen of other data', (data) => data.slice().fill(0xee, 4)],
  ])('%s', async (_, damage) => {
    const { level, diagnostics } = await loadWorld(replace(withFarScreen, 'Plvl', 1001, damage));
    expect(level.areas.map(({ id, placement }) => `${placement.group} ${id}`)).toEqual([
      'main 1000',
      'main 1002',
      'bonus 10000',
    ]);
    expect(diagnostics).toMatchObject([{ severity: 'warning', place: { structure: 'Plvl 1001' } }]);
  });

  test('a cut-off header', async () => {
    const { level, diagnostics } = await loadWorld(
      replace(withFarScreen, 'WrLd', 1000, (data) => data.subarray(0, 9)),
    );
    expect([1000, 1001].map((id) => spritesOf(level, id).at(-1).class)).toEqual([
      'bonus_door',
      'exit_door',
    ]);
    expect(codesOf(diagnostics)).toEqual(['cut-off']);
  });

  test('a cut-off sprite picture, which still holds its place', async () => {
    const loaded = await loadWorld(
      replace(withFarScreen, 'PICT', 1001, (data) => data.subarray(0, 200)),
    );
    await exportFiles(loaded, 'png');
    expect(spritesOf(loaded.level)[0].properties).toMatchObject({ sheet: 2, row: 0 });
    expect(loaded.diagnostics).toMatchObject([
      { code: 'cut-off', place: { structure: 'PICT 1001' } },
    ]);
  });
});
