import { crc32 } from 'node:zlib';
import { Blobs, Reporter, rotationFromAngles } from '@levelport/core';
import { validateLevel } from '@levelport/core/validate';
import {
  boxModel,
  boxQuads,
  entity,
  hinged,
  makeScene,
  PLAYER,
  pixelAt,
  plain,
  roomBoxes,
} from '#test/builders/scene.js';
import { applyAffine } from '#test/support/affine.js';
import { planLevel } from '../plan-level.js';

const [RED, GREEN, BLUE] = [plain(200, 0, 0), plain(0, 200, 0), plain(0, 0, 200)];
const HALL = roomBoxes([0, 0, 0], [512, 256, 400]);
const START = entity('start', 'start', [40, 40, 24]);
const quadsOf = (boxes) => boxes.flatMap((box) => boxQuads(...box));

/** A block across the whole hall, from `x0` to `x1`. */
const across = (x0, x1, z0, z1) => [
  [x0, 0, z0],
  [x1, 256, z1],
];

/** The plan of some solid boxes, which are drawn green unless `surfaces` says otherwise. */
async function plan({ boxes = [], colliders = [], ...scene }, request = { use: 'editor' }) {
  const quads = quadsOf(boxes);
  const data = makeScene({
    entities: [START],
    surfaces: [{ quads, image: GREEN }],
    colliders: [{ quads }, ...colliders],
    ...scene,
  });
  const report = new Reporter();
  const { level, blobs } = await planLevel(data, request, report);
  validateLevel(level, blobs, {});
  const [area] = level.areas;
  const pixelOf = (x, y) => [
    (x - area.toGame[3]) / area.toGame[0],
    (y - area.toGame[7]) / area.toGame[5],
  ];
  return {
    area,
    blobs,
    diagnostics: report.diagnostics,
    heights: area.layers.map(({ properties }) => properties.floorHeight),
    tileAt(x, y, storey = 0) {
      const { cells, palette } = area.layers[storey].layers[1];
      const [column, row] = pixelOf(x, y).map((at) => Math.floor(at / area.grid.cellWidth));
      if (column < 0 || column >= area.grid.columns) return undefined;
      return level.tilesets[0].tiles[palette[cells[row * area.grid.columns + column] - 1]?.tile]
        ?.class;
    },
    async colorAt(x, y, storey = 0) {
      const pixels = await blobs.pixels(area.layers[storey].layers[0].pieces[0].image);
      return pixelAt(pixels, ...pixelOf(x, y));
    },
  };
}

test("the plan of a level's only area has the level's title", async () => {
  expect((await plan({ boxes: HALL })).area.name).toBe('Made');
});

