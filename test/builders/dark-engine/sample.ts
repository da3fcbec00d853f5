import { holds } from './boxes.js';
import { buildGamesys, buildMission } from './mission.js';
import { buildQuestValues } from './objects.js';
import { buildLapping, buildTextures, TEXTURE_NAMES } from './sample-art.js';
import { buildModels } from './sample-models.js';
import { ARCHETYPES, objectNamed, placeObjects } from './sample-objects.js';
import { buildDarkMiss, openingUpTo } from './tag-file.js';

/** The Toll House: a yard with a pool, a hall with a gallery, and rooms on two floors. X is south. */

const [COBBLES, ASHLAR, BRICKS, PLANKS, TILES, CARPET, LAWN, WATER] = TEXTURE_NAMES.map(
  (_, at) => at + 1,
);
const SKY = 249;
const UPSTAIRS = 12;

const box = (
  [north, south],
  [west, east],
  [low, high],
  floor,
  wall = ASHLAR,
  ceiling = PLANKS,
) => ({
  from: [north, west, low],
  to: [south, east, high],
  floor,
  wall,
  ceiling,
  surface: WATER,
});
const outdoors = (xs, ys, floor) => box(xs, ys, [0, 26], floor, BRICKS, SKY);
const doorway = (xs, ys, low = 0) => box(xs, ys, [low, low + 8], PLANKS, PLANKS);

const ROOMS = {
  yard: outdoors([2, 42], [-8, 8], COBBLES),
  garden: outdoors([2, 34], [-36, -8], LAWN),
  poolside: outdoors([2, 34], [8, 36], COBBLES),
  hall: box([-26, 0], [-14, 14], [0, 22], TILES),
  kitchen: box([-16, 0], [-36, -16], [0, 10], COBBLES, BRICKS),
  larder: box([-36, -18], [-36, -16], [0, 10], PLANKS, BRICKS),
  office: box([-22, 0], [16, 36], [0, 10], PLANKS),
  vault: box([-36, -24], [22, 36], [0, 8], COBBLES, BRICKS),
  gallery: box([-36, -26], [-14, 14], [UPSTAIRS, 22], PLANKS),
  bedroom: box([-36, -12], [-36, -16], [UPSTAIRS, 22], CARPET),
  dressing: box([-10, 0], [-36, -22], [UPSTAIRS, 22], PLANKS),
  library: box([-36, 0], [16, 36], [UPSTAIRS, 22], CARPET, PLANKS),
};

const STEPS = 12;
/** The hall is cut into strips around its stair, since a cell must be convex. */
const HALL = [
  box([-26, 0], [-14, 8], [0, 22], TILES),
  box([-8, 0], [8, 14], [0, 22], TILES),
  ...Array.from({ length: STEPS }, (_, step) =>
    box([-9.5 - 1.5 * step, -8 - 1.5 * step], [8, 14], [step + 1, 22], CARPET),
  ),
];

const BOXES = [
  ...Object.values(ROOMS).filter((room) => room !== ROOMS.hall),
  ...HALL,
  box([10, 26], [16, 30], [-1, 0], COBBLES),
  { ...box([10, 26], [16, 30], [-6, -1], TILES), water: true },
  // The lift's pit, and its way through the kitchen's ceiling.
  box([-6, 0], [-36, -30], [-1, 0], COBBLES, BRICKS),
  box([-6, 0], [-36, -30], [10, UPSTAIRS], PLANKS, PLANKS),
  doorway([0, 2], [-3, 3]),
  doorway([0, 2], [-28, -24]),
  doorway([-10, -6], [-16, -14]),
  doorway([-18, -16], [-28, -24]),
  doorway([-6, -2], [14, 16]),
  doorway([-24, -22], [28, 32]),
  doorway([-33, -29], [-16, -14], UPSTAIRS),
  doorway([-33, -29], [14, 16], UPSTAIRS),
  doorway([-12, -10], [-31, -27], UPSTAIRS),
];

