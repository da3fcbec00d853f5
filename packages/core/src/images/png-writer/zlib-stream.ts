import { host } from '#host';

/** Deflate blocks that end on a whole byte. Some may still be in the making, on another thread. */
export type Blocks = (Uint8Array | Promise<Uint8Array>)[];

const HEADER = [0x78, 0x5e];
const EMPTY_LAST_BLOCK = [3, 0];
const MODULUS = 65521;

/** No more bytes than this can be added up before the sums outgrow 31 bits. */
const LONGEST_STRETCH = 3800;

/** Adler-32, of all the bytes that a stream holds. */
export class Checksum {
  low = 1;
  high = 0;

  set(low: number, high: number): void {
    this.low = (low % MODULUS) | 0;
    this.high = (high % MODULUS) | 0;
  }

  addByte(byte: number): void {
    this.set(this.low + byte, this.high + this.low + byte);
  }

  /** Two channels to a multiplication, whose upper half is their weighted sum. */
  addPixels(row: Int32Array, channels: number): void {
    const { imul } = Math;
    const oddChannels = channels === 4 ? 0x00ff00ff : 0xff;
    const evenWeights = (channels << 16) | (channels - 2);
    const oddWeights = ((channels - 1) << 16) | 1;
    for (let x = 0; x < row.length; ) {
      let { low, high } = this;
      for (const end = Math.min(row.length, x + LONGEST_STRETCH / 4); x < end; x++) {
        const even = row[x]! & 0x00ff00ff;
        const odd = (row[x]! >> 8) & oddChannels;
        const weighted = (imul(even, evenWeights) + imul(odd, oddWeights)) >> 16;
        high = (high + imul(channels, low) + weighted) | 0;
        low = (low + (imul(even + odd, 0x10001) >> 16)) | 0;
      }
      this.set(low, high);
    }
  }

  add(bytes: Uint8Array, start: number, end: number): void {
    let { low, high } = this;
    for (let at = start; at < end; at++) {
      low = (low + bytes[at]!) | 0;
      high = (high + low) | 0;
    }
    this.set(low, high);
  }
}

export function packBytes(bytes: Uint8Array, sum: Checksum): Promise<Uint8Array> {
  const packed = host.deflateBlocks(bytes);
  for (let at = 0; at < bytes.length; at += LONGEST_STRETCH) {
    sum.add(bytes, at, Math.min(bytes.length, at + LONGEST_STRETCH));
  }
  return packed;
}

/**
 * One stream of the bands' blocks. Each band is packed while the next is made.
 * @param sum Is to be complete after the last band.
 */
export async function* zlibStream(
  bands: AsyncIterable<Blocks>,
  sum: Checksum,
): AsyncGenerator<Uint8Array> {
  let held: Blocks = [Uint8Array.from(HEADER)];
  for await (const blocks of bands) {
    yield* held;
    held = blocks;
  }
  yield* held;
  yield Uint8Array.of(...EMPTY_LAST_BLOCK, sum.high >> 8, sum.high, sum.low >> 8, sum.low);
}
