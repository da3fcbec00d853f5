import type { ByteReader } from '../../bytes/reader.js';
import { createPixels, packRgba, wordsOf } from '../pixels.js';
import type { Codec, DecodeOptions } from './codec.js';
import { indexAt, readPalette } from './palette.js';

const HEADER_BYTES = 128;
const PALETTE_BYTES = 768;
const PALETTE_MARK = 12;
const RUN = 0xc0;
const GREYS = Uint8Array.from({ length: PALETTE_BYTES }, (_, at) => at / 3);
const BLACK_AND_WHITE = Uint8Array.of(0, 0, 0, 255, 255, 255);

function readHeader(reader: ByteReader) {
  const [encoding, bits] = [reader.seek(2).u8(), reader.u8()];
  const [left, top, right, bottom] = [reader.u16(), reader.u16(), reader.u16(), reader.u16()];
  const [planes, planeBytes] = [reader.seek(65).u8(), reader.u16()];
  const [width, height] = [right - left + 1, bottom - top + 1];
  if (planes < 1 || planes > 4 || (bits === 8 ? planes === 2 : bits * planes > 8)) {
    reader.fail('a number of planes that PCX allows', planes, 65);
  }
  if (planeBytes * 8 < width * bits) reader.fail(`rows that hold ${width} pixels`, planeBytes, 66);
  return { isPacked: encoding === 1, bits, planes, planeBytes, width, height };
}

function findPalette({ data }: ByteReader, depth: number, options: DecodeOptions): Uint32Array {
  if (depth === 1) return readPalette(BLACK_AND_WHITE, 'rgb', options);
  if (depth < 8) return readPalette(data.subarray(16, 64), 'rgb', options);
  const start = data.length - PALETTE_BYTES;
  const hasPalette = start > HEADER_BYTES && data[start - 1] === PALETTE_MARK;
  return readPalette(hasPalette ? data.subarray(start) : GREYS, 'rgb', options);
}

/** Gives the way to read the next row. Some programs let a run go on past the end of one. */
function rowReader(reader: ByteReader, length: number): () => Uint8Array {
  const row = new Uint8Array(length);
  let [value, repeats] = [0, 0];
  return () => {
    for (let at = 0; at < length; at++, repeats--) {
      while (repeats === 0) {
        value = reader.u8();
        repeats = value < RUN ? 1 : value - RUN;
        if (value >= RUN) value = reader.u8();
      }
      row[at] = value;
    }
    return row;
  };
}

export const pcx: Codec = {
  name: 'PCX',
  recognises: (bytes) =>
    bytes.length >= HEADER_BYTES &&
    bytes[0] === 10 &&
    bytes[1]! <= 5 &&
    bytes[1] !== 1 &&
    bytes[2]! <= 1 &&
    [1, 2, 4, 8].includes(bytes[3]!),
  measure: readHeader,
  decode(reader, options) {
    const { isPacked, bits, planes, planeBytes, width, height } = readHeader(reader);
    const pixels = createPixels(width, height, reader.origin);
    const words = wordsOf(pixels);
    const palette = bits * planes <= 8 ? findPalette(reader, bits * planes, options) : undefined;
    const rowBytes = planes * planeBytes;
    reader.seek(HEADER_BYTES);
    const nextRow = isPacked ? rowReader(reader, rowBytes) : () => reader.bytes(rowBytes);

    for (let out = 0; out < words.length; ) {
      const row = nextRow();
      for (let x = 0; x < width; x++, out++) {
        if (palette) {
          let index = 0;
          for (let plane = 0; plane < planes; plane++) {
            index |= indexAt(row, plane * planeBytes, x, bits) << (plane * bits);
          }
          words[out] = palette[index]!;
        } else {
          const alpha = row[x + 3 * planeBytes];
          words[out] = packRgba(row[x]!, row[x + planeBytes]!, row[x + 2 * planeBytes]!, alpha);
        }
      }
    }
    return pixels;
  },
};
