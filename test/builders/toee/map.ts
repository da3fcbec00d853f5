import { ByteWriter } from '../byte-writer.js';
import { buildObject, guidOf, writePosition } from './object.js';
import { buildSector, sectorName } from './sector.js';

const buildMapProperties = (groundArt = 1, size = [960, 960]) =>
  new ByteWriter()
    .u32(groundArt, 0xcdcd)
    .u64(...size)
    .finish();

export const buildGlobalLight = () =>
  new ByteWriter().u32(1, 3).f32(1, 0.9, 0.75, 0, 0, 0, -0.5, -0.75, 0, 0, 0).finish();

export function buildPathNodes(nodes) {
  const writer = new ByteWriter().u32(nodes.length);
  for (const { id, neighbors, ...position } of nodes) {
    writePosition(writer.i32(id), position).u32(neighbors.length, ...neighbors);
  }
  return writer.finish();
}

/** Visits the sub-tiles of a sector, by their x and y within it and on the map. */
function eachSubtile([sectorX, sectorY], visit) {
  for (let y = 0; y < 192; y++) {
    for (let x = 0; x < 192; x++) visit(x, y, sectorX * 192 + x, sectorY * 192 + y);
  }
}

/** @param depthAt Takes a sub-tile's x and y on the map. */
export function buildWater(sector, depthAt) {
  const depths = new Uint8Array(192 * 192);
  eachSubtile(sector, (x, y, ...onMap) => {
    depths[(((y / 3) | 0) * 64 + ((x / 3) | 0)) * 9 + (x % 3) + 3 * (y % 3)] = depthAt(...onMap);
  });
  return new ByteWriter().u32(2).bytes(depths).finish();
}

/** @param hintsAt Takes a sub-tile's x and y on the map, and gives four bits. */
export function buildFogHints(sector, hintsAt) {
  const bytes = new Uint8Array(192 * 96);
  eachSubtile(sector, (x, y, ...onMap) => {
    bytes[y * 96 + (x >> 1)] |= hintsAt(...onMap) << (4 * (x & 1));
  });
  return bytes;
}

/** The files of a map folder. Lights, objects and tile scripts go to the sectors that they lie in. */
export function buildMap({
  groundArt = 1,
  sectors = [[7, 7]],
  tileAt,
  lights = [],
  objects = [],
  tileScripts = [],
  mobs = [],
} = {}) {
  const files = { 'map.prp': buildMapProperties(groundArt) };
  for (const sector of sectors) {
    const inside = (things) =>
      things.filter(({ tile }) => tile[0] >> 6 === sector[0] && tile[1] >> 6 === sector[1]);
    files[sectorName(sector)] = buildSector({
      sector,
      tileAt,
      lights: inside(lights),
      objects: inside(objects),
      tileScripts: inside(tileScripts),
    });
  }
  for (const mob of mobs) files[`${guidOf(mob.id)}.mob`] = buildObject(mob);
  return files;
}

/** The same files, in a folder. */
export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, data]) => [`${folder}/${path}`, data]));

export const buildMes = (entries) =>
  Object.entries(entries)
    .map(([key, value]) => `{${key}}{${value}}\r\n`)
    .join('');

/** @param rows Each gives its cells by column number. */
export function buildTab(rows) {
  const line = (row) => Object.assign([], row).join('\t');
  return rows.map((row) => `${line(row)}\r\n`).join('');
}

export const pieceName = (row, column) =>
  `${[row, column].map((number) => number.toString(16).toUpperCase().padStart(4, '0')).join('')}.jpg`;
