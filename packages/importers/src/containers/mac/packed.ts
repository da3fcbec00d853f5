import { hasSignature, LevelportError, type Place } from '@levelport/core';
import { isStuffIt } from './signatures.js';

/** Names the Mac archives and disk images that levelport cannot open. */
function packedKind(bytes: Uint8Array): string | undefined {
  if (isStuffIt(bytes)) return 'a StuffIt archive';
  const hasVolumeAt = (offset: number) =>
    bytes.length % 512 === offset % 512 &&
    (hasSignature(bytes, 'BD', offset) || hasSignature(bytes, 'H+\0\x04', offset));
  // A bare volume, one behind Disk Copy's 84 bytes, and macOS's own kind.
  const isImage =
    hasVolumeAt(1024) || hasVolumeAt(1108) || hasSignature(bytes, 'koly', bytes.length - 512);
  return isImage ? 'a Mac disk image' : undefined;
}

/** @param wrapper What the bytes were found in, if not in a plain file. */
export function refusePacked(bytes: Uint8Array, place: Place, wrapper?: string): void {
  const kind = packedKind(bytes);
  if (!kind) return;
  throw new LevelportError(
    'unsupported-format',
    `This is ${kind}${wrapper ? ` in ${wrapper}` : ''}, which levelport cannot open.`,
    place,
    'Unpack it with `unar` (The Unarchiver), which keeps resource forks, or in a Mac emulator. ' +
      'Then give levelport the folder.',
  );
}
