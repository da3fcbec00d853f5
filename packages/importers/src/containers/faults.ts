import { checkLimit, hex, LevelportError, LIMITS, type Place } from '@levelport/core';

/** @param what `The zip archive`, or `This member`. */
export function encrypted(what: string, place: Place): LevelportError {
  return new LevelportError(
    'encrypted',
    `${what} is encrypted with a password.`,
    place,
    'Unpack it with an archive program, and point levelport at the folder.',
  );
}

export function checksumFailed(expected: number, found: number, place: Place): LevelportError {
  return new LevelportError(
    'damaged',
    `Expected the CRC ${hex(expected, 8)}, but the unpacked data has ${hex(found, 8)}.`,
    place,
    'The archive is damaged. Download or copy it again.',
  );
}

/** Data that is both vast and packed tighter than any real data is a decompression bomb. */
export function refuseBomb(size: number, packedSize: number, place: Place): void {
  if (size <= LIMITS.fileBytes.most) return;
  checkLimit('packingRatio', Math.floor(size / Math.max(1, packedSize)), place);
}
