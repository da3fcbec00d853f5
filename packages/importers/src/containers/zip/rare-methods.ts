import { type Place, unpackingFailed, unpacksTooFar } from '@levelport/core';
import { runSevenZip } from '../seven-zip/program.js';
import type { ZipEntry } from './directory.js';

/** Of an entry's flags, those that are settings of its method. */
const METHOD_FLAGS = 0b110;

/** A zip of this member alone, so that 7-Zip needs neither the whole archive nor the name. */
function wrapAlone(packed: Uint8Array, { flags, method, crc, size }: ZipEntry): Uint8Array {
  const fields = Buffer.alloc(26);
  fields.writeUInt16LE(20, 0);
  fields.writeUInt16LE(flags & METHOD_FLAGS, 2);
  fields.writeUInt16LE(method, 4);
  fields.writeUInt32LE(crc, 10);
  fields.writeUInt32LE(packed.length, 14);
  fields.writeUInt32LE(size, 18);
  fields.writeUInt16LE(1, 22);
  const name = Buffer.from('m');
  const header = Buffer.concat([Buffer.from('PK\x03\x04'), fields, name]);
  const entry = Buffer.concat([Buffer.from('PK\x01\x02\x14\0'), fields, Buffer.alloc(14), name]);
  const end = Buffer.from('PK\x05\x06\0\0\0\0\x01\0\x01\0'.padEnd(22, '\0'));
  end.writeUInt32LE(entry.length, 12);
  end.writeUInt32LE(header.length + packed.length, 16);
  return Buffer.concat([header, packed, entry, end]);
}

export async function unpackWith7Zip(packed: Uint8Array, entry: ZipEntry, place: Place) {
  const bytes = new Uint8Array(entry.size);
  let length = 0;
  const { complaint } = await runSevenZip(['x', '-so', '-tzip'], wrapAlone(packed, entry), {
    write(chunk) {
      if (length + chunk.length > bytes.length) throw unpacksTooFar(entry.size, place);
      bytes.set(chunk, length);
      length += chunk.length;
    },
  });
  if (length < bytes.length) throw unpackingFailed(complaint ?? 'it ends early', place);
  return bytes;
}
