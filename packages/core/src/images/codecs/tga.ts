import type { ByteReader } from '../../bytes/reader.js';
import { createPixels, packRgba, wordsOf } from '../pixels.js';
import type { Codec } from './codec.js';

const PALETTE = 1;
const GREY = 3;
const RUN_LENGTH = 8;
const RIGHT_TO_LEFT = 0x10;
const TOP_DOWN = 0x20;

type ColorAt = (bytes: Uint8Array, offset: number) => number;

const widen5 = (value: number) => ((value & 31) << 3) | ((value & 31) >> 2);

const highColor: ColorAt = (bytes, at) => {
  const word = bytes[at]! | (bytes[at + 1]! << 8);
  return packRgba(widen5(word >> 10), widen5(word >> 5), widen5(word));
};

/** Alpha counts even where the descriptor claims no alpha bits, as it does in the games. */
const COLOR_BY_BITS: Readonly<Record<number, ColorAt>> = {
  15: highColor,
  16: highColor,
  24: (bytes, at) => packRgba(bytes[at + 2]!, bytes[at + 1]!, bytes[at]!),
  32: (bytes, at) => packRgba(bytes[at + 2]!, bytes[at + 1]!, bytes[at]!, bytes[at + 3]),
};

const GREY_BY_BITS: Readonly<Record<number, ColorAt>> = {
  8: (bytes, at) => packRgba(bytes[at]!, bytes[at]!, bytes[at]!),
  16: (bytes, at) => packRgba(bytes[at]!, bytes[at]!, bytes[at]!, bytes[at + 1]),
};

function readHeader(reader: ByteReader) {
  return {
    idLength: reader.u8(),
    hasPalette: reader.u8() === 1,
    type: reader.u8(),
    firstEntry: reader.u16(),
    entryCount: reader.u16(),
    entryBits: reader.u8(),
    width: reader.skip(4).u16(),
    height: reader.u16(),
    bits: reader.u8(),
    descriptor: reader.u8(),
  };
}

/** Reads the palette, if there is one, and returns how to turn a stored pixel into a colour. */
function readColors(reader: ByteReader, header: ReturnType<typeof readHeader>): ColorAt {
  const { type, bits, entryBits, firstEntry } = header;
  const entrySize = Math.ceil(entryBits / 8);
  const entries = reader.bytes(header.hasPalette ? header.entryCount * entrySize : 0);
  if ((type & 3) !== PALETTE) {
    const colorAt = ((type & 3) === GREY ? GREY_BY_BITS : COLOR_BY_BITS)[bits];
    return colorAt ?? reader.fail(`a depth that TGA type ${type} allows`, `${bits} bits`, 16);
  }
  const entryAt = COLOR_BY_BITS[entryBits] ?? reader.fail('a palette depth', entryBits, 7);
  return (bytes, at) => {
    const index = bits > 8 ? bytes[at]! | (bytes[at + 1]! << 8) : bytes[at]!;
    return entryAt(entries, (index - firstEntry) * entrySize);
  };
}

export const tga: Codec = {
  name: 'TGA',
  // TGA has no signature, so this codec is tried last.
  recognises: (bytes) =>
    bytes.length >= 18 &&
    bytes[1]! <= 1 &&
    [1, 2, 3].includes(bytes[2]! & ~RUN_LENGTH) &&
    [8, 15, 16, 24, 32].includes(bytes[16]!),
  measure: readHeader,
  decode(reader) {
    const header = readHeader(reader);
    const { width, height, descriptor } = header;
    const colorAt = readColors(reader.skip(header.idLength), header);
    const pixelSize = Math.ceil(header.bits / 8);
    const pixels = createPixels(width, height, reader.origin);
    const words = wordsOf(pixels);
    const { data } = reader;

    for (let done = 0; done < words.length; ) {
      const packet = header.type & RUN_LENGTH ? reader.u8() : undefined;
      const end = Math.min(
        words.length,
        packet === undefined ? Infinity : done + (packet & 127) + 1,
      );
      let at = reader.offset;
      if (packet !== undefined && packet & 128) {
        reader.skip(pixelSize);
        words.fill(colorAt(data, at), done, end);
        done = end;
      } else {
        reader.skip((end - done) * pixelSize);
        for (; done < end; at += pixelSize) words[done++] = colorAt(data, at);
      }
    }

    // Reversing the whole image flips both axes; reversing each row flips one back.
    const bottomUp = !(descriptor & TOP_DOWN);
    if (bottomUp) words.reverse();
    if (bottomUp !== Boolean(descriptor & RIGHT_TO_LEFT)) {
      for (let start = 0; start < words.length; start += width) {
        words.subarray(start, start + width).reverse();
      }
    }
    return pixels;
  },
};
