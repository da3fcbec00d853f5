/** The flags, the signature byte, and two sizes of four bytes. */
export const LONGEST_REFPACK_HEADER = 10;

const SIGNATURE = 0xfb;
const WIDE_SIZES = 0x80;
const HAS_PACKED_SIZE = 0x01;

/** Electronic Arts' other codecs share the signature byte. */
const OTHER_CODECS = new Map([
  [0x30, 'Huffman'],
  [0x32, 'Huffman'],
  [0x34, 'Huffman'],
  [0x46, 'byte-pair'],
]);

export interface RefPackHeader {
  flags: number;
  /** Where the first command starts. */
  length: number;
  expandedSize: number;
}

/** `undefined` unless the bytes start with a whole RefPack header. */
export function readRefPackHeader(bytes: Uint8Array): RefPackHeader | undefined {
  const flags = bytes[0] ?? 0;
  if ((flags & 0x3e) !== 0x10 || bytes[1] !== SIGNATURE) return undefined;
  const sizeBytes = flags & WIDE_SIZES ? 4 : 3;
  const length = 2 + sizeBytes * (flags & HAS_PACKED_SIZE ? 2 : 1);
  if (bytes.length < length) return undefined;
  const size = bytes.subarray(length - sizeBytes, length);
  return { flags, length, expandedSize: size.reduce((sum, byte) => sum * 256 + byte, 0) };
}

/** The name of the codec, where the bytes start like one of RefPack's siblings. */
export function otherEaCodec(bytes: Uint8Array): string | undefined {
  return bytes[1] === SIGNATURE ? OTHER_CODECS.get(bytes[0]!) : undefined;
}
