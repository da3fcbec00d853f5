import { joinBytes } from '../../collections.js';
import type { Size } from '../../level/types.js';
import { type BandedPicture, bandedPixels } from '../bands.js';
import { PNG_SIGNATURE, pngChunk } from '../codecs/png.js';
import type { Pixels } from '../pixels.js';
import { Palette } from './palette.js';
import { packTrueColor } from './true-color.js';
import { type Blocks, Checksum, packBytes, zlibStream } from './zlib-stream.js';

const COLOR_TYPES = { rgb: 2, indexed: 3, rgba: 6 };

interface PngOptions {
  /** Four bytes a pixel, even where fewer would do: some programs read nothing else. */
  rgba?: boolean;
}

function opening({ width, height }: Size, colorType: number): Uint8Array {
  const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 8, colorType, 0, 0, 0);
  const view = new DataView(header.buffer);
  view.setUint32(0, width);
  view.setUint32(4, height);
  return joinBytes([PNG_SIGNATURE, pngChunk('IHDR', header)]);
}

/** The whole file, or `undefined` for a picture that turns out to have over 256 colours. */
async function encodeIndexed(picture: BandedPicture): Promise<Uint8Array | undefined> {
  const palette = new Palette();
  const sum = new Checksum();
  async function* bands(): AsyncGenerator<Blocks> {
    for await (const band of picture.bands()) {
      const rows = palette.rowsOf(band);
      if (!rows) return;
      yield [packBytes(rows, sum)];
    }
  }
  const packed: Uint8Array[] = [];
  for await (const bytes of zlibStream(bands(), sum)) packed.push(bytes);
  const { colors } = palette;
  if (colors.length > 256) return undefined;
  const alphas = Uint8Array.from(colors, (color) => color >>> 24);
  return joinBytes([
    opening(picture, COLOR_TYPES.indexed),
    pngChunk('PLTE', Uint8Array.from(colors.flatMap((color) => [color, color >> 8, color >> 16]))),
    ...(alphas.some((alpha) => alpha < 255) ? [pngChunk('tRNS', alphas)] : []),
    pngChunk('IDAT', joinBytes(packed)),
    pngChunk('IEND'),
  ]);
}

/** Encodes a picture of any size, holding only a few bands of it at a time. */
export async function* streamPng(
  picture: BandedPicture,
  { rgba }: PngOptions = {},
): AsyncGenerator<Uint8Array> {
  const indexed = !rgba && (await encodeIndexed(picture));
  if (indexed) return yield indexed;
  const opaque = picture.opaque && !rgba;
  const sum = new Checksum();
  async function* bands(): AsyncGenerator<Blocks> {
    for await (const band of picture.bands()) yield packTrueColor(band, opaque ? 3 : 4, sum);
  }
  yield opening(picture, opaque ? COLOR_TYPES.rgb : COLOR_TYPES.rgba);
  for await (const bytes of zlibStream(bands(), sum)) yield pngChunk('IDAT', bytes);
  yield pngChunk('IEND');
}

export async function encodePng(pixels: Pixels, options?: PngOptions): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const bytes of streamPng(bandedPixels(pixels), options)) chunks.push(bytes);
  return joinBytes(chunks);
}
