import {
  type ByteReader,
  checkLimit,
  decodeText,
  hasSignature,
  LevelportError,
  type TreeFile,
} from '@levelport/core';

export interface ZipEntry {
  path: string;
  flags: number;
  method: number;
  crc: number;
  packedSize: number;
  size: number;
  headerOffset: number;
}

const END_RECORD_BYTES = 22;
const LONGEST_COMMENT = 0xffff;
const ENTRY_BYTES = 46;

async function readEndRecord(file: TreeFile): Promise<ByteReader> {
  // Most archives have no comment, so a short read usually finds the record.
  for (const reach of [END_RECORD_BYTES, END_RECORD_BYTES + LONGEST_COMMENT]) {
    const tail = await file.rangeReader(Math.max(0, file.size - reach), reach, 'end record');
    for (let offset = tail.length - END_RECORD_BYTES; offset >= 0; offset--) {
      if (hasSignature(tail.data, 'PK\x05\x06', offset)) return tail.seek(offset);
    }
  }
  throw new LevelportError(
    'cut-off',
    'The zip archive is cut off: the directory at its end is missing.',
    { file: file.location, structure: 'end record', offset: file.size },
    'Download or copy it again.',
  );
}

function readEntry(reader: ByteReader): ZipEntry {
  if (reader.tag() !== 'PK\x01\x02') reader.fail('a directory entry', 'other bytes');
  const flags = reader.skip(4).u16();
  const method = reader.u16();
  const crc = reader.skip(4).u32();
  const packedSize = reader.u32();
  const size = reader.u32();
  const [nameLength, extraLength, commentLength] = [reader.u16(), reader.u16(), reader.u16()];
  const headerOffset = reader.skip(8).u32();
  const path = decodeText(reader.bytes(nameLength));
  reader.skip(extraLength + commentLength);
  return { path, flags, method, crc, packedSize, size, headerOffset };
}

export async function readZipDirectory(file: TreeFile): Promise<ZipEntry[]> {
  const end = await readEndRecord(file);
  const count = end.skip(10).u16();
  const length = end.u32();
  checkLimit('archiveMembers', count, end.place());
  const directory = await file.rangeReader(end.u32(), length, 'zip directory');
  return directory.list(count, ENTRY_BYTES, () => readEntry(directory));
}
