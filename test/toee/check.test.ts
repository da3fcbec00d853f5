import { buildMap, buildMes, buildPathNodes, buildTab, under } from '#test/builders/toee/map.js';
import { standpointField, waypointField } from '#test/builders/toee/object.js';
import { codesOf } from '#test/support/levels.js';
import { loadMap } from './support.js';

const SECTOR = 'input/maps/YARD/469762055.sec';
const KINDS = {
  '#': { blocked: 0x1ff },
  '~': { flyOver: 0x1ff },
  '/': { blocked: 0x1ff - 0b000111000 },
};
const at = (x, y) => [470 + x, 470 + y];
const exitTo = (jumpPoint, tile) => ({ prototype: 2011, tile, scenery_teleport_to: jumpPoint });

/** Two rooms with a doorway between them, and a closed cell. A line is an x. */
const YARD = [
  '##############',
  '#.....#......#',
  '#..~..#.#####.',
  '#.......#...#.',
  '#.....#.#...#.',
  '#.....#.#...#.',
  '##############',
].map((line) => `${line}#`);

const withTile = (x, y, letter) => YARD.with(x, [...YARD[x]].with(y, letter).join(''));

/** The town's exit leads to jump point 1, on the yard. Jump point 9 is in the town. */
function check({
  plan = YARD,
  start = at(1, 1),
  points = [at(1, 2)],
  files,
  thorough = true,
  ...map
} = {}) {
  const tileAt = (x, y) => KINDS[plan[x - 470]?.[y - 470]];
  const jumpPoints = [
    ...points.map((tile, index) => [index + 1, 'Gate', 1, ...tile]),
    [9, 'Town', 2, 480, 480],
  ];
  const module = {
    ...under('maps/YARD', buildMap({ tileAt, ...map })),
    ...under('maps/TOWN', buildMap({ objects: [exitTo(1, [480, 480])] })),
    'rules/MapList.mes': buildMes({ 1: `YARD, ${start}`, 2: 'TOWN, 480, 480' }),
    'rules/jumppoint.tab': buildTab(jumpPoints),
    ...files,
  };
  return loadMap(module, { id: 'YARD', thorough });
}

const fault = (code, [x, y], file = SECTOR) => ({
  code,
  message: expect.stringContaining(`tile (${x}, ${y})`),
  place: { file },
});

