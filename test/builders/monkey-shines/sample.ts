import { buildFork } from './fork.js';
import { noise } from './pen.js';
import { buildPattern, buildPict } from './quickdraw.js';
import {
  PATTERNS,
  patternPictures,
  splashPicture,
  spritePictures,
  statusBarPicture,
} from './sample-pictures.js';
import { SCREENS } from './sample-screens.js';
import { tilePicture } from './sample-tiles.js';
import { headerResource, screenResource } from './world.js';
import { buildMacBinary } from './wrappers.js';

const TITLE = 'Moonlit Temple';

/** In the order of the tile picture. */
const SCENERY = '|IT!f*H&:1234';
const TILE_VALUES = {
  '=': 0x21,
  '-': 0x22,
  '+': 0x23,
  _: 0x24,
  '~': 0x91,
  '^': 0x92,
  '<': 0xa1,
  '>': 0xa9,
  x: 0xb1,
};
const GOODIE_KINDS = { R: 0, B: 1, a: 2, o: 3, p: 4, g: 5, b: 7, E: 8, L: 12 };

function screenFromPlan(id, { plan, pattern, sprites }) {
  const rows = plan.trim().split('\n');
  const screen = { pattern, sprites, tiles: [], goodies: [], start: undefined };
  for (const [row, line] of rows.entries()) {
    for (const [column, mark] of [...line].entries()) {
      const put = (value) => screen.tiles.push([column, row, value]);
      if (mark === '#' || mark === '%') {
        const isMossy =
          pattern === PATTERNS.sky && !'#%:^'.includes(rows[row - 1]?.[column] ?? '#');
        put((mark === '#' ? 1 : 9) + (isMossy ? 4 : 0) + Math.floor(4 * noise(id, column, row)));
      } else if (SCENERY.includes(mark)) put(0x51 + SCENERY.indexOf(mark));
      else if (mark in TILE_VALUES) put(TILE_VALUES[mark]);
      else if (mark in GOODIE_KINDS) screen.goodies.push([column, row, GOODIE_KINDS[mark]]);
      else if (mark === '@') screen.start = [20 * column, 20 * row];
    }
  }
  return screen;
}

export function buildSample() {
  const screens = Object.entries(SCREENS).map(([id, screen]) => ({
    id: Number(id),
    ...screenFromPlan(Number(id), screen),
  }));
  const kinds = screens.flatMap(({ goodies }) => goodies.map(([, , kind]) => kind));
  const count = (first, last = first) =>
    kinds.filter((kind) => kind >= first && kind <= last).length;
  const pict = (id, pixels) => ({ type: 'PICT', id, data: buildPict(pixels) });
  const fork = buildFork([
    headerResource({
      totals: [count(0), count(1), count(2, 7)],
      exit: 1001,
      bonus: 1102,
      hazards: [
        [1, 0],
        [5, 0],
      ],
    }),
    ...screens.map((screen) => screenResource(screen.id, screen)),
    pict(130, tilePicture()),
    pict(200, splashPicture(TITLE)),
    pict(5000, statusBarPicture()),
    ...spritePictures().map((pixels, index) => pict(1000 + index, pixels)),
    ...patternPictures().map((pixels, index) => ({
      type: 'ppat',
      id: 1000 + index,
      data: buildPattern(pixels, 2),
    })),
  ]);
  return { 'moonlit-temple.bin': buildMacBinary({ name: TITLE, fork }) };
}