describe('reach', () => {
  const reachesFarEnd = async (boxes, more) =>
    (await plan({ boxes: [...HALL, ...boxes], ...more })).tileAt(490, 130) === 'floor';

  test.each([
    ['a block low enough to jump on', [across(200, 300, 0, 44)], true],
    ['a block too high to jump on', [across(200, 300, 0, 60)], false],
    ['steps up that block', [across(150, 200, 0, 30), across(200, 300, 0, 60)], true],
    ['a wall thinner than a cell', [across(205, 207, 0, 400)], false],
    ['a gap to crouch through', [across(205, 207, 44, 400)], true],
    ['a slit', [across(205, 207, 20, 400)], false],
    ['a window', [across(205, 207, 0, 32), across(205, 207, 100, 400)], true],
  ])('past %s', async (_, boxes, expected) => {
    expect(await reachesFarEnd(boxes)).toBe(expected);
  });

  test('everywhere in a level that has no start', async () => {
    const entities = [entity('coin', 'item', START.position)];
    expect(await reachesFarEnd([across(200, 216, 0, 400)], { entities })).toBe(true);
  });

  test('through a door, but not through a clip', async () => {
    const quads = quadsOf([across(200, 216, 0, 400)]);
    const entities = [START, entity('door', 'door', [0, 0, 0])];
    expect(await reachesFarEnd([], { entities, colliders: [{ quads, entity: 'door' }] })).toBe(
      true,
    );
    expect(await reachesFarEnd([], { colliders: [{ quads, kind: 'clip' }] })).toBe(false);
  });

  test('over a gap as far as a leap carries', async () => {
    const entities = [entity('start', 'start', [40, 40, 224])];
    const overGap = async (gap) => {
      const boxes = [...HALL, across(0, 100, 0, 200), across(100 + gap, 512, 0, 200)];
      return (await plan({ boxes, entities })).tileAt(490, 130);
    };
    expect(await overGap(100)).toBe('floor');
    expect(await overGap(300)).toBeUndefined();
  });

  test('from a teleporter that throws the player over a pit', async () => {
    const pad = entity('pad', 'trigger', [200, 130, 8], {
      links: [{ type: 'teleport', entity: 'end' }],
    });
    const entities = [START, pad, entity('end', 'marker', [370, 130, 224])];
    expect(await reachesFarEnd([across(400, 512, 0, 200)], { entities })).toBe(true);
  });

  test.each([
    ['teleport', [450, 130, 224]],
    ['launch', [330, 130, 300]],
  ])('by a %s', async (type, target) => {
    const pad = entity('pad', 'trigger', [200, 130, 8], { links: [{ type, entity: 'end' }] });
    const entities = [START, pad, entity('end', 'marker', target)];
    expect(await reachesFarEnd([across(400, 512, 0, 200)], { entities })).toBe(true);
    expect(await reachesFarEnd([across(400, 512, 0, 200)])).toBe(false);
  });

  test('by a pad that throws across the void, with or without a target', async () => {
    const boxes = [across(0, 100, -16, 0), across(1300, 1600, -316, -300)];
    const player = { ...PLAYER, gravity: 800 };
    const aimed = { links: [{ type: 'launch', entity: 'end' }] };
    for (const throws of [aimed, { launch: [900, 0, 400] }]) {
      const entities = [
        START,
        entity('pad', 'trigger', [50, 130, 8], throws),
        entity('end', 'marker', [500, 130, 108]),
      ];
      expect((await plan({ boxes, entities, player })).tileAt(1500, 130)).toBe('floor');
    }
  });

  test.each([
    ['thrown onto it', [50, 130, 8], [220, 130, 330]],
    ['thrown straight up beside it', [230, 130, 8], [230, 130, 300]],
  ])("a pad's target is on the storey of a gallery, if the player is %s", async (_, from, top) => {
    const pad = entity('pad', 'trigger', from, { links: [{ type: 'launch', entity: 'end' }] });
    const boxes = [...HALL, across(280, 512, 184, 200)];
    const { area } = await plan({ boxes, entities: [START, pad, entity('end', 'marker', top)] });
    expect(area.entities.map(({ layer }) => layer[7])).toEqual(['1', '1', '2']);
  });

  test('by swimming, but not through a hazard', async () => {
    const boxes = [...HALL, across(0, 100, 0, 200), across(400, 512, 0, 200)];
    const entities = [entity('start', 'start', [40, 40, 224])];
    const filled = (kind) =>
      plan({ boxes, entities, colliders: [{ kind, quads: quadsOf([across(100, 400, 0, 190)]) }] });
    const [water, lava] = [await filled('liquid'), await filled('hazard')];
    expect([water.tileAt(250, 130), water.tileAt(490, 130)]).toEqual(['liquid', 'floor']);
    expect([lava.tileAt(130, 130), lava.tileAt(490, 130)]).toEqual(['hazard', undefined]);
  });

  test('leaves out a small room far from the rest', async () => {
    const boxes = [...HALL, ...roomBoxes([5000, 0, 0], [5064, 64, 100])];
    const entities = [START, entity('spare', 'item', [5030, 30, 10])];
    const { area, diagnostics } = await plan({ boxes, entities });
    expect(diagnostics[0].message).toMatch('1 small room');
    expect(area.grid.columns).toBeLessThan(50);
    expect(area.entities).toHaveLength(2);
  });
});

