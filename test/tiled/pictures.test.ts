import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  chunkedLayer,
  noisePng,
  sheetTileset,
  someGids,
  tileLayer,
  tmx,
  xml,
} from '#test/builders/tiled/maps.js';
import { decodePicture } from '#test/support/decode-picture.js';
import { tempFolder } from '#test/support/folders.js';
import { exportFiles, load } from '#test/support/levels.js';
import { dataPath, describeWith } from '#test/support/outside.js';
import {
  comparePictures,
  flattenLayers,
  rasterize,
  saveWithTiled,
  TILED_PROGRAMS,
} from '#test/support/tiled.js';

/** Our picture of a map against tmxrasterizer's, which is told nothing of shapes or templates. */
async function compareWithTiled(map) {
  const { files } = await exportFiles(await load(map), 'png');
  const flat = `${map}.flat.tmj`;
  saveWithTiled(map, flat, '--detach-templates');
  const document = JSON.parse(readFileSync(flat, 'utf8'));
  for (const layer of flattenLayers(document))
    layer.objects &&= layer.objects.filter(({ gid }) => gid);
  writeFileSync(flat, JSON.stringify(document));
  const ours = await decodePicture(Object.values(files)[0]);
  return comparePictures(ours, await rasterize(flat), document.backgroundcolor);
}

describeWith({ data: 'tiled', programs: TILED_PROGRAMS }, "pictures of Tiled's examples", () => {
  const copy = tempFolder();
  cpSync(dataPath('tiled'), copy, { recursive: true });

  // Where partly clear edges overlap, Qt's last bit hangs on the processor's approximate division.
  test('the isometric map is exact, but for the last bit of a few dozen pixels', async () => {
    const { mean, worst } = await compareWithTiled(join(copy, 'isometric_grass_and_water.tmx'));
    expect(worst).toBeLessThanOrEqual(1);
    expect(mean).toBeLessThan(0.0001);
  });

  test.each(['desert.tmx', 'hexagonal-mini.tmx'])('%s is exact', async (map) => {
    expect(await compareWithTiled(join(copy, map))).toEqual({ mean: 0, worst: 0 });
  });

  test.each([
    'orthogonal-outside.tmx',
    'sticker-knight/map/sandbox.tmx',
    'sticker-knight/map/sandbox2.tmx',
    'sticker-knight/ui/title.json',
  ])('%s, with its objects, is all but exact', async (map) => {
    expect((await compareWithTiled(join(copy, map))).mean).toBeLessThan(1);
  });
});

const FLIPS = [0, 2, 4, 6, 8, 10, 12, 14];
const TURNS = [0, 1, 2, 3, 8, 9, 10, 4, 6];
const flipped = tileLayer(someGids(12, FLIPS));
const plain = tileLayer(someGids(12));
const chunks = chunkedLayer([
  [-16, -32, someGids(256)],
  [16, 0, someGids(256)],
]);
const objects = (...list) =>
  xml(
    'objectgroup',
    { name: 'Things' },
    list.map((each, at) => xml('object', { id: at + 1, gid: at + 1, ...each })),
  );
const scattered = objects(
  { x: 20, y: 30 },
  { x: 14, y: 24, gid: 2 ** 31 + 2 },
  { x: 30.4, y: 18.6 },
  { x: 4.5, y: 40.5 },
);
const staggers = ['staggered', 'hexagonal'].flatMap((orientation) =>
  ['x', 'y'].flatMap((staggeraxis) =>
    ['odd', 'even'].map((staggerindex) => ({
      orientation,
      staggeraxis,
      staggerindex,
      hexsidelength: 6,
    })),
  ),
);
const isometric = { orientation: 'isometric', tilewidth: 24, tileheight: 12 };
const picture = (attributes, image = {}) =>
  xml(
    'imagelayer',
    { name: 'Sky', ...attributes },
    xml('image', { source: 'tiles.png', ...image }),
  );

