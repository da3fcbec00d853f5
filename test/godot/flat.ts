import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gapBetween, holdsPoint, viewOf } from '@levelport/core';
import { remapLevel } from '@levelport/exporters';
import sharp from 'sharp';
import {
  noisePng,
  sheetTileset,
  someGids,
  tileLayer,
  tmx,
  xml,
} from '#test/builders/tiled/maps.js';
import { tempFolder, writeFiles } from '#test/support/folders.js';
import { exportFiles, load } from '#test/support/levels.js';
import { dataPath } from '#test/support/outside.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const sample = (game, options?) => load(here(`../../samples/${game}`), options);

const AWKWARD = 'a"b\\\n[node name="x"]\nscript = Object(Node,"a":1) é/%:@.';
const PROPERTIES = { [AWKWARD]: AWKWARD, nested: [{ a: null }, 1.5, true], vast: 1e20 };

const FLIPS = [0, 2, 4, 6, 8, 10, 12, 14];
const hexagons = (staggeraxis, staggerindex, hexsidelength) => [
  { orientation: 'hexagonal', staggeraxis, staggerindex, hexsidelength },
  {},
  [0, 4, 8, 12],
];

/** Each is a map's attributes, its tileset's, and the flips of its cells. */
const GRIDS = {
  flipped: [{}, {}, FLIPS],
  tall: [{}, { tilewidth: 20, tileheight: 32 }, FLIPS],
  isometric: [
    { orientation: 'isometric', tilewidth: 32 },
    { tilewidth: 32, tileheight: 24 },
    [0, 8],
  ],
  staggered: [{ orientation: 'staggered', staggeraxis: 'y', staggerindex: 'even' }, {}, [0]],
  hexagons: hexagons('y', 'odd', 8),
  'squat-hexagons': hexagons('x', 'even', 4),
};

async function madeMap([map, tileset, flips], tiles = [], ...layers) {
  const { tilewidth = 16, tileheight = 16 } = tileset;
  return load({
    'map.tmx': tmx(map, sheetTileset(tileset, ...tiles), tileLayer(someGids(12, flips)), ...layers),
    'tiles.png': await noisePng(4 * tilewidth, 2 * tileheight),
  });
}

/** Awkward text wherever a level has any, and shapes that Godot cannot take as they are. */
async function awkwardMap() {
  const frames = [5, 2, 5].map((tileid) => xml('frame', { tileid, duration: 100 }));
  const bowTie = xml('polygon', { points: '0,0 9,9 9,0 0,9' });
  const ledge = xml('object', { id: 1, type: 'one-way', width: 16, height: 4 });
  const objects = [
    xml('object', { id: 1, type: 'coin', gid: 2, x: 8, y: 16 }),
    xml('object', { id: 2, type: 'coin', gid: 2, x: 40, y: 16 }),
    xml('object', { id: 3, type: 'wall' }, bowTie),
    xml('object', { id: 4, type: 'sign', width: 40, height: 9 }, xml('text', {}, 'Hi')),
    xml('object', { id: 5, type: 'chest' }),
  ];
  const data = await madeMap(
    GRIDS.flipped,
    [
      xml('tile', { id: 0 }, xml('objectgroup', {}, ledge), xml('animation', {}, frames)),
      xml('tile', { id: 3 }, xml('objectgroup', {}, xml('object', { id: 1 }, bowTie))),
    ],
    xml('objectgroup', { name: 'Things' }, objects),
  );
  const { level } = data;
  const [coin, twin, , sign] = level.areas[0].entities;
  level.title = level.areas[0].name = level.areas[0].layers[1].name = AWKWARD;
  Object.assign(sign, { class: AWKWARD, shape: { ...sign.shape, text: AWKWARD } });
  Object.assign(twin, { name: AWKWARD });
  Object.assign(coin, { name: AWKWARD, properties: PROPERTIES });
  coin.links = [{ type: 'target', entity: twin.id }];
  level.tilesets[0].tiles[0].properties = PROPERTIES;
  return remapLevel(data, { scenes: { chest: 'res://flipped/player.tscn' } });
}

async function exported(data, options?) {
  const folder = tempFolder();
  writeFiles(folder, (await exportFiles(data, 'godot', options)).files);
  return folder;
}

const levels = {};

