import { inflateSync } from 'node:zlib';
import { asBuffer } from '../../bytes/text.js';
import { createPixels, type Pixels, packRgba, wordsOf } from '../pixels.js';

/** Up to this size, decoding here takes less time than loading sharp. */
const MOST_PIXELS = 2 ** 20;

/** By colour type: grey, RGB, indexed, grey with alpha, RGBA. */
const CHANNELS = new Map([
  [0, 1],
  [2, 3],
  [3, 1],
  [4, 2],
  [6, 4],
]);
const INDEXED = 3;

const { abs } = Math;

function chunksOf(file: Buffer): Map<string, Buffer[]> {
  const chunks = new Map<string, Buffer[]>();
  for (let at = 8; at + 12 <= file.length; ) {
    const end = at + 8 + file.readUInt32BE(at);
    const type = file.toString('latin1', at + 4, at + 8);
    if (!chunks.has(type)) chunks.set(type, []);
    chunks.get(type)!.push(file.subarray(at + 8, end));
    at = end + 4;
  }
  return chunks;
}

function paeth(left: number, above: number, corner: number): number {
  const fromLeft = abs(above - corner);
  const fromAbove = abs(left - corner);
  const fromCorner = abs(left + above - 2 * corner);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : corner;
}

/** Undoes the filter of one row in place. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  if (filter === 0) return;
  for (let at = 0; at < row.length; at++) {
    const left = at < step ? 0 : row[at - step]!;
    if (filter === 1) row[at]! += left;
    else if (filter === 2) row[at]! += above[at]!;
    else if (filter === 3) row[at]! += (left + above[at]!) >> 1;
    else row[at]! += paeth(left, above[at]!, at < step ? 0 : above[at - step]!);
  }
}

function paletteOf(colors: Uint8Array, alphas: Uint8Array = new Uint8Array()): Uint32Array {
  return Uint32Array.from({ length: 256 }, (_, index) => {
    const [red = 0, green = 0, blue = 0] = colors.subarray(3 * index, 3 * index + 3);
    return packRgba(red, green, blue, alphas[index]);
  });
}

function widen(row: Uint8Array, channels: number, words: Uint32Array): void {
  const toGreen = channels < 3 ? 0 : 1;
  for (let x = 0, at = 0; x < words.length; x++, at += channels) {
    const alpha = channels === 2 ? row[at + 1]! : 255;
    words[x] = packRgba(row[at]!, row[at + toGreen]!, row[at + 2 * toGreen]!, alpha);
  }
}

function lookUp(row: Uint8Array, depth: number, palette: Uint32Array, words: Uint32Array): void {
  const mask = (1 << depth) - 1;
  for (let x = 0, bit = 0; x < words.length; x++, bit += depth) {
    words[x] = palette[(row[bit >> 3]! >> (8 - depth - (bit & 7))) & mask]!;
  }
}

function tryInflate(parts: Buffer[], size: number): Uint8Array | undefined {
  try {
    const rows = inflateSync(Buffer.concat(parts), { maxOutputLength: size, chunkSize: size + 64 });
    return rows.length === size ? rows : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Decodes a small PNG of the usual kinds, such as a sheet of tiles. Anything else, and anything
 * damaged, gives `undefined` and is left to a full decoder.
 */
export function decodePlainPng(bytes: Uint8Array): Pixels | undefined {
  const chunks = chunksOf(asBuffer(bytes));
  const [header, colors, alphas] = ['IHDR', 'PLTE', 'tRNS'].map((type) => chunks.get(type)?.[0]);
  if (header?.length !== 13) return undefined;
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const [depth = 0, colorType = 0, , , interlace] = header.subarray(8);
  const channels = CHANNELS.get(colorType);
  const isPlain =
    colorType === INDEXED ? colors && [1, 2, 4, 8].includes(depth) : depth === 8 && !alphas;
  if (!channels || !isPlain || interlace || width * height > MOST_PIXELS || !width)
    return undefined;
  const stride = Math.ceil((width * channels * depth) / 8) + 1;
  const rows = tryInflate(chunks.get('IDAT') ?? [], stride * height);
  if (!rows) return undefined;

  const pixels = createPixels(width, height);
  const words = wordsOf(pixels);
  const palette = colorType === INDEXED && paletteOf(colors!, alphas);
  let above: Uint8Array = new Uint8Array(stride);
  for (let y = 0; y < height; y++) {
    const filter = rows[y * stride]!;
    if (filter > 4) return undefined;
    const row = new Uint8Array(rows.buffer, rows.byteOffset + y * stride + 1, stride - 1);
    unfilter(filter, row, above, channels);
    const target = words.subarray(y * width, (y + 1) * width);
    if (palette) lookUp(row, depth, palette, target);
    else if (channels === 4) pixels.data.set(row, y * width * 4);
    else widen(row, channels, target);
    above = row;
  }
  return pixels;
}