describe('a house of two storeys', () => {
  const slab = across(0, 384, 184, 200);
  const entities = [
    { ...START, rotation: rotationFromAngles(90) },
    entity('gem', 'item', [100, 200, 216]),
    entity('lamp', 'light', [450, 100, 350]),
    entity('rule', 'group'),
  ];
  const surfaces = [
    { quads: quadsOf([HALL[0]]), image: RED },
    { quads: quadsOf([slab]), image: BLUE },
    { quads: quadsOf(HALL.slice(1)), image: GREEN },
  ];
  const house = { boxes: [...HALL, slab], surfaces, entities };
  const strongest = ([red, green, blue]) => [red, green, blue].indexOf(Math.max(red, green, blue));

  test('has a group for each, and none for its roof', async () => {
    const { area, heights, tileAt } = await plan(house);
    expect(heights).toEqual([0, 200]);
    expect(area.layers[1].layers.map(({ kind }) => kind)).toEqual(['images', 'tiles', 'entities']);
    expect([tileAt(450, 130, 0), tileAt(450, 130, 1)]).toEqual(['floor', undefined]);
    expect([tileAt(-8, 130, 1), tileAt(-8, -8, 1)]).toEqual(['wall', 'wall']);
    expect(tileAt(392, 130, 1)).toBeUndefined();
  });

  test('shows each floor, outlines its walls and dims what is below', async () => {
    const { colorAt } = await plan(house);
    expect(strongest(await colorAt(200, 130, 0))).toBe(0);
    expect(strongest(await colorAt(200, 130, 1))).toBe(2);
    expect(Math.min(...(await colorAt(-1, 130, 1)))).toBeGreaterThan(200);
    expect((await colorAt(470, 130, 1))[0]).toBeLessThan((await colorAt(470, 130, 0))[0] / 2);
  });

  test('puts entities on their floors, with the way back to the game', async () => {
    const toGame = [0, -1, 0, 7, 1, 0, 0, 0, 0, 0, 1, 0];
    const { area } = await plan({ ...house, toGame });
    const [start, gem, lamp, rule] = area.entities;
    expect([start, gem, lamp, rule].map(({ layer }) => layer?.[7])).toEqual([
      '1',
      '2',
      '1',
      undefined,
    ]);
    expect(start.headingDegrees).toBe(-90);
    const point = [...gem.position, gem.properties.planHeight];
    expect(applyAffine(area.toGame, point)).toEqual([-193, 100, 216]);
  });

  test('is the same from sheets, from meshes alone and from colliders alone', async () => {
    const inside = boxQuads([0, 0, 0], [512, 256, 400]).map((quad) => quad.toReversed());
    const sheets = [{ closed: false, quads: [...inside, ...boxQuads(...slab)] }];
    expect((await plan({ ...house, boxes: [], colliders: sheets })).heights).toEqual([0, 200]);
    expect((await plan({ ...house, boxes: [] })).heights).toEqual([0, 200]);
    expect((await plan({ ...house, surfaces: [] })).heights).toEqual([0, 200]);
  });

  test('keeps regions on a hidden layer of their own', async () => {
    const room = entity('room', 'region', [256, 128, 90], { halfExtents: [256, 128, 90] });
    const { area } = await plan({ ...house, entities: [...entities, room] });
    expect(area.layers[0].layers[3]).toMatchObject({ id: area.entities[4].layer, hidden: true });
    expect(area.layers[1].layers).toHaveLength(3);
  });

  test('has the same pictures in whatever order they are asked for', async () => {
    const picturesOf = async (order) => {
      const { area, blobs } = await plan(house);
      const draw = (storey) =>
        blobs.picture(area.layers[storey].layers[0].pieces[0].image).decode();
      return (await Promise.all(order.map(draw))).map(({ data }) => crc32(data));
    };
    const [lower, upper] = await picturesOf([0, 1]);
    expect(lower).not.toBe(upper);
    expect(await picturesOf([1, 0, 0, 1])).toEqual([upper, lower, lower, upper]);
  });

  test('is the same whatever an earlier level left in the room that plans are made in', async () => {
    const pictureAfter = async (litter) => {
      const data = makeScene({ surfaces, entities, colliders: [{ quads: quadsOf(house.boxes) }] });
      const { cache } = data.blobs;
      const borrow = cache.borrow.bind(cache);
      cache.borrow = () => new Uint8Array(borrow()).fill(litter).buffer;
      const { level, blobs } = await planLevel(data, { use: 'editor' }, new Reporter());
      const upper = level.areas[0].layers[1];
      return [upper, crc32(await blobs.bytes(upper.layers[0].pieces[0].image))];
    };
    expect(await pictureAfter(0x45)).toEqual(await pictureAfter(0));
  });

  test('is surveyed once for all exports, and again after an edit', async () => {
    const data = makeScene({ surfaces, entities, colliders: [{ quads: quadsOf(house.boxes) }] });
    const reads = vi.spyOn(Blobs.prototype, 'bytes');
    const planFor = (request) => planLevel(data, request, new Reporter());
    const storeyCount = async () => (await planFor({ use: 'editor' })).level.areas[0].layers.length;
    expect(await storeyCount()).toBe(2);
    expect(reads).toHaveBeenCalled();
    reads.mockClear();
    await planFor({ use: 'picture', scale: 0.2 });
    expect(reads).not.toHaveBeenCalled();
    reads.mockRestore();
    data.area.entities = [START];
    expect(await storeyCount()).toBe(1);
  });

  test('is found without any entity', async () => {
    expect((await plan({ ...house, entities: [] })).heights).toEqual([0, 200]);
  });

  test.each([
    [256, 256],
    [100, 300],
    [1, 1],
  ])('fills one side of a thumbnail of %i x %i', async (width, height) => {
    const { grid } = (await plan(house, { use: 'thumbnail', fit: { width, height } })).area;
    expect(Math.max(grid.cellWidth / width, grid.cellHeight / height)).toBe(1);
  });

  test('has a panel for each storey on a sheet, with its entities', async () => {
    const { area, blobs } = await plan(house, { use: 'picture', scale: 0.3 });
    const sheet = await blobs.pixels(area.layers[0].pieces[0].image);
    const beside = ({ position: [x, y] }) => strongest(pixelAt(sheet, x + 20, y));
    expect(area.entities.slice(0, 2).map(beside)).toEqual([0, 2]);
  });
});