test('a sound map passes, also with its exit in the wall', async () => {
  const map = await check({ objects: [exitTo(9, at(0, 9))] });
  expect(map.warnings).toEqual([]);
  expect(map.tileAt('reachable', at(1, 12)).properties.mask).toBe(0x1ff);
  expect([at(4, 10), at(2, 3), at(9, 9)].map((tile) => map.tileAt('reachable', tile))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('faults of design are looked for only when asked', async () => {
  expect((await check({ start: at(2, 3), thorough: false })).warnings).toEqual([]);
});

test('a start on an obstacle, or where there is no sector', async () => {
  expect((await check({ start: at(2, 3) })).warnings).toMatchObject([
    fault('blocked-start', at(2, 3)),
  ]);
  const nowhere = fault('blocked-start', [100, 100], 'input/maps/YARD/67108865.sec');
  expect((await check({ start: [100, 100] })).warnings).toMatchObject([nowhere]);
});

test('a start outside the fence', async () => {
  expect((await check({ start: at(20, 20) })).warnings).toMatchObject([
    fault('stray-start', at(20, 20)),
  ]);
});

test('an arrival on blocked ground is a warning only if an exit leads to it', async () => {
  const map = await check({ points: [at(1, 6), at(4, 6)] });
  expect(map.warnings).toMatchObject([fault('blocked-arrival', at(1, 6))]);
  expect(map.diagnostics).toContainEqual(
    expect.objectContaining({ severity: 'info', code: 'blocked-arrival' }),
  );
});

test('waypoints, standpoints and path nodes on blocked ground', async () => {
  const guard = {
    prototype: 14001,
    id: 1,
    tile: at(1, 1),
    npc_waypoints_idx: waypointField([{ tile: at(1, 1) }, { tile: at(1, 6) }]),
    npc_standpoints: standpointField([
      { mapId: 1, tile: at(2, 6) },
      { mapId: 2, tile: at(0, 0) },
    ]),
  };
  const files = {
    'maps/YARD/pathnode.pnd': buildPathNodes([{ id: 1, tile: at(4, 6), neighbors: [] }]),
  };
  expect((await check({ mobs: [guard], files })).warnings).toMatchObject(
    [at(1, 6), at(2, 6), at(4, 6)].map((tile) => fault('blocked-waypoint', tile)),
  );
});

describe('an exit in a closed cell', () => {
  const inCell = exitTo(9, at(4, 10));

  test('cannot be reached', async () => {
    expect((await check({ objects: [inCell] })).warnings).toMatchObject([
      fault('unreachable-exit', at(4, 10)),
    ]);
  });

  test('is reached by an arrival from another map', async () => {
    expect((await check({ objects: [inCell], points: [at(4, 9)] })).warnings).toEqual([]);
  });

  test('is reached by stairs on the same map, if those can be reached', async () => {
    const points = [at(1, 2), at(4, 9)];
    expect((await check({ objects: [inCell, exitTo(2, at(5, 1))], points })).warnings).toEqual([]);
    const closedIn = await check({ objects: [inCell, exitTo(2, at(4, 10))], points });
    expect(codesOf(closedIn.warnings)).toEqual(['unreachable-exit', 'unreachable-exit']);
  });

  test('is only noted when the arrivals are unknown', async () => {
    const map = await check({ objects: [inCell], files: { 'rules/jumppoint.tab': '' } });
    expect(map.warnings).toEqual([]);
    expect(codesOf(map.diagnostics)).toContain('unreachable-exit');
  });
});

test('an exit to a jump point that does not exist', async () => {
  expect((await check({ objects: [exitTo(77, at(1, 3))] })).warnings).toMatchObject([
    fault('dangling-reference', at(1, 3)),
  ]);
});

test.each([
  ['a whole tile', '.', '3 sub-tiles'],
  ['one row of sub-tiles', '/', '1 sub-tile'],
])('a leak of %s is placed at the gap, not at a doorway on the way', async (_, letter, width) => {
  const { warnings } = await check({ plan: withTile(0, 10, letter) });
  expect(warnings).toMatchObject([{ code: 'fence-leak', place: { file: SECTOR } }]);
  expect(warnings[0].message).toContain(`at tile (470, 480), through a gap of ${width}:`);
});

test('fly-over ground is a fence too, and no fence at all is said to be none', async () => {
  expect((await check({ plan: withTile(0, 10, '~') })).warnings).toEqual([]);
  expect((await check({ plan: [] })).warnings).toMatchObject([
    { code: 'fence-leak', message: expect.stringContaining('No fence') },
  ]);
});

test('a sector that cannot be read is one warning, and no fault of the design', async () => {
  const files = {
    'maps/YARD/469762055.sec': Uint8Array.of(1, 2, 3),
    'maps/YARD/0.sec': buildMap({})['469762055.sec'],
  };
  const map = await check({ files });
  expect(codesOf(map.warnings)).toEqual(['cut-off']);
});

test('exits within the map are followed, whatever their order', async () => {
  const cells = [0, 1, 2].flatMap(() => [...Array(6).fill('###'), '#.#']).concat('###');
  const cell = (number) => at(6 + 7 * number, 1);
  const objects = [1, 0].map((number) => exitTo(number + 2, cell(number)));
  const map = await check({ plan: cells, start: cell(0), points: [0, 1, 2].map(cell), objects });
  expect(map.tileAt('reachable', cell(2)).properties.mask).toBe(0x1ff);
});

test('a table of countless rows is left out', async () => {
  const map = await check({ files: { 'rules/protos.tab': '\n'.repeat(200_000) }, thorough: false });
  expect(codesOf(map.warnings)).toContain('limit-exceeded');
});
