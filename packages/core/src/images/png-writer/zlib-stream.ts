import { createDeflate, deflateSync, constants as zlib } from 'node:zlib';

const ADLER_MODULUS = 65521;
const WORTH_A_THREAD_BYTES = 160 * 1024;

/** Parts that are packed on other threads while the caller makes the next. */
export const PARTS_IN_FLIGHT = 3;

export interface Part {
  bytes: Uint8Array;
  options: { level: number; strategy?: number };
}

interface Packed {
  blocks: Uint8Array;
  checksum: number;
  length: number;
}

/** Packs one part into blocks that end on a whole byte, so that the next part's can follow. */
function pack({ bytes, options }: Part): Promise<Packed> {
  return new Promise((resolve, reject) => {
    // With room for all its output, zlib never waits for this thread. Too much brings on the collector.
    const chunkSize = (options.strategy ? bytes.length : bytes.length >> 3) + 1024;
    const deflate = createDeflate({ ...options, chunkSize, flush: zlib.Z_SYNC_FLUSH });
    const chunks: Buffer[] = [];
    deflate.on('error', reject).on('data', (chunk) => chunks.push(chunk));
    deflate.on('end', () => {
      // Two bytes of header come first; an empty last block and the checksum come last.
      const whole = Buffer.concat(chunks);
      const checksum = whole.readUInt32BE(whole.length - 4);
      resolve({ blocks: whole.subarray(2, -6), checksum, length: bytes.length });
    });
    deflate.write(bytes, () => deflate.end());
  });
}

async function* packSideBySide(first: Part[], rest: AsyncIterable<Part>) {
  const inFlight = first.map(pack);
  let [low, high] = [1, 0];
  const finishOldest = async () => {
    const { blocks, checksum, length } = await inFlight.shift()!;
    const carried = (length % ADLER_MODULUS) * (low + ADLER_MODULUS - 1);
    high = (high + (checksum >>> 16) + carried) % ADLER_MODULUS;
    low = (low + (checksum & 0xffff) + ADLER_MODULUS - 1) % ADLER_MODULUS;
    return blocks;
  };
  yield Uint8Array.of(0x78, 0x9c);
  for await (const part of rest) {
    if (inFlight.push(pack(part)) > PARTS_IN_FLIGHT) yield await finishOldest();
  }
  while (inFlight.length > 0) yield await finishOldest();
  yield Uint8Array.of(3, 0, high >> 8, high, low >> 8, low);
}

/** One zlib stream from all the parts. */
export async function* zlibStream(parts: AsyncGenerator<Part>): AsyncGenerator<Uint8Array> {
  const { value: first, done } = await parts.next();
  if (done) return;
  if (first.bytes.length >= WORTH_A_THREAD_BYTES) return yield* packSideBySide([first], parts);
  const second = await parts.next();
  if (second.done) yield deflateSync(first.bytes, first.options);
  else yield* packSideBySide([first, second.value], parts);
}
