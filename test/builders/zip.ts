import { crc32, deflateRawSync } from 'node:zlib';
import { ByteWriter } from './byte-writer.js';

const UTF8_NAMES = 0x800;
const FIRST_OF_JANUARY_1980 = 0x21;

/** A zip of `{ path: contents }`, in that order. */
export function buildZip(files, { stored = false } = {}) {
  const archive = new ByteWriter();
  const directory = new ByteWriter();
  const members = Object.entries(files);
  for (const [path, contents] of members) {
    const name = Buffer.from(path);
    const bytes = Buffer.from(contents);
    const packed = stored ? bytes : deflateRawSync(bytes);
    const header = new ByteWriter()
      .u16(20, UTF8_NAMES, stored ? 0 : 8, 0, FIRST_OF_JANUARY_1980)
      .u32(crc32(bytes), packed.length, bytes.length)
      .u16(name.length, 0)
      .finish();
    directory.text('PK\x01\x02').u16(20).bytes(header).zeros(10).u32(archive.length).bytes(name);
    archive.text('PK\x03\x04').bytes(header).bytes(name).bytes(packed);
  }
  const directoryOffset = archive.length;
  archive.bytes(directory.finish()).text('PK\x05\x06').u16(0, 0, members.length, members.length);
  return archive.u32(directory.length, directoryOffset).u16(0).finish();
}
