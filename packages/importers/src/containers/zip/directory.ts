import { crc32 } from 'node:zlib';
import {
  type ByteReader,
  checkLimit,
  decodeLatin1,
  hasSignature,
  LevelportError,
  LIMITS,
  type Reporter,
  type TreeFile,
} from '@levelport/core';
import { refuseBomb } from '../faults.js';
import { findDirectory } from './end-record.js';
import { bytesOfName, decodeNames, type StoredName } from './names.js';

export interface ZipEntry {
  path: string;
  flags: number;
  method: number;
  crc: number;
  packedSize: number;
  size: number;
  headerOffset: number;
}

type StoredEntry = ZipEntry & { name: StoredName };

const ENTRY_SIGNATURE = 0x02014b50;
const UTF8_NAME = 0x800;
const [ZIP64_FIELD, UNICODE_PATH_FIELD] = [0x0001, 0x7075];
const SEE_ZIP64 = 0xffffffff;

/** Leaves the reader anywhere up to `end`. */
function applyExtraFields(entry: StoredEntry, reader: ByteReader, end: number): void {
  while (end - reader.offset >= 4) {
    const id = reader.u16();
    const length = reader.u16();
    // Tools that align members pad this part with bytes that are no field.
    if (length > end - reader.offset) return;
    if (id === ZIP64_FIELD) {
      const field = reader.take(length);
      for (const key of ['size', 'packedSize', 'headerOffset'] as const) {
        if (entry[key] === SEE_ZIP64) entry[key] = Number(field.u64());
      }
    } else if (id === UNICODE_PATH_FIELD && length > 5) {
      // The checksum shows whether a tool that knows no such field has renamed the member since.
      const isCurrent = reader.skip(1).u32() === crc32(bytesOfName(entry.name));
      const text = decodeLatin1(reader.bytes(length - 5));
      if (isCurrent) entry.name = { text, utf8: true };
    } else reader.skip(length);
  }
}

/** @param text The directory's bytes, decoded once for all names. */
function readEntry(reader: ByteReader, text: string, shift: number): StoredEntry {
  if (reader.u32() !== ENTRY_SIGNATURE) {
    reader.fail('a directory entry', 'other bytes', reader.offset - 4);
  }
  const flags = reader.skip(4).u16();
  const method = reader.u16();
  const crc = reader.skip(4).u32();
  const packedSize = reader.u32();
  const size = reader.u32();
  const nameLength = reader.u16();
  const extraLength = reader.u16();
  const commentLength = reader.u16();
  const headerOffset = reader.skip(8).u32();
  const nameEnd = reader.skip(nameLength).offset;
  const name = { text: text.slice(nameEnd - nameLength, nameEnd), utf8: (flags & UTF8_NAME) !== 0 };
  const entry = { path: '', name, flags, method, crc, packedSize, size, headerOffset };
  applyExtraFields(entry, reader, nameEnd + extraLength);
  reader.seek(nameEnd).skip(extraLength + commentLength);
  entry.headerOffset += shift;
  return entry;
}

function cutOff(file: TreeFile): LevelportError {
  return new LevelportError(
    'cut-off',
    'The zip archive is cut off: the directory at its end is missing.',
    { file: file.location, structure: 'end record', offset: file.size },
    'Download or copy it again. If it is one part of several, join or unpack them first.',
  );
}

/** Many entries that point at the same packed data make a bomb out of a small archive. */
function refuseOverlaps(entries: ZipEntry[], file: TreeFile): void {
  const plausible = entries.filter(({ packedSize }) => packedSize <= file.size);
  const packedBytes = plausible.reduce((sum, { packedSize }) => sum + packedSize, 0);
  if (packedBytes <= 2 * file.size) return;
  throw new LevelportError(
    'limit-exceeded',
    `The members overlap: they claim ${packedBytes} packed bytes, and the limit is twice the ` +
      `archive's own ${file.size}.`,
    { file: file.location, structure: 'zip directory' },
    'The archive is damaged, or made to exhaust whatever unpacks it.',
  );
}

export async function readZipDirectory(file: TreeFile, report: Reporter): Promise<ZipEntry[]> {
  const place = await findDirectory(file);
  if (!place) throw cutOff(file);
  // If the file starts as a zip itself, this directory belongs to an archive stored inside it.
  if (place.shift > 0 && hasSignature(await file.readRange(0, 4), 'PK\x03\x04')) throw cutOff(file);

  // The stated count is not used: old tools let it wrap around at 65,536.
  const reader = await file.rangeReader(place.offset, place.length, 'zip directory');
  const text = decodeLatin1(reader.data);
  const entries = reader.remaining > 0 ? [readEntry(reader, text, place.shift)] : [];
  report.salvage('The members from here on are left out.', () => {
    while (reader.remaining > 0) {
      checkLimit('archiveMembers', entries.length + 1, reader.origin);
      entries.push(readEntry(reader, text, place.shift));
    }
  });
  refuseOverlaps(entries, file);
  // A member that is too large alone is refused when it is read, which spares the others.
  const readable = entries.filter(({ size }) => size <= LIMITS.fileBytes.most);
  refuseBomb(
    readable.reduce((sum, { size }) => sum + size, 0),
    file.size,
    reader.origin,
  );
  decodeNames(entries.map(({ name }) => name)).forEach((path, index) => {
    entries[index]!.path = path;
  });
  return entries;
}