describe('under the sky', () => {
  const [ground, lid, ...fences] = roomBoxes([0, 0, 0], [640, 640, 600]);
  const step = (x, height) => [
    [x, 300, 0],
    [x + 32, 364, height],
  ];
  const yard = (boxes, ...entities) => ({
    boxes: [ground, lid, ...fences, ...boxes],
    entities: [START, ...entities],
    surfaces: [
      { quads: quadsOf([ground, ...fences]), image: GREEN },
      { quads: quadsOf(boxes), image: RED },
      { quads: quadsOf([lid]), blend: 'sky' },
    ],
  });
  const porch = [
    [200, 200, 104],
    [600, 600, 120],
  ];

  test('a roof that can be climbed is left out, unless something is on it', async () => {
    const boxes = [step(136, 40), step(168, 80), porch];
    const gem = entity('gem', 'item', [400, 400, 136]);
    expect((await plan(yard(boxes))).heights).toEqual([0]);
    expect((await plan(yard(boxes, gem))).heights).toEqual([0, 120]);
  });

  test('a rock that cannot be climbed is drawn, and is no floor', async () => {
    const { colorAt, tileAt } = await plan(yard([[[200, 200, 0], porch[1]]]));
    const [red, green] = await colorAt(400, 400);
    expect(red).toBeGreaterThan(green + 60);
    expect(tileAt(400, 400)).toBeUndefined();
  });
});

test('a floor is not drawn on beyond a wall', async () => {
  const { colorAt } = await plan({ boxes: [...HALL, across(200, 216, 0, 400)] });
  expect((await colorAt(180, 130))[1]).toBeGreaterThan(100);
  expect((await colorAt(222, 130))[1]).toBeLessThan(30);
});

test('a room that is flooded to above its ceiling is washed blue', async () => {
  const colliders = [{ kind: 'liquid', quads: quadsOf([across(0, 512, 0, 500)]) }];
  const { colorAt, tileAt } = await plan({ boxes: HALL, colliders });
  expect(tileAt(200, 130)).toBe('liquid');
  expect((await colorAt(200, 130))[2]).toBeGreaterThan(90);
});

test('terraces that hide nothing share a storey', async () => {
  const entities = [START, entity('gem', 'item', [450, 100, 216])];
  const { heights } = await plan({ boxes: [...HALL, across(300, 512, 0, 200)], entities });
  expect(heights).toEqual([0]);
});

test('a level without a floor is drawn, with a warning', async () => {
  const [, , wall] = boxQuads([0, 0, 0], [100, 100, 100]);
  const { area, diagnostics } = await plan({ surfaces: [{ quads: [wall] }] });
  expect(area.layers).toHaveLength(1);
  expect(diagnostics.map(({ code }) => code)).toEqual(['no-floors']);
});

test('vast coordinates cost detail, not time or memory', async () => {
  const boxes = roomBoxes([-1e30, -1e9, 0], [1e30, 1e9, 1e20]);
  const { area } = await plan({ boxes });
  expect(area.grid.columns * area.grid.rows).toBeLessThan(1e6);
});

