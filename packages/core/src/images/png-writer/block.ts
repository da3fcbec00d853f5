// One deflate block with codes of its own. See RFC 1951.
import { reversed } from './huffman.js';

const END_OF_BLOCK = 256;
export const SYMBOL_COUNT = 286;
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** A match's length is a symbol, and this many of its lowest bits. So is its distance. */
const lengthBitsOf = (length: number) =>
  length === 258 ? 0 : Math.max(0, 29 - Math.clz32(length - 3));
const distanceBitsOf = (distance: number) => Math.max(0, 30 - Math.clz32(distance - 1));

export function lengthSymbolOf(length: number): number {
  if (length === 258) return SYMBOL_COUNT - 1;
  const extra = lengthBitsOf(length);
  return END_OF_BLOCK + 1 + 4 * extra + ((length - 3) >> extra);
}

export function distanceSymbolOf(distance: number): number {
  const extra = distanceBitsOf(distance);
  return 2 * extra + ((distance - 1) >> extra);
}

export class BlockWriter {
  protected readonly view: DataView;
  /** Whole bytes that are written, and the bits that are left over. */
  length = 0;
  protected bits = 0;
  protected bitCount = 0;

  /** @param room The most bytes that are written from one `take` to the next. */
  constructor(
    protected readonly codes: Int32Array,
    private readonly distanceCodes: Int32Array,
    room: number,
  ) {
    this.view = new DataView(new ArrayBuffer(room + 256));
    this.put(0b100, 3);
    this.put(codes.length - 257, 5);
    this.put(distanceCodes.length - 1, 5);
    this.put(LENGTH_ORDER.length - 4, 4);
    // Each length is spelt in four bits, with no repeats.
    for (const length of LENGTH_ORDER) this.put(length < 16 ? 4 : 0, 3);
    for (const code of [...codes, ...distanceCodes]) this.put(reversed(code & 255, 4), 4);
  }

  putSymbol(symbol: number): void {
    this.put(this.codes[symbol]! >> 8, this.codes[symbol]! & 255);
  }

  putMatch(length: number, distance: number): void {
    this.putSymbol(lengthSymbolOf(length));
    this.put(length - 3, lengthBitsOf(length));
    const code = this.distanceCodes[distanceSymbolOf(distance)]!;
    this.put(code >> 8, code & 255);
    this.put(distance - 1, distanceBitsOf(distance));
  }

  /** Hands over the whole bytes, and makes room for more. */
  take(): Uint8Array {
    const bytes = new Uint8Array(this.view.buffer.slice(0, this.length));
    this.length = 0;
    return bytes;
  }

  /** An empty stored block follows, which ends on a whole byte. */
  end(): Uint8Array {
    this.putSymbol(END_OF_BLOCK);
    this.put(0, 3);
    this.put(0, -this.bitCount & 7);
    this.put(0, 16);
    this.put(0xffff, 16);
    return this.take();
  }

  /** Writes the lowest bits of a value. */
  private put(value: number, count: number): void {
    const bits = this.bits | ((value & ((1 << count) - 1)) << this.bitCount);
    const bitCount = this.bitCount + count;
    this.view.setInt32(this.length, bits, true);
    this.length += bitCount >> 3;
    this.bits = bits >> (bitCount & ~7);
    this.bitCount = bitCount & 7;
  }
}
