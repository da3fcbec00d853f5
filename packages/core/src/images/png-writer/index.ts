import { crc32 } from 'node:zlib';
import type { Size } from '../../level/types.js';
import { type BandedPicture, bandedPixels } from '../bands.js';
import type { Pixels } from '../pixels.js';
import { Palette } from './palette.js';
import { PLAIN, trueColorPart } from './true-color.js';
import { PARTS_IN_FLIGHT, type Part, zlibStream } from './zlib-stream.js';

const COLOR_TYPES = { rgb: 2, indexed: 3, rgba: 6 };

function chunk(type: string, body: Uint8Array = new Uint8Array()): Buffer {
  const bytes = Buffer.alloc(body.length + 12);
  bytes.writeUInt32BE(body.length);
  bytes.write(type, 4, 'latin1');
  bytes.set(body, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), body.length + 8);
  return bytes;
}

function opening({ width, height }: Size, colorType: number): Buffer {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, colorType, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), chunk('IHDR', header)]);
}

/** The whole file, or `undefined` for a picture that turns out to have over 256 colours. */
async function encodeIndexed(picture: BandedPicture): Promise<Uint8Array | undefined> {
  const palette = new Palette();
  async function* parts(): AsyncGenerator<Part> {
    for await (const band of picture.bands()) {
      const bytes = palette.rowsOf(band);
      if (!bytes) return;
      yield { bytes, options: PLAIN };
    }
  }
  const packed: Uint8Array[] = [];
  for await (const bytes of zlibStream(parts())) packed.push(bytes);
  const { colors } = palette;
  if (colors.length > 256) return undefined;
  const alphas = Uint8Array.from(colors, (color) => color >>> 24);
  return Buffer.concat([
    opening(picture, COLOR_TYPES.indexed),
    chunk('PLTE', Uint8Array.from(colors.flatMap((color) => [color, color >> 8, color >> 16]))),
    ...(alphas.some((alpha) => alpha < 255) ? [chunk('tRNS', alphas)] : []),
    chunk('IDAT', Buffer.concat(packed)),
    chunk('IEND'),
  ]);
}

/** Encodes a picture of any size, holding only a few bands of it at a time. */
export async function* streamPng(picture: BandedPicture): AsyncGenerator<Uint8Array> {
  const indexed = await encodeIndexed(picture);
  if (indexed) return yield indexed;
  async function* parts(): AsyncGenerator<Part> {
    // Fresh memory costs more than filling it, so the rows of a part that is packed are reused.
    const buffers: ArrayBufferLike[] = [];
    for await (const band of picture.bands()) {
      const spare = buffers.length > PARTS_IN_FLIGHT ? buffers.shift() : undefined;
      const part = trueColorPart(band, picture.opaque ? 3 : 4, spare);
      buffers.push(part.bytes.buffer);
      yield part;
    }
  }
  yield opening(picture, picture.opaque ? COLOR_TYPES.rgb : COLOR_TYPES.rgba);
  for await (const bytes of zlibStream(parts())) yield chunk('IDAT', bytes);
  yield chunk('IEND');
}

export async function encodePng(pixels: Pixels): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const bytes of streamPng(bandedPixels(pixels))) chunks.push(bytes);
  return Buffer.concat(chunks);
}