describe('what entities wear', () => {
  const barrier = boxModel('barrier', [-16, -128, 0], [16, 128, 400]);
  const barred = (role) =>
    plan({
      boxes: HALL,
      models: [barrier],
      entities: [START, entity('bar', role, [256, 128, 0], { model: { id: 'barrier' } })],
    });

  test('a door lets a player by, and a crate does not', async () => {
    expect((await barred('door')).tileAt(450, 128)).toBe('floor');
    expect((await barred('trigger')).tileAt(450, 128)).toBe('floor');
    expect((await barred('prop')).tileAt(450, 128)).not.toBe('floor');
  });

  test('a door is drawn with its swing, and keeps its motion as a property', async () => {
    const door = entity('door', 'door', [256, 60, 0], {
      model: { id: 'leaf' },
      motion: hinged([-50, 0, 0]),
    });
    const models = [boxModel('leaf', [-50, -2, 0], [50, 2, 96], { image: GREEN })];
    const { area, colorAt } = await plan({ boxes: HALL, models, entities: [START, door] });
    const isOrange = async (x, y) => (await colorAt(x, y))[0] > 100;
    const onArc = (sign) => [206 + 100 * Math.cos(0.5), 60 + sign * 100 * Math.sin(0.5)];
    const points = [[256, 60], onArc(1), onArc(-1), [240, 100]];
    expect(await Promise.all(points.map((point) => isOrange(...point)))).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(area.entities[1].properties).toMatchObject({
      planMotion: { kind: 'travel', hingePointX: -50, stop2: { turnDegrees: 90 } },
      planModel: { id: 'leaf' },
    });
  });

  test('furniture on an upper floor has no hole down to the floor below', async () => {
    const { colorAt, heights } = await plan({
      boxes: [...HALL, across(200, 512, 184, 200)],
      models: [boxModel('chest', [-64, -64, 0], [64, 64, 50], { image: RED })],
      entities: [
        START,
        entity('upstairs', 'start', [230, 30, 224]),
        entity('chest', 'prop', [360, 128, 200], { model: { id: 'chest' } }),
      ],
    });
    expect(heights).toHaveLength(2);
    const [red, green] = await colorAt(360, 128, 1);
    expect(red).toBeGreaterThan(green + 50);
  });

  test('a button is outlined', async () => {
    const stops = [0, -4].map((z) => ({ offset: [0, 0, z], travelSeconds: 1 }));
    const colorWith = async (motion) => {
      const button = entity('button', 'trigger', [256, 128, 0], { model: { id: 'plate' }, motion });
      const models = [boxModel('plate', [-32, -32, 0], [32, 32, 2], { image: GREEN })];
      return (await plan({ boxes: HALL, models, entities: [START, button] })).colorAt(256, 128);
    };
    const motion = { kind: 'travel', startedBy: ['touch'], stops };
    expect(await colorWith(motion)).not.toEqual(await colorWith(undefined));
  });

  test('a lift whose deck lies above its position is marked at its lower stop', async () => {
    const stops = [0, -200].map((z) => ({ offset: [0, 0, z], travelSeconds: 1 }));
    const motion = { kind: 'travel', startedBy: ['use'], stops };
    const { colorAt } = await plan({
      boxes: [...HALL, across(256, 512, 214, 230)],
      models: [boxModel('deck', [-32, -32, 0], [32, 32, 30], { image: GREEN })],
      entities: [
        START,
        entity('lift', 'mover', [224, 128, 200], { model: { id: 'deck' }, motion }),
      ],
    });
    expect((await colorAt(200, 105))[0]).toBeGreaterThan((await colorAt(100, 105))[0] + 30);
  });

  test('a lift leads to the floors at its stops', async () => {
    const stops = [0, 200].map((z) => ({ offset: [0, 0, z], travelSeconds: 1 }));
    const heightsWith = async (motion) => {
      const lift = entity('lift', 'mover', [224, 128, 0], { model: { id: 'deck' }, motion });
      const models = [boxModel('deck', [-32, -32, -8], [32, 32, 2])];
      return (
        await plan({
          boxes: [...HALL, across(256, 512, 184, 200)],
          models,
          entities: [START, lift],
        })
      ).heights;
    };
    expect(await heightsWith(undefined)).toHaveLength(1);
    expect(await heightsWith({ kind: 'travel', startedBy: ['use'], stops })).toHaveLength(2);
  });
});
