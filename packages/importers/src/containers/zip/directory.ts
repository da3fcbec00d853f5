import {
  type ByteReader,
  checkLimit,
  decodeLatin1,
  encodeLatin1,
  hasSignature,
  host,
  LevelportError,
  type Reporter,
  type TreeFile,
} from '@levelport/core';
import { findDirectory, SEE_ZIP64 } from './end-record.js';
import { decodeMemberNames, type StoredName } from './names.js';

export interface ZipEntry {
  path: string;
  storedPath?: Uint8Array;
  kind: 'file' | 'folder' | 'link';
  flags: number;
  method: number;
  crc: number;
  packedSize: number;
  size: number;
  headerOffset: number;
}

/** `nameField` has a character for each byte, and `text` is what stands for it. */
type StoredEntry = ZipEntry & StoredName & { nameField: string };

const ENTRY_SIGNATURE = 0x02014b50;
const SHORTEST_ENTRY_BYTES = 46;
/** A digital signature may follow the last entry. */
const SIGNED = 'PK\x05\x05';
/** OpenVMS, Unix, BeOS and macOS keep a Unix mode in the upper half of the attributes. */
const SYSTEMS_WITH_MODES = new Set([2, 3, 16, 19]);
const [DOS_FOLDER, UNIX_FOLDER, UNIX_LINK] = [0x10, 0x4, 0xa];
const UTF8_NAME = 0x800;
const [ZIP64_FIELD, UNICODE_PATH_FIELD] = [0x0001, 0x7075];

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
      const isCurrent = reader.skip(1).u32() === host.crc32(encodeLatin1(entry.nameField));
      const text = decodeLatin1(reader.bytes(length - 5));
      if (isCurrent) Object.assign(entry, { text, utf8: true });
    } else reader.skip(length);
  }
}

/** Not every tool ends a folder's name with a slash. */
function kindOf(system: number, attributes: number, size: number): ZipEntry['kind'] {
  const type = SYSTEMS_WITH_MODES.has(system) ? attributes >>> 28 : 0;
  if (type === UNIX_LINK) return 'link';
  return size === 0 && (type === UNIX_FOLDER || attributes & DOS_FOLDER) ? 'folder' : 'file';
}

/** @param text The directory's bytes, decoded once for all names. */
function readEntry(reader: ByteReader, text: string, shift: number): StoredEntry {
  if (reader.u32() !== ENTRY_SIGNATURE) {
    reader.fail('a directory entry', 'other bytes', reader.offset - 4);
  }
  const system = reader.skip(1).u8();
  const flags = reader.skip(2).u16();
  const method = reader.u16();
  const crc = reader.skip(4).u32();
  const packedSize = reader.u32();
  const size = reader.u32();
  const nameLength = reader.u16();
  const extraLength = reader.u16();
  const commentLength = reader.u16();
  const kind = kindOf(system, reader.skip(4).u32(), size);
  const headerOffset = reader.u32();
  const nameEnd = reader.skip(nameLength).offset;
  const nameField = text.slice(nameEnd - nameLength, nameEnd);
  const entry = {
    path: '',
    nameField,
    text: nameField,
    utf8: (flags & UTF8_NAME) !== 0,
    kind,
    flags,
    method,
    crc,
    packedSize,
    size,
    headerOffset,
  };
  applyExtraFields(entry, reader, nameEnd + extraLength);
  reader.seek(nameEnd).skip(extraLength + commentLength);
  entry.headerOffset += shift;
  return entry;
}

function cutOff(file: TreeFile, reason = 'the directory at its end is missing'): LevelportError {
  return new LevelportError(
    'cut-off',
    `The zip archive is cut off: ${reason}.`,
    { file: file.location, structure: 'end record', offset: file.size },
    'Download or copy it again. If it is one part of several, join or unpack them first.',
  );
}

/** The stated count is not used: old tools let it wrap around at 65,536. */
function countEntries(directory: ByteReader): number {
  let [count, at] = [0, 0];
  while (
    at + SHORTEST_ENTRY_BYTES <= directory.length &&
    directory.seek(at).u32() === ENTRY_SIGNATURE
  ) {
    at += SHORTEST_ENTRY_BYTES + directory.skip(24).u16() + directory.u16() + directory.u16();
    count++;
  }
  directory.seek(0);
  return count;
}

/** Many entries that point at the same packed data make a bomb out of a small archive. */
function refuseOverlaps(entries: ZipEntry[], file: TreeFile): void {
  let packedBytes = 0;
  for (const { packedSize } of entries) if (packedSize <= file.size) packedBytes += packedSize;
  if (packedBytes <= 2 * file.size) return;
  throw new LevelportError(
    'limit-exceeded',
    `The members overlap: they claim ${packedBytes} packed bytes, and the limit is twice the ` +
      `archive's own ${file.size}.`,
    { file: file.location, structure: 'zip directory' },
    'The archive is damaged, or made to exhaust whatever unpacks it.',
  );
}

/** The entries of files and links. */
export async function readZipDirectory(file: TreeFile, report: Reporter): Promise<ZipEntry[]> {
  const place = await findDirectory(file);
  if (!place) throw cutOff(file);
  if (place === 'last part') throw cutOff(file, 'it is the last of several parts');
  // If the file starts as a zip itself, this directory belongs to an archive stored inside it.
  if (place.shift > 0 && hasSignature(await file.readRange(0, 4), 'PK\x03\x04')) throw cutOff(file);

  const reader = await file.rangeReader(place.offset, place.length, 'zip directory');
  checkLimit('archiveMembers', countEntries(reader), reader.origin);
  const text = decodeLatin1(reader.data);
  const entries = reader.remaining > 0 ? [readEntry(reader, text, place.shift)] : [];
  report.salvage('The members from here on are left out.', () => {
    while (reader.remaining > 0 && !text.startsWith(SIGNED, reader.offset)) {
      entries.push(readEntry(reader, text, place.shift));
    }
  });
  refuseOverlaps(entries, file);
  (await decodeMemberNames(entries, file.encoding)).forEach((path, index) => {
    const entry = entries[index]!;
    entry.path = path;
    if (path !== entry.nameField) entry.storedPath = encodeLatin1(entry.nameField);
  });
  const inDosPage = entries.find(({ path, storedPath }) => storedPath?.length === path.length);
  if (inDosPage && !file.encoding) {
    const message = `Names such as "${inDosPage.path}" state no encoding, so theirs is a guess.`;
    const hint =
      'If they look garbled, give --encoding: cp866 for Russian names, cp852 for Polish.';
    report.info('tolerant-reading', message, { file: file.location }, hint);
  }
  return entries.filter(({ kind }) => kind !== 'folder');
}
