import {
  ByteReader,
  type Contents,
  CUT_OFF_HINT,
  checkLimit,
  host,
  LevelportError,
  type Member,
  type Place,
  storedContents,
  sumOf,
  type TreeFile,
} from '@levelport/core';
import { checksumFailed, encrypted } from '../faults.js';
import { macName, packedContents } from '../mac/members.js';
import { unpackFork } from './unpack.js';

const IS_FOLDER = 0x80;
const [HAS_PASSWORD, RESOURCES_IN_LZH, DATA_IN_LZH] = [1, 2, 4];
const LONGEST_ENTRY_BYTES = 1 + 127 + 45;

/** CRC-32 without its last inversion. */
function verify(stored: number, bytes: Uint8Array, place: Place): void {
  const found = ~host.crc32(bytes) >>> 0;
  if (found !== stored) throw checksumFailed(stored, found, place);
}

function readFile(archive: TreeFile, entry: ByteReader, path: string) {
  const place = { file: `${archive.location}/${path}` };
  const [volume, offset, type, creator] = [entry.u8(), entry.u32(), entry.tag(), entry.tag()];
  const [crc, flags] = [entry.skip(10).u32(), entry.u16()];
  const [forkSize, dataSize] = [entry.u32(), entry.u32()];
  const [packedFork, packedData] = [entry.u32(), entry.u32()];
  const [size, packedSize] = [forkSize + dataSize, packedFork + packedData];

  // One checksum covers both forks, so they are unpacked together.
  const both = packedContents(archive, { size, packedSize }, place, async () => {
    if (flags & HAS_PASSWORD) throw encrypted('This member', place);
    if (volume !== 1) {
      const hint = 'Join the volumes with Compact Pro, in a Mac emulator.';
      throw new LevelportError('cut-off', `This member is in volume ${volume}.`, place, hint);
    }
    const stored = storedContents(archive, offset, packedSize, `member ${path}`);
    const packed = new ByteReader(await stored.read(), place);
    const bytes = new Uint8Array(size);
    unpackFork(packed.take(packedFork), bytes.subarray(0, forkSize), flags & RESOURCES_IN_LZH);
    unpackFork(packed.take(packedData), bytes.subarray(forkSize), flags & DATA_IN_LZH);
    verify(crc, bytes, place);
    return bytes;
  });
  const part = (start: number, length: number): Contents => ({
    size: length,
    read: () => both.readRange(start, length),
  });
  const fork = forkSize > 0 ? part(0, forkSize) : undefined;
  const member = { path, contents: part(forkSize, dataSize), mac: { type, creator, fork } };
  return { member, packedSize: volume === 1 ? packedSize : 0 };
}

export async function listCompactPro(archive: TreeFile): Promise<Member[]> {
  const offset = (await archive.rangeReader(0, 8, 'header', 'big')).seek(4).u32();
  if (offset >= archive.size) {
    const message = 'The directory lies beyond the end: this is cut off, or one volume of several.';
    throw new LevelportError('cut-off', message, { file: archive.location }, CUT_OFF_HINT);
  }
  const top = await archive.rangeReader(offset, 7, 'directory', 'big');
  const [crc, count, commentLength] = [top.u32(), top.u16(), top.u8()];
  const length = top.length + commentLength + count * LONGEST_ENTRY_BYTES;
  const directory = await archive.rangeReader(offset, length, 'directory', 'big');
  directory.seek(top.length + commentLength);

  const files: ReturnType<typeof readFile>[] = [];
  // A folder counts all that is below it, and those entries follow it.
  const folders: { path: string; last: number }[] = [];
  for (let index = 0; index < count; index++) {
    while (index > (folders.at(-1)?.last ?? count)) folders.pop();
    const lead = directory.u8();
    const path = (folders.at(-1)?.path ?? '') + macName(directory.bytes(lead & 0x7f), archive);
    if (lead & IS_FOLDER) folders.push({ path: `${path}/`, last: index + directory.u16() });
    else files.push(readFile(archive, directory, path));
    checkLimit('nesting', folders.length, directory.origin);
  }
  verify(crc, directory.data.subarray(4, directory.offset), directory.origin);
  // Members that share their data would make a small archive endless work.
  const packedSize = sumOf(files, (file) => file.packedSize);
  if (packedSize > archive.size) {
    directory.fail(`members within ${archive.size} bytes`, `${packedSize} bytes of them`, 0);
  }
  return files.map(({ member }) => member);
}
