import { property, tmx, xml } from './maps.js';
import { BLOCK, drawGroundSheet, drawProp, PROPS, TILES } from './sample-art.js';

const GROUND = [
  '~~~~~~~~~~~~~~',
  '~~sssss~~~~~~~',
  '~ssgggggsss~~~',
  '~sggggggggss~~',
  '~sgggggggmgs~~',
  '~sgggggmggggs~',
  '~sggmpppppggs~',
  '~~sggpgggpmgs~',
  '~~sggpgmgpggs~',
  '~ssgmpgggpppdd',
  '~sgggggmggss~~',
  '~ssgggssssss~~',
  '~~sssss~~ss~~~',
  '~~~~~~~~~~~~~~',
];
/** Lies on the ground, a block higher. */
const HILL = ['', '', '   ggg', '  ggmgg', '  gmgg', '  ggg'];
const LETTERS = { '~': 'water', s: 'sand', g: 'grass', m: 'meadow', p: 'path', d: 'deck' };

const SIDE = GROUND.length;
const CELL = 32;
const FIRST_PROP = 9;

/** A prop and its cell. */
const PLACES = [
  ['lighthouse', 4.6, 4.2],
  ['cottage', 7.9, 8.6],
  ['boat', 13.6, 12.4],
  ...[
    [7.5, 2.9],
    [8.7, 3.6],
    [9.8, 4.2],
    [7.6, 4.4],
    [2.9, 7.1],
    [3.9, 8.4],
  ].map((cell) => ['pine', ...cell]),
  ...[
    [11.2, 6.1],
    [3.6, 10.7],
    [5.2, 11.2],
  ].map((cell) => ['oak', ...cell]),
  ...[
    [2, 11.5],
    [11.6, 3.9],
    [10.2, 12.5],
    [12.6, 7.6],
  ].map((cell) => ['rock', ...cell]),
];

function layer(id, name, rows, attributes = {}) {
  const gidAt = (column, row) => (TILES[LETTERS[rows[row]?.[column]]] ?? -1) + 1;
  const lines = GROUND.map((line, row) =>
    [...line].map((_, column) => gidAt(column, row)).join(','),
  );
  const data = xml('data', { encoding: 'csv' }, `\n${lines.join(',\n')}\n`);
  return xml('layer', { id, name, width: SIDE, height: SIDE, ...attributes }, data);
}

function groundTileset() {
  const frames = [0, 1, 2, 1].map((frame) =>
    xml('frame', { tileid: TILES.water + frame, duration: 300 }),
  );
  const walkable = (value) => xml('properties', {}, property('walkable', 'bool', value));
  const tiles = Object.entries(TILES).map(([type, id]) =>
    xml(
      'tile',
      { id, type },
      walkable(type !== 'water'),
      type === 'water' ? xml('animation', {}, frames) : [],
    ),
  );
  return xml(
    'tileset',
    {
      version: '1.10',
      name: 'ground',
      tilewidth: BLOCK.width,
      tileheight: BLOCK.height,
      tilecount: 8,
      columns: 8,
    },
    xml('image', { source: 'art/ground.png', width: 8 * BLOCK.width, height: BLOCK.height }),
    tiles,
  );
}

function propTileset() {
  const tiles = Object.entries(PROPS).map(([type, [width, height]], id) =>
    xml('tile', { id, type }, xml('image', { source: `art/${type}.png`, width, height })),
  );
  return xml(
    'tileset',
    {
      version: '1.10',
      name: 'props',
      tilewidth: 88,
      tileheight: 136,
      tilecount: tiles.length,
      columns: 0,
    },
    tiles,
  );
}

function island() {
  const props = PLACES.map(([name, column, row], index) => {
    const [width, height] = PROPS[name];
    const [x, y] = [column, row].map((cell) => Math.round(cell * CELL));
    return xml('object', {
      id: index + 4,
      gid: FIRST_PROP + Object.keys(PROPS).indexOf(name),
      x,
      y,
      width,
      height,
    });
  });
  const markers = [
    xml('object', { id: 1, name: 'Landing', type: 'start', x: 432, y: 304 }, xml('point')),
    xml(
      'object',
      { id: 2, name: 'Keeper', type: 'npc', x: 176, y: 304 },
      xml('properties', {}, property('route', 'object', 3), property('speed', 'float', 1.5)),
      xml('point'),
    ),
    xml(
      'object',
      { id: 3, name: 'Evening walk', type: 'route', x: 176, y: 304 },
      xml('polyline', { points: '0,0 0,-96 128,-96 128,0 224,0' }),
    ),
  ];
  return tmx(
    {
      version: '1.10',
      orientation: 'isometric',
      width: SIDE,
      height: SIDE,
      tilewidth: 64,
      tileheight: CELL,
      backgroundcolor: '#1d3350',
      nextlayerid: 5,
      nextobjectid: PLACES.length + 4,
    },
    xml('tileset', { firstgid: 1, source: 'ground.tsx' }),
    xml('tileset', { firstgid: FIRST_PROP, source: 'props.tsx' }),
    layer(1, 'Ground', GROUND, { offsety: 16 }),
    layer(2, 'Hill', HILL),
    xml('objectgroup', { id: 3, name: 'Props' }, props),
    xml('objectgroup', { id: 4, name: 'Markers' }, markers),
  );
}

/** An isometric island with a sheet, an image collection, animated water and linked objects. */
export async function buildSample() {
  const files = {
    'lighthouse-island.tmx': island(),
    'ground.tsx': `${groundTileset()}\n`,
    'props.tsx': `${propTileset()}\n`,
    'art/ground.png': await drawGroundSheet(),
  };
  for (const [name, prop] of Object.entries(PROPS)) files[`art/${name}.png`] = await drawProp(prop);
  return files;
}