/** A title, the map's attributes, its layers, and the tileset's attributes and children. */
const EXACT = [
  ['every flip', {}, [flipped]],
  ['flipped tiles that are not square', {}, [flipped], [{ tilewidth: 12, tileheight: 20 }]],
  ...['right-up', 'left-down', 'left-up'].map((renderorder) => [
    renderorder,
    { renderorder, tilewidth: 10, tileheight: 10 },
    [plain],
  ]),
  ['a tile offset', {}, [flipped, scattered], [{}, xml('tileoffset', { x: 3, y: -5 })]],
  ['isometric', isometric, [flipped, scattered]],
  ...staggers.map((grid) => [Object.values(grid).join(' '), grid, [plain, scattered]]),
  [
    'hexagonal with odd cells',
    { ...staggers[4], tilewidth: 15, tileheight: 13, hexsidelength: 6 },
    [plain],
  ],
  ['hexagonal flips', staggers[6], [tileLayer(someGids(12, [0, 4, 8, 12]))]],
  ...[{}, staggers[0], staggers[6]].map((grid) => [
    `infinite ${grid.orientation ?? ''}`,
    { ...grid, infinite: 1 },
    [chunks, scattered],
  ]),
  [
    'offsets down a group',
    {},
    [
      plain,
      xml('group', { offsetx: 5, offsety: -3 }, tileLayer(someGids(12, FLIPS), { offsetx: -9 })),
    ],
  ],
  ['an image layer', {}, [plain, picture({ offsetx: 7, offsety: 9 })]],
  ['a colour key', {}, [plain, picture({}, { trans: '0700fc' })]],
  ['a hidden layer', {}, [plain, tileLayer(someGids(12, FLIPS), { visible: 0 })]],
  ['opacity', {}, [plain, tileLayer(someGids(12, FLIPS), { opacity: 0.4 })]],
  [
    'opacity down a group',
    {},
    [plain, xml('group', { opacity: 0.7 }, tileLayer(someGids(12, FLIPS), { opacity: 0.5 }))],
  ],
  [
    'an animation',
    {},
    [plain],
    [{}, xml('tile', { id: 0 }, xml('animation', {}, xml('frame', { tileid: 5, duration: 100 })))],
  ],
  ...['topleft', 'center', 'bottomright'].map((objectalignment) => [
    objectalignment,
    {},
    [scattered],
    [{ objectalignment }],
  ]),
];

const CLOSE = [
  ['a tint', {}, [plain, tileLayer(someGids(12, FLIPS), { tintcolor: '#ff8040' })]],
  ['a tint with alpha', {}, [plain, tileLayer(someGids(12, FLIPS), { tintcolor: '#90ff8040' })]],
  ['hexagonal turns', staggers[6], [tileLayer(someGids(12, TURNS))]],
  [
    'scaled objects',
    {},
    [
      plain,
      objects({ x: 3.3, y: 40, width: 37, height: 29 }, { x: 40, y: 30.7, width: 11, height: 9 }),
    ],
  ],
  [
    'turned objects',
    {},
    [
      plain,
      objects(
        { x: 10, y: 20, rotation: 30 },
        { x: 40, y: 30, width: 20, height: 12, rotation: -100 },
      ),
    ],
  ],
  [
    'turned isometric objects',
    isometric,
    [objects({ x: 20, y: 20, rotation: 30 })],
    [{}, xml('tileoffset', { x: 3, y: -5 })],
  ],
];

describeWith({ programs: TILED_PROGRAMS }, 'pictures of built maps', () => {
  /** Each tile has clear corners and a rim that is partly clear. */
  async function compareBuilt(attributes, layers, [tileset = {}, ...children] = []) {
    const { tilewidth = 16, tileheight = 16 } = tileset;
    const alphaAt = (x, y) => Math.min(255, ((x % tilewidth) + (y % tileheight)) * 37);
    const folder = tempFolder({
      'map.tmx': tmx(attributes, sheetTileset(tileset, ...children), layers),
      'tiles.png': await noisePng(4 * tilewidth, 2 * tileheight, alphaAt),
    });
    return compareWithTiled(join(folder, 'map.tmx'));
  }

  test.each(EXACT.map(([title, ...rest]) => [title, rest]))('%s', async (_, rest) => {
    expect(await compareBuilt(...rest)).toEqual({ mean: 0, worst: 0 });
  });

  test.each(CLOSE.map(([title, ...rest]) => [title, rest]))('%s', async (_, rest) => {
    expect((await compareBuilt(...rest)).mean).toBeLessThan(1);
  });
});
