import { type ByteReader, decodeMacRoman } from '@levelport/core';
import type { MacFile } from './mac-file.js';
import { MACBINARY_HEADER_BYTES, padTo128 } from './signatures.js';

export function readMacBinary(file: ByteReader, version: 1 | 2 | 3): MacFile {
  const name = decodeMacRoman(file.bytes(file.seek(1).u8()));
  const [type, creator] = [file.seek(65).tag(), file.tag()];
  const [dataBytes, forkBytes] = [file.seek(83).u32(), file.u32()];
  const secondHeaderBytes = version === 1 ? 0 : file.seek(120).u16();
  const dataStart = MACBINARY_HEADER_BYTES + padTo128(secondHeaderBytes);
  // The padding after the last fork may be missing.
  const forkStart = forkBytes > 0 ? dataStart + padTo128(dataBytes) : 0;
  return {
    container: `macbinary${version}`,
    name,
    type,
    creator,
    dataFork: file.slice(dataStart, dataBytes, 'data fork'),
    resourceFork: file.slice(forkStart, forkBytes, 'resource fork'),
  };
}
