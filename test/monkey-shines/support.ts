import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { cropPixels, pictureFromBytes, Reporter } from '@levelport/core';
import { openArchive } from '@levelport/importers';
import { PbfReader } from 'pbf';
import { exportFiles } from '#test/support/levels.js';
import { memoryFolder } from '#test/support/memory-folder.js';
import { dataPath } from '#test/support/outside.js';

export const realFile = (path) => dataPath('monkey-shines', path);

export const readExpected = () => JSON.parse(readFileSync(realFile('expected.json'), 'utf8'));

export const sha = (bytes) => createHash('sha256').update(bytes).digest('hex').slice(0, 16);

export function rgbSha({ data }) {
  const rgb = Buffer.alloc((data.length / 4) * 3);
  for (let from = 0, to = 0; from < data.length; from++) if ((from & 3) < 3) rgb[to++] = data[from];
  return sha(rgb);
}

export const decodePng = (bytes) => pictureFromBytes(bytes, {}).decode();

export function countBy(items, keyOf) {
  const counts = {};
  for (const item of items) counts[keyOf(item)] = (counts[keyOf(item)] ?? 0) + 1;
  return counts;
}

export const areaOf = (level, id) => level.areas.find((area) => area.id === `${id}`);

export const inLayer = (area, layer) => area.entities.filter((entity) => entity.layer === layer);

/** Each cell's tile with its tileset's id, or `undefined`. */
export function tilesOf(level, area) {
  const { palette, cells } = area.layers.find(({ kind }) => kind === 'tiles');
  const tiles = palette.map(({ tileset, tile }) => ({
    tileset,
    ...level.tilesets.find(({ id }) => id === tileset).tiles.find(({ id }) => id === tile),
  }));
  return cells.map((cell) => tiles[cell - 1]);
}

/** Cuts the pictures of a level's groups into screens, by id. */
export async function screenShas(level, pictureOfGroup) {
  const shas = {};
  for (const group of new Set(level.areas.map(({ placement }) => placement.group))) {
    const areas = level.areas.filter(({ placement }) => placement.group === group);
    const [left, top] = ['x', 'y'].map((axis) =>
      Math.min(...areas.map((area) => area.placement[axis])),
    );
    const pixels = await decodePng(await pictureOfGroup(group));
    for (const { id, placement } of areas) {
      const rect = { x: placement.x - left, y: placement.y - top, width: 640, height: 400 };
      shas[id] = rgbSha(cropPixels(pixels, rect));
    }
  }
  return shas;
}

const POINT = { 1: 'x', 2: 'y' };
const SPRITE = {
  1: 'sheet',
  2: ['at', POINT],
  3: ['box', { 1: ['corner', POINT], 2: ['size', POINT] }],
  4: ['speed', POINT],
  5: 'animation',
  6: 'rate',
  7: 'type',
  8: 'forced',
  9: 'twoSets',
};
const SCREEN = {
  1: 'id',
  2: ['background', { 1: 'index', 2: 'kind' }],
  3: ['start', POINT],
  4: ['sprites', SPRITE, 'repeated'],
  5: ['tiles', { 1: 'index', 3: 'class', 4: 'rotation' }, 'repeated'],
};
const GOODIE = { 1: 'kind', 2: 'screen', 3: ['cell', POINT] };
const WORLD = {
  1: ['name', String],
  2: ['goodies', { 1: ['key', String], 2: ['goodie', GOODIE] }, 'repeated'],
  3: ['screens', { 1: 'id', 2: ['screen', SCREEN] }, 'repeated'],
  4: ['hazards', { 1: 'index', 2: 'explodes', 3: 'death', 4: 'harmless' }, 'repeated'],
  5: 'bonusScreen',
  6: ['author', String],
};

function decodeMessage(bytes, schema) {
  const message = {};
  for (const [name, , repeated] of Object.values(schema).filter(Array.isArray)) {
    if (repeated) message[name] = [];
  }
  return new PbfReader(bytes).readFields((field, _, pbf) => {
    if (!schema[field]) return;
    const [name, inner, repeated] = [schema[field]].flat();
    if (!inner) message[name] = pbf.readVarint(true) | 0;
    else if (inner === String) message[name] = pbf.readString();
    else if (repeated) message[name].push(decodeMessage(pbf.readBytes(), inner));
    else message[name] = decodeMessage(pbf.readBytes(), inner);
  }, message);
}

/** A `.world` as another protocol buffer library reads it, with its entries by key. A tile is `index/class`. */
export function decodeWorld(bytes) {
  const { goodies, screens, hazards, ...rest } = decodeMessage(bytes, WORLD);
  const inBrief = (tiles) => tiles.map((tile) => Object.values(tile).join('/'));
  return {
    ...rest,
    hazards: hazards.map((hazard) => ({ harmless: 0, ...hazard })),
    goodies: Object.fromEntries(goodies.map(({ key, goodie }) => [key, goodie])),
    screens: Object.fromEntries(
      screens.map(({ id, screen }) => [id, { ...screen, tiles: inBrief(screen.tiles) }]),
    ),
  };
}

export async function unzip(bytes) {
  const folder = await openArchive(
    memoryFolder('zip', { 'a.zip': bytes }).file('a.zip'),
    new Reporter(),
  );
  const files = {};
  for (const [path, file] of folder.walk()) files[path] = await file.read();
  return files;
}

/** Runs the port's exporter. `losses` are the messages about what the port cannot hold. */
export async function exportForPort(data) {
  const { files, diagnostics } = await exportFiles(data, 'monkey-shines-port');
  const [worldBytes, packBytes] = ['world', 'zip'].map((end) => files[`${data.level.id}.${end}`]);
  const losses = diagnostics
    .filter(({ code, severity }) => code === 'not-exported' && severity === 'warning')
    .map(({ message }) => message);
  const pack = await unzip(packBytes);
  return { files, worldBytes, world: decodeWorld(worldBytes), pack, diagnostics, losses };
}
