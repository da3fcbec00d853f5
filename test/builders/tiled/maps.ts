import { deflateSync, gzipSync } from 'node:zlib';
import { createPixels, encodePng } from '@levelport/core';

/** An element, from attributes that need no escaping. */
export function xml(name, attributes = {}, ...children) {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const head = `<${name}${pairs.map(([key, value]) => ` ${key}="${value}"`).join('')}`;
  return children.length > 0 ? `${head}>${children.flat().join('\n')}</${name}>` : `${head}/>`;
}

export function tmx(attributes, ...children) {
  const usual = {
    version: '1.8',
    orientation: 'orthogonal',
    width: 4,
    height: 3,
    tilewidth: 16,
    tileheight: 16,
  };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml('map', { ...usual, ...attributes }, ...children)}\n`;
}

/** A Zstandard frame of one stored block, which is all that a small layer needs. */
function zstandard(bytes) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32LE(bytes.length, 5);
  header.writeUIntLE((bytes.length << 3) | 1, 9, 3);
  return Buffer.concat([header, bytes]);
}

const PACKERS = { base64: (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd: zstandard };

export const ENCODINGS = ['csv', 'elements', ...Object.keys(PACKERS)];

function encodeCells(gids, encoding) {
  if (encoding === 'csv') return gids.join(',');
  if (encoding === 'elements')
    return gids.map((gid) => xml('tile', { gid: gid || undefined })).join('');
  return PACKERS[encoding](Buffer.from(Uint32Array.from(gids).buffer)).toString('base64');
}

function encodingAttributes(encoding) {
  if (encoding === 'elements') return {};
  if (encoding === 'csv' || encoding === 'base64') return { encoding };
  return { encoding: 'base64', compression: encoding };
}

export function tileLayer(gids, { encoding = 'csv', ...attributes } = {}) {
  const data = xml('data', encodingAttributes(encoding), encodeCells(gids, encoding));
  return xml('layer', { name: 'Ground', width: 4, height: 3, ...attributes }, data);
}

/** A layer of an infinite map, from chunks of 16 x 16 as `[x, y, gids]`. */
export function chunkedLayer(chunks, encoding = 'csv') {
  const elements = chunks.map(([x, y, gids]) =>
    xml('chunk', { x, y, width: 16, height: 16 }, encodeCells(gids, encoding)),
  );
  return xml(
    'layer',
    { name: 'Ground', width: 4, height: 3 },
    xml('data', encodingAttributes(encoding), elements),
  );
}

/** A picture in which no two pixels are alike, so that any flip or shift shows. */
export function noisePng(width, height, alphaAt = (_x, _y) => 255) {
  const pixels = createPixels(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      pixels.data.set([x * 7 + y, y * 11, 255 - x * 3 - y * 5, alphaAt(x, y)], (y * width + x) * 4);
    }
  }
  return encodePng(pixels);
}

/** A tileset over `tiles.png`, which has to hold 4 x 2 tiles. */
export function sheetTileset({ tilewidth = 16, tileheight = 16, ...attributes } = {}, ...children) {
  const image = xml('image', { source: 'tiles.png', width: 4 * tilewidth, height: 2 * tileheight });
  return xml(
    'tileset',
    { firstgid: 1, name: 'tiles', tilewidth, tileheight, ...attributes },
    image,
    ...children,
  );
}

export const property = (name, type, value, propertytype?) =>
  xml('property', { name, type, propertytype, value });

/** `count` gids that run through the eight tiles, and through the top bits given. */
export const someGids = (count, topBits = [0]) =>
  Array.from(
    { length: count },
    (_, index) => ((index * 3) % 8) + 1 + topBits[index % topBits.length] * 2 ** 28,
  );
