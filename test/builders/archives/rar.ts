import { crc32 } from 'node:zlib';
import { ByteWriter } from '../byte-writer.js';

const [ARCHIVE_HEADER, FILE_HEADER, END_HEADER] = [0x73, 0x74, 0x7b];
const [ENCRYPTED, DATA_FOLLOWS] = [0x4, 0x8000];
const STORED = 0x30;

function block(type, flags, body) {
  const header = new ByteWriter()
    .u8(type)
    .u16(flags, 7 + body.length)
    .bytes(body)
    .finish();
  return new ByteWriter()
    .u16(crc32(header) & 0xffff)
    .bytes(header)
    .finish();
}

/** A RAR 3 archive of `{ path: contents }`, stored. `size` replaces each member's true size. */
export function buildRar(files, { encrypted = false, size = undefined } = {}) {
  const out = new ByteWriter()
    .text('Rar!\x1a\x07\0')
    .bytes(block(ARCHIVE_HEADER, 0, new Uint8Array(6)));
  for (const [path, contents] of Object.entries(files)) {
    const bytes = Buffer.from(contents);
    const header = new ByteWriter().u32(bytes.length, size ?? bytes.length).u8(2);
    header.u32(crc32(bytes), 0x210000).u8(29, STORED).u16(path.length).u32(0x20);
    header.text(path.replaceAll('/', '\\'));
    const flags = DATA_FOLLOWS | (encrypted ? ENCRYPTED : 0);
    out.bytes(block(FILE_HEADER, flags, header.finish())).bytes(bytes);
  }
  return out.bytes(block(END_HEADER, 0x4000, [])).finish();
}