const [FLAME, MOON] = [
  [1, 0.8, 0.52],
  [0.55, 0.68, 1],
];
const LIGHTS = [
  [[-13, -3, 12], FLAME, 13],
  [[-31, 0, 19], FLAME, 7],
  [[-8, -30, 7], FLAME, 8],
  [[-27, -26, 7], FLAME, 6],
  [[-11, 26, 7], FLAME, 9],
  [[-30, 29, 6], MOON, 5],
  [[-24, -26, 19], FLAME, 9],
  [[-5, -29, 19], FLAME, 5],
  [[-27, 26, 19], FLAME, 7],
  [[-9, 26, 19], FLAME, 7],
  [[5, -7, 8], FLAME, 6],
  [[5, 7, 8], FLAME, 6],
  [[20, 22, 20], MOON, 14],
  [[20, -22, 20], MOON, 14],
].map(([at, color, power]) => ({ at, brightness: color.map((value) => value * power) }));

function isClear(from, to) {
  const point = new Float64Array(3);
  const holdsPoint = (open) => holds(open, point);
  let [open] = BOXES;
  for (let step = 1; step < 40; step++) {
    for (let axis = 0; axis < 3; axis++)
      point[axis] = from[axis] + ((to[axis] - from[axis]) * step) / 40;
    if (!holdsPoint(open)) open = BOXES.find(holdsPoint);
    if (!open) return false;
  }
  return true;
}

function lightAt(point, normal) {
  let total = [52, 52, 64];
  for (const { at, brightness } of LIGHTS) {
    const ray = at.map((value, axis) => value - point[axis]);
    const distance = Math.hypot(...ray);
    const facing = ray.reduce((sum, value, axis) => sum + value * normal[axis], 0) / distance;
    if (facing <= 0 || !isClear(point, at)) continue;
    const strength = (190 * (0.35 + 0.65 * facing)) / (distance + 2);
    total = total.map((value, channel) => value + brightness[channel] * strength);
  }
  // Dimming all channels alike keeps a hot spot from changing its hue.
  return total.map((value) => (value * 255) / Math.max(255, ...total));
}

/** Indoors they hang from the ceiling. The two highest lights are the moon's. */
const LAMPS = LIGHTS.filter(({ at }) => at[2] < 20).map(({ at }) => {
  const { from, to, ceiling } = BOXES.find((open) => holds(open, at));
  return { at, fixedAt: ceiling === SKY ? from[2] : to[2] };
});

const TEXTS = {
  'intrface/miss20/english/goals.str':
    'text_0: "Take the tolls from the vault."\ntext_1: "Find the toll keeper\'s seal."\n',
  'books/english/ledger.str':
    'page_0: "Tolls this week: 250 in gold, locked in the vault."\n' +
    'page_1: "I must stop leaving its key in the library."\n',
};

function buildFiles() {
  const gamesys = 'toll.gam';
  return {
    'miss20.mis': buildMission({
      opening: { ...openingUpTo(612, gamesys), DARKMISS: buildDarkMiss(3) },
      boxes: BOXES,
      world: { layers: [lightAt], lights: LIGHTS },
      textures: TEXTURE_NAMES.map((name) => `toll/${name}`),
      rooms: Object.values(ROOMS).map((room) => ({ ...room, object: 1 })),
      objects: placeObjects(LAMPS),
      archetypes: ARCHETYPES,
      chunks: buildQuestValues({
        goal_state_0: 0,
        goal_target_0: objectNamed('TheTolls'),
        goal_state_1: 0,
        goal_target_1: objectNamed('TheSeal'),
      }),
    }),
    [gamesys]: buildGamesys(ARCHETYPES),
    'fm.ini': 'NiceName=The Toll House\nTags=author:levelport\n',
    'strings/missflag.str': 'miss_19: "skip"\nmiss_20: "no_briefing,end"\n',
    'snd/lapping.wav': buildLapping(),
    ...TEXTS,
    ...buildTextures(),
    ...buildModels(),
  };
}

let files: ReturnType<typeof buildFiles>;

/** Lighting it takes a second, so it is built once. */
export function buildSample() {
  files ??= buildFiles();
  return { ...files };
}
