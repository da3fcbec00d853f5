import { checkLimit, hex, LevelportError, type Place, unpackingFailed } from '@levelport/core';
import { otherEaCodec, type RefPackHeader, readRefPackHeader } from './refpack-header.js';

/** The longest copy is 1,028 bytes, from a command of four. */
const BEST_RATIO = 257;

/** Below this, a loop beats a call to a typed array's method. */
const SHORT_RUN = 24;

/** Expands a RefPack (QFS) stream. Bytes after its last command are ignored. */
export function expandRefPack(packed: Uint8Array, place: Place): Uint8Array {
  const { length, expandedSize } = requireHeader(packed, place);
  checkLimit('fileBytes', expandedSize, place);
  if (expandedSize > packed.length * BEST_RATIO) {
    const reason = `${packed.length} bytes cannot hold the ${expandedSize} that they declare`;
    throw unpackingFailed(reason, { ...place, structure: 'RefPack header', offset: 0 });
  }
  const output = new Uint8Array(expandedSize);
  decode(packed, length, output, false, place);
  return output;
}

/** The first `length` bytes that a stream expands to. The start of the stream is enough. */
export function expandRefPackStart(packed: Uint8Array, length: number, place: Place): Uint8Array {
  const header = requireHeader(packed, place);
  // The last command that is needed may run on by a whole copy.
  const output = new Uint8Array(length + 4 * BEST_RATIO + 3);
  const written = decode(packed, header.length, output, length, place);
  return output.subarray(0, Math.min(written, length));
}

export function requireHeader(packed: Uint8Array, place: Place): RefPackHeader {
  const header = readRefPackHeader(packed);
  if (header) return header;
  const codec = otherEaCodec(packed);
  if (!codec) throw unpackingFailed('it has no RefPack header', { ...place, offset: 0 });
  throw new LevelportError(
    'unsupported-format',
    `This is packed with Electronic Arts' ${codec} codec (${hex(packed[0]!).slice(2)} FB), not RefPack.`,
    { ...place, offset: 0 },
    'No game that levelport reads uses that codec.',
  );
}

/** @param stopAt Ends early, once so many bytes are written. */
function decode(
  packed: Uint8Array,
  start: number,
  output: Uint8Array,
  stopAt: number | false,
  place: Place,
): number {
  let read = start;
  let written = 0;
  // Output from here on is known to be zeros. A mission is nearly all zeros, and copying them into
  // a fresh buffer would only make the system map its pages.
  let zerosFrom = 0;
  while (stopAt === false || written < stopAt) {
    const command = read;
    const a = packed[read] ?? 0xfc;
    let literals = a & 3;
    let length = 0;
    let distance = 0;
    if (a < 0x80) {
      length = ((a >> 2) & 7) + 3;
      distance = ((a & 0x60) << 3) + packed[read + 1]! + 1;
      read += 2;
    } else if (a < 0xc0) {
      literals = packed[read + 1]! >> 6;
      length = (a & 0x3f) + 4;
      distance = ((packed[read + 1]! & 0x3f) << 8) + packed[read + 2]! + 1;
      read += 3;
    } else if (a < 0xe0) {
      length = ((a & 0x0c) << 6) + packed[read + 3]! + 5;
      distance = ((a & 0x10) << 12) + (packed[read + 1]! << 8) + packed[read + 2]! + 1;
      read += 4;
    } else {
      if (a < 0xfc) literals = (a & 0x1f) * 4 + 4;
      read += 1;
    }
    if (read + literals > packed.length) fail('it ends before its last command', command, place);
    if (written + literals + length > output.length) {
      fail(`it runs past its limit, the ${output.length} bytes it declares`, command, place);
    }
    if (literals > 0) {
      for (const end = read + literals; read < end; ) output[written++] = packed[read++]!;
      zerosFrom = written;
    }
    if (a >= 0xfc) {
      if (stopAt !== false || written === output.length) break;
      fail(`${written} bytes, not ${output.length}`, command, place);
    }
    if (length === 0) continue;
    if (distance > written) fail(`a copy reaches ${distance} bytes back`, command, place);
    if (distance > written - zerosFrom) {
      if (distance === 1 && output[written - 1] === 0) zerosFrom = written - 1;
      else zerosFrom = repeat(output, written, distance, length);
    }
    written += length;
  }
  return written;
}

/** A copy that overlaps its own output repeats it, which `copyWithin` alone would not. */
function repeat(output: Uint8Array, start: number, distance: number, length: number): number {
  const end = start + length;
  if (length < SHORT_RUN) {
    for (let at = start; at < end; at++) output[at] = output[at - distance]!;
    return end;
  }
  const source = start - distance;
  for (let at = start; at < end; at += at - source) {
    output.copyWithin(at, source, Math.min(at, source + end - at));
  }
  return end;
}

function fail(reason: string, offset: number, place: Place): never {
  throw unpackingFailed(reason, { ...place, structure: 'RefPack stream', offset });
}
