import {
  createPixels,
  identityAffine,
  packMeshes,
  packRgba,
  pictureOf,
  wordsOf,
} from '@levelport/core';
import { exportFiles, makeLevel } from '#test/support/levels.js';

export const TILE_COLORS = [
  [200, 40, 40, 255],
  [40, 200, 40, 255],
  [40, 40, 200, 255],
];

export const entity = (id, fields = {}) => ({
  id,
  role: 'item',
  class: 'coin',
  links: [],
  properties: {},
  ...fields,
});

function colorTileset(blobs) {
  const sheet = createPixels(48, 16);
  const words = wordsOf(sheet);
  for (let at = 0; at < words.length; at++) words[at] = packRgba(...TILE_COLORS[(at % 48) >> 4]);
  const image = blobs.addImage('images/colors', pictureOf(sheet));
  const tiles = TILE_COLORS.map((_, id) => ({
    id,
    image,
    rect: { x: 16 * id, y: 0, width: 16, height: 16 },
    properties: {},
  }));
  const box = { position: [0, 0], shape: { kind: 'rectangle', width: 16, height: 16 } };
  Object.assign(tiles[0], { class: 'wall', collision: [box] });
  return {
    id: 'colors',
    name: 'colors',
    tileWidth: 16,
    tileHeight: 16,
    tiles,
    sheet: { image, columns: 3, margin: 0, spacing: 0 },
    properties: {},
  };
}

/** A room of green with a red floor, a blue coin, and a door that leads to the coin. */
export function flatLevel({ columns = 8, rows = 4, entities = [], ...fields } = {}) {
  const cells = Array.from({ length: columns * rows }, (_, at) =>
    at >= columns * (rows - 1) ? 1 : 2,
  );
  const palette = [0, 1].map((tile) => ({ tileset: 'colors', tile }));
  const coin = entity('coin', {
    position: [32, 16],
    layer: 'things',
    sprite: { tileset: 'colors', tile: 2 },
    properties: { worth: 5 },
  });
  const door = entity('door', {
    role: 'door',
    class: 'door',
    name: 'Oak door',
    position: [100, 24],
    links: [{ type: 'target', entity: 'coin' }],
  });
  const area = {
    kind: 'flat',
    id: 'room',
    name: 'Room',
    properties: {},
    toGame: identityAffine(),
    grid: { orientation: 'orthogonal', cellWidth: 16, cellHeight: 16, columns, rows },
    layers: [
      { kind: 'tiles', id: 'ground', name: 'ground', palette, cells, properties: {} },
      { kind: 'entities', id: 'things', name: 'things', properties: {} },
    ],
    entities: [coin, door, ...entities],
  };
  return makeLevel((blobs) => ({ areas: [area], tilesets: [colorTileset(blobs)], ...fields }));
}

/** An orange floor with a start, and a lever that runs a script. */
export function spatialLevel(fields = {}) {
  const floor = {
    material: 'floor',
    positions: Float32Array.of(-300, -300, 0, 300, -300, 0, 300, 300, 0, -300, 300, 0),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
  const links = [
    { type: 'target', entity: 'start' },
    { type: 'script', script: 'pull' },
  ];
  const entities = [
    entity('start', { role: 'start', class: 'spawn', position: [-200, 0, 24] }),
    entity('lever', { role: 'trigger', class: 'lever', position: [150, 100, 24], links }),
  ];
  return makeLevel((blobs) => ({
    areas: [
      {
        kind: 'spatial',
        id: 'yard',
        name: 'Yard',
        properties: {},
        toGame: identityAffine(),
        metresPerUnit: 1 / 32,
        meshes: packMeshes(blobs, 'yard', [floor]),
        colliders: [],
        entities,
      },
    ],
    materials: [
      {
        id: 'floor',
        name: 'floor',
        color: '#e08020',
        blend: 'opaque',
        lighting: 'none',
        properties: {},
      },
    ],
    scripts: [
      {
        id: 'pull',
        name: 'pull',
        language: 'text',
        text: 'open the gate',
        links: [],
        properties: {},
      },
    ],
    ...fields,
  }));
}

/** A level as `level.json` and its files, below `folder`: the simplest input there is. */
export async function levelFiles(folder, data) {
  const { files } = await exportFiles(data, 'json');
  return Object.fromEntries(
    Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]),
  );
}
