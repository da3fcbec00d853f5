// Puts a changed resource fork back into a wrapper.
import { ByteReader, dataViewOf, encodeLatin1, joinBytes, Reporter } from '@levelport/core';
import iconv from 'iconv-lite';
import { rewriteBinHex } from './binhex.js';
import { appleSingleForm, MACBINARY_HEADER_BYTES, padTo128 } from './signatures.js';
import { unwrapMacFile } from './wrappers.js';
import { crc16 } from './xmodem.js';

type Part = 'data' | 'resource';

/** A copy with `length` bytes from `start` on replaced. */
export const spliced = (bytes: Uint8Array, start: number, length: number, ...parts: Uint8Array[]) =>
  joinBytes([bytes.subarray(0, start), ...parts, bytes.subarray(start + length)]);

const padding = ({ length }: Uint8Array) => new Uint8Array(padTo128(length) - length);

function stampChecksum(file: Uint8Array): void {
  dataViewOf(file).setUint16(124, crc16(file.subarray(0, 124)));
}

/** The same file, in its one wrapper or several, with another resource fork. */
export async function rewrap(bytes: Uint8Array, fork: Uint8Array): Promise<Uint8Array> {
  const file = new ByteReader(bytes, {}, 'big');
  const { container, dataFork, resourceFork } = (await unwrapMacFile(file, new Reporter()))!;
  if (container === 'raw') return fork;
  const [part, old, contents]: [Part, ByteReader, Uint8Array] =
    resourceFork.length > 0
      ? ['resource', resourceFork, fork]
      : ['data', dataFork!, await rewrap(dataFork!.data, fork)];
  if (container === 'binhex4') return rewriteBinHex(file, part, contents);
  const start = old.origin.offset!;
  if (contents.length === old.length) return spliced(bytes, start, old.length, contents);
  if (container.startsWith('apple')) return resizeEntry(bytes, start, old.length, contents);

  const made = spliced(bytes, start, padTo128(old.length), contents, padding(contents));
  dataViewOf(made).setUint32(part === 'data' ? 83 : 87, contents.length);
  if (container !== 'macbinary1') stampChecksum(made);
  return made;
}

/** In AppleSingle and AppleDouble, the entries that follow move along. */
function resizeEntry(bytes: Uint8Array, start: number, length: number, contents: Uint8Array) {
  const made = spliced(bytes, start, length, contents);
  const view = dataViewOf(made);
  const isLittle = appleSingleForm(bytes)!.byteOrder === 'little';
  for (let entry = 0; entry < view.getUint16(24, isLittle); entry++) {
    const at = 30 + 12 * entry;
    const [offset, size] = [view.getUint32(at, isLittle), view.getUint32(at + 4, isLittle)];
    if (offset === start && size === length) view.setUint32(at + 4, contents.length, isLittle);
    else if (offset > start) view.setUint32(at, offset + contents.length - length, isLittle);
  }
  return made;
}

export interface MacParts {
  name: string;
  type?: string;
  creator?: string;
  data: Uint8Array;
  fork: Uint8Array;
}

/** As MacBinary II, which every emulator and unpacker takes. */
export function macBinaryOf({ name, type = '', creator = '', data, fork }: MacParts): Uint8Array {
  const header = new Uint8Array(MACBINARY_HEADER_BYTES);
  const stored = iconv.encode(name, 'macintosh').subarray(0, 63);
  header.set([stored.length, ...stored], 1);
  header.set(encodeLatin1(type), 65);
  header.set(encodeLatin1(creator), 69);
  dataViewOf(header).setUint32(83, data.length);
  dataViewOf(header).setUint32(87, fork.length);
  header.fill(129, 122, 124);
  stampChecksum(header);
  return joinBytes([header, data, padding(data), fork, padding(fork)]);
}