export async function addFlatLevels(project) {
  levels.temple = await sample('monkey-shines');
  const [screen] = levels.temple.level.areas;
  const { left, right } = screen.entities.find(({ motion }) => motion?.sprites).motion.sprites;
  screen.player.sprites = { standRight: right, standLeft: left };
  levels['maps/SHRINE'] = await sample('toee', { id: 'SHRINE' });
  levels['maps/CRYPT'] = await sample('toee', { id: 'CRYPT' });
  levels.island = await sample('tiled');
  levels['deep/down/awkward'] = await awkwardMap();
  for (const [name, grid] of Object.entries(GRIDS)) levels[name] = await madeMap(grid);
  const real = dataPath('monkey-shines/rebuilt/spaced-out.rsrc');
  if (existsSync(real)) levels.real = await load(real);

  const exports = {};
  for (const [place, data] of Object.entries(levels)) exports[place] = await exported(data);
  const pages = { levels: { SHRINE: `../${basename(exports['maps/SHRINE'])}` } };
  exports.CRYPT = await exported(levels['maps/CRYPT'], { pages });
  for (const [place, folder] of Object.entries(exports)) project.add(place, folder);
}

export function judgeFlatLevels(project) {
  beforeAll(() => project.useSettingsOf('temple'));

  test('run without an error or a warning, wherever they are dropped', () => {
    const { answer, problems } = project.ask('runs', { places: Object.keys(levels) });
    expect(problems).toEqual([]);
    expect(answer.temple).toMatchObject({ TileMapLayer: 7, CharacterBody2D: 1 });
    expect(answer.island).toMatchObject({ Camera2D: 1, Path2D: 1 });
  });

  test("Godot's frame is levelport's picture", async () => {
    const places = ['temple', 'maps/SHRINE', ...Object.keys(GRIDS)];
    const shots = places.map((place, index) => ({
      place,
      file: join(project.folder, `.${index}.png`),
      ...viewOf(levels[place].level.areas[0]),
    }));
    expect(project.ask('frames', { shots }, { draws: true }).problems).toEqual([]);
    const differences = {};
    for (const { place, file, width, height } of shots) {
      const [picture] = Object.values((await exportFiles(levels[place], 'png')).files);
      const [ours, theirs] = await Promise.all(
        [picture, file].map((image) =>
          sharp(image).extract({ left: 0, top: 0, width, height }).flatten().raw().toBuffer(),
        ),
      );
      if (!ours.equals(theirs))
        differences[place] = ours.filter((value, at) => value !== theirs[at]).length;
    }
    expect(differences).toEqual({});
  });

  test('text stays text, links are node paths, and a class is one scene', () => {
    const { answer, problems } = project.ask('inspect', { place: 'deep/down/awkward' });
    expect(problems).toEqual([]);
    const [coin, twin, wall, sign, chest] = levels['deep/down/awkward'].level.areas[0].entities.map(
      ({ id }) => ({ id, ...answer.entities[id] }),
    );
    const scene = 'res://deep/down/awkward/classes/coin.tscn';
    expect(coin).toMatchObject({
      scene,
      groups: ['prop'],
      properties: PROPERTIES,
      targets: [twin.id],
    });
    expect(twin).toMatchObject({ scene, name: `${coin.name}-2`, children: ['Sprite2D'] });
    expect(wall.type).toBe('StaticBody2D');
    expect(sign).toMatchObject({ class: AWKWARD, children: ['Label'] });
    expect(chest).toMatchObject({ scene: 'res://flipped/player.tscn', class: 'chest' });
    expect(answer.classes).toHaveLength(3);
    expect(answer.cells).toEqual([
      { data: PROPERTIES, seconds: expect.closeTo(0.3), oneWay: [true] },
    ]);
  });

  test('a walker whose start is within the blocking begins at a marker', async () => {
    const data = await sample('toee', { id: 'CRYPT' });
    const [{ entities }] = data.level.areas;
    const [start, marker] = ['start', 'marker'].map((role) =>
      entities.find((one) => one.role === role),
    );
    const startsAt = async () => `${(await exportFiles(data, 'godot')).files['CRYPT/main.tscn']}`;
    start.position = [marker.position[0] + 10, marker.position[1]];
    expect(await startsAt()).toContain(`position = Vector2(${start.position.join(', ')})`);
    start.position = [1280, 798];
    expect(await startsAt()).toContain(`position = Vector2(${marker.position.join(', ')})`);
  });

  test.each([
    ['within the blocking', [1280, 798]],
    ['off the art', [-500, 0]],
  ])(
    'with no marker, a walker whose start is %s can walk, and is in view',
    async (place, position) => {
      const data = await sample('toee', { id: 'CRYPT' });
      const [area] = data.level.areas;
      area.entities = [{ ...area.entities.find(({ role }) => role === 'start'), position }];
      const { files } = await exportFiles(data, 'godot');
      const main = `${files['CRYPT/main.tscn']}`;
      writeFiles(project.folder, { [`CRYPT/${place}.tscn`]: main });
      const games = { walk: { place: 'CRYPT', scene: place, input: '2 R10 L20' } };
      const [from, right, left] = project
        .ask('replay', { games })
        .answer.walk.steps.map(({ at }) => at);
      expect(holdsPoint(viewOf(area), from)).toBe(true);
      expect(gapBetween(right, left)).toBeGreaterThan(15);
    },
  );

  describe('play', () => {
    const temple = (from, input) => ({ place: 'temple', from, input });
    const games = {
      whole: temple(
        undefined,
        readFileSync(here('moonlit-temple.input'), 'utf8').replaceAll('\n', ' '),
      ),
      jump: temple(undefined, `5 RJ1${' R1'.repeat(70)}`),
      belt: temple([1450, 219], '10 60'),
      crumbling: temple([1460, 139], '26 10'),
      spikes: temple(undefined, '5 R130 60'),
      turn: temple(undefined, 'L3'),
      drainer: temple([280, 510], '5'),
      bonusDoor: { ...temple([1820, 520], '10'), takes: 'blue_key' },
      earlyExit: temple([940, 60], '10'),
      door: { place: 'maps/SHRINE', from: [1210, 861], input: 'RF30 U1 5 RF30 U1 5 RF30' },
      wall: { place: 'maps/CRYPT', input: 'R300 R10' },
      stairs: { place: 'maps/SHRINE', from: [1350, 830], input: '2 U1 5' },
      otherProject: { place: 'CRYPT', input: '2 U1 5' },
    };
    let played: ReturnType<typeof project.ask>['answer'];

    beforeAll(() => {
      const { answer, problems } = project.ask('replay', { games });
      expect(problems).toEqual([]);
      played = answer;
    });

    const placesIn = (game) => played[game].steps.map(({ at }) => at);

    test('recorded input takes the keys, and reaches the exit', () => {
      expect(played.whole).toMatchObject({ hasEnded: true, area: '1001', deaths: [] });
      expect(played.whole.held.filter((name) => name === 'red_key')).toHaveLength(3);
      expect(played.earlyExit).toMatchObject({ hasEnded: false, area: '1001' });
      expect(played.earlyExit.text).toContain('Red Key: 3 left');
    });

    test('the bonus door leads away once its keys are taken, and the player faces their way', () => {
      expect(played.bonusDoor.area).toBe('10000');
      expect(played.turn.pose).toBe('standLeft');
    });

    test('a jump is 49 high and 90 far', () => {
      const [{ at: from }, ...flight] = played.jump.steps;
      const height = from[1] - Math.min(...flight.map(({ top }) => top));
      const length = flight.find(({ onFloor }) => onFloor).at[0] - from[0];
      expect(Math.abs(height - 49)).toBeLessThan(2);
      expect(Math.abs(length - 90)).toBeLessThan(2);
    });

    test('a conveyor carries, and a crumbling tile gives way', () => {
      const [before, after] = placesIn('belt');
      expect(after[0] - before[0]).toBeCloseTo(41, 0);
      expect(played.crumbling.steps.map(({ onFloor }) => onFloor)).toEqual([true, false]);
    });

    test('a drainer hurts, a hazard kills, and the player is back where they first stood', () => {
      expect(played.drainer.text).toMatch(/Health 9\d/);
      expect(played.spikes.deaths).toHaveLength(1);
      expect(placesIn('spikes').at(-1).map(Math.round)).toEqual([40, 300]);
    });

    test('blocking stops a walker, and so does a door until it is opened', () => {
      const [stopped, still] = placesIn('wall');
      expect(still[0]).toBeCloseTo(stopped[0], 0);
      expect(stopped[0]).toBeLessThan(1500);
      const xs = placesIn('door').map(([x]) => x);
      expect(xs[3]).toBeLessThan(1245);
      expect(xs[6] - xs[3]).toBeGreaterThan(35);
    });

    test.each([
      ['stairs', 'CRYPT', 'jump-point-2'],
      ['otherProject', 'SHRINE', 'jump-point-1'],
    ])('an exit leads to its place on another map: %s', (game, level, arrival) => {
      const { entities } = levels[`maps/${level}`].level.areas[0];
      expect(played[game].level).toBe(level);
      expect(placesIn(game).at(-1)).toEqual(entities.find(({ id }) => id === arrival).position);
    });
  });
}
