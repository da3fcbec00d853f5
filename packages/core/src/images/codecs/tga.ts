import type { ByteReader } from '../../bytes/reader.js';
import { createPixels, signedWordsOf } from '../pixels.js';
import type { Codec } from './codec.js';

const PALETTE = 1;
const GREY = 3;
const RUN_LENGTH = 8;
const RIGHT_TO_LEFT = 0x10;
const TOP_DOWN = 0x20;

/** Turns stored pixels, from `at` on, into the colours `from` up to `to`. */
type Convert = (bytes: Uint8Array, at: number, words: Int32Array, from: number, to: number) => void;

const OPAQUE = 0xff000000 | 0;
const GREY_STEP = 0x010101;

const widen5 = (value: number) => ((value & 31) << 3) | ((value & 31) >> 2);

const highColor: Convert = (bytes, at, words, from, to) => {
  for (; from < to; at += 2) {
    const word = bytes[at]! | (bytes[at + 1]! << 8);
    words[from++] = widen5(word >> 10) | (widen5(word >> 5) << 8) | (widen5(word) << 16) | OPAQUE;
  }
};

/** Alpha counts even where the descriptor claims no alpha bits, as it does in the games. */
const COLOR_BY_BITS: Readonly<Record<number, Convert>> = {
  15: highColor,
  16: highColor,
  24(bytes, at, words, from, to) {
    for (; from < to; at += 3) {
      words[from++] = bytes[at + 2]! | (bytes[at + 1]! << 8) | (bytes[at]! << 16) | OPAQUE;
    }
  },
  32(bytes, at, words, from, to) {
    for (; from < to; at += 4) {
      const color = bytes[at + 2]! | (bytes[at + 1]! << 8) | (bytes[at]! << 16);
      words[from++] = color | (bytes[at + 3]! << 24);
    }
  },
};

const GREY_BY_BITS: Readonly<Record<number, Convert>> = {
  8(bytes, at, words, from, to) {
    for (; from < to; at++) words[from++] = (bytes[at]! * GREY_STEP) | OPAQUE;
  },
  16(bytes, at, words, from, to) {
    for (; from < to; at += 2) words[from++] = (bytes[at]! * GREY_STEP) | (bytes[at + 1]! << 24);
  },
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

type Header = ReturnType<typeof readHeader>;

/** Reads the palette, if there is one, and returns how to turn stored pixels into colours. */
function readColors(reader: ByteReader, header: Header): Convert {
  const { type, bits, entryBits, firstEntry } = header;
  const entryCount = header.hasPalette ? header.entryCount : 0;
  const entries = reader.bytes(entryCount * Math.ceil(entryBits / 8));
  if ((type & 3) !== PALETTE) {
    const convert = ((type & 3) === GREY ? GREY_BY_BITS : COLOR_BY_BITS)[bits];
    return convert ?? reader.fail(`a depth that TGA type ${type} allows`, `${bits} bits`, 16);
  }
  const convertEntries = COLOR_BY_BITS[entryBits] ?? reader.fail('a palette depth', entryBits, 7);
  const palette = new Int32Array(entryCount);
  convertEntries(entries, 0, palette, 0, entryCount);
  return (bytes, at, words, from, to) => {
    for (; from < to; at += Math.ceil(bits / 8)) {
      const index = bits > 8 ? bytes[at]! | (bytes[at + 1]! << 8) : bytes[at]!;
      words[from++] = palette[index - firstEntry] ?? OPAQUE;
    }
  };
}

/** In the order that they are stored. A file without packets is taken a row at a time. */
function readPixels(reader: ByteReader, header: Header, words: Int32Array): void {
  const convert = readColors(reader.skip(header.idLength), header);
  const pixelSize = Math.ceil(header.bits / 8);
  const hasPackets = (header.type & RUN_LENGTH) !== 0;
  for (let done = 0; done < words.length; ) {
    const packet = hasPackets ? reader.u8() : 0;
    const end = Math.min(words.length, done + (hasPackets ? (packet & 127) + 1 : header.width));
    const stored = packet & 128 ? 1 : end - done;
    const at = reader.offset;
    convert(reader.skip(stored * pixelSize).data, at, words, done, done + stored);
    if (packet & 128) words.fill(words[done]!, done, end);
    done = end;
  }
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
    const pixels = createPixels(width, height, reader.origin);
    const words = signedWordsOf(pixels);
    readPixels(reader, header, words);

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
