import {
  attempt,
  type ByteOrder,
  ByteReader,
  compareText,
  decodeMacRoman,
  LevelportError,
  sumOf,
} from '@levelport/core';
import { type ForkHeader, readForkHeader } from './signatures.js';

const COMPRESSED = 0x01;
const MAP_HEADER_BYTES = 28;
const NO_NAME = 0xffff;

export interface Resource {
  type: string;
  id: number;
  name?: string;
  /** A fresh, big-endian reader. A damaged resource throws only now, so that it costs no other. */
  open(): ByteReader;
}

export interface ResourceFork {
  /** Of the header and the map. Every Mac wrote them big-endian. */
  byteOrder: ByteOrder;
  dataBytes: number;
  /** By type, then by id. */
  resources: Resource[];
}

interface Reference {
  type: string;
  id: number;
  name?: string;
  /** The attributes and the offset of the data, as they are stored. */
  locator: Uint8Array;
}

/** Where a resource's data is. Only a little-endian fork leaves any doubt about that. */
interface Layout {
  locator: 'big' | 'little' | 'little, attributes first';
  lengths: ByteOrder;
}

const MAC_LAYOUT: Layout = { locator: 'big', lengths: 'big' };
const LITTLE_LAYOUTS = (['little', 'little, attributes first', 'big'] as const).flatMap(
  (locator): Layout[] => [
    { locator, lengths: 'little' },
    { locator, lengths: 'big' },
  ],
);

export function readResourceFork(bytes: ByteReader): ResourceFork {
  if (bytes.length === 0) return { byteOrder: 'big', dataBytes: 0, resources: [] };
  const { byteOrder, dataOffset, dataLength, mapOffset, mapLength } = checkedHeader(bytes);
  const fork = new ByteReader(bytes.data, bytes.origin, byteOrder);
  const data = fork.slice(dataOffset, dataLength, 'resource data');
  const references = readMap(fork.slice(mapOffset, mapLength, 'resource map'));
  const layout = byteOrder === 'big' ? MAC_LAYOUT : bestLayout(references, data);
  const resources = references
    .map(({ type, id, name, locator }) => ({
      type,
      id,
      name,
      open: () => openResource(data, `${type} ${id}`, locator, layout),
    }))
    .sort((a, b) => compareText(a.type, b.type) || a.id - b.id);
  return { byteOrder, dataBytes: dataLength, resources };
}

/** A header of an unusual layout may be chance, so its map must bear it out. */
export function isResourceFork(bytes: ByteReader): boolean {
  const header = readForkHeader(bytes.data, bytes.length);
  return (
    header !== undefined && (header.isUsual || attempt(() => readResourceFork(bytes)) !== undefined)
  );
}

function checkedHeader(fork: ByteReader): ForkHeader {
  const header = readForkHeader(fork.data, fork.length);
  if (!header) {
    throw new LevelportError(
      'unsupported-format',
      'The fork is not a Macintosh resource fork: its header leads to no map of resources.',
      fork.place(0),
      'It may be from an Apple IIgs. If it is from a Mac, it is damaged: try another copy.',
    );
  }
  if (header.end <= fork.length) return header;
  throw new LevelportError(
    'cut-off',
    `The resource fork is cut off: expected ${header.end} bytes, but found ${fork.length}.`,
    { ...fork.place(fork.length), structure: 'resource fork' },
    'Its directory is in the part that is missing. Download or copy the file again.',
  );
}

function readMap(map: ByteReader): Reference[] {
  const [typesOffset, namesOffset] = [map.seek(24).u16(), map.u16()];
  if (typesOffset < MAP_HEADER_BYTES) map.fail('a list of types after the header', typesOffset, 24);
  // Both counts are stored less one.
  const types = map.list((map.seek(typesOffset).u16() + 1) & 0xffff, 8, () => ({
    code: map.bytes(4),
    count: map.u16() + 1,
    offset: typesOffset + map.u16(),
  }));
  const total = sumOf(types, ({ count }) => count);
  if (total * 12 > map.length) map.fail(`a map of ${total} resources`, `${map.length} bytes`, 0);

  const nameAt = (offset: number) => {
    const start = namesOffset + offset + 1;
    if (offset === NO_NAME || start > map.length) return undefined;
    return decodeMacRoman(map.data.subarray(start, start + map.data[start - 1]!));
  };
  return types.flatMap(({ code, count, offset }) => {
    const type = decodeMacRoman(code);
    return map.seek(offset).list(count, 12, () => ({
      type,
      id: map.i16(),
      name: nameAt(map.u16()),
      locator: map.bytes(8).subarray(0, 4),
    }));
  });
}

function locate(data: ByteReader, locator: Uint8Array, layout: Layout) {
  const word = new ByteReader(locator, {}, layout.locator === 'big' ? 'big' : 'little').u32();
  const [attributes, offset] =
    layout.locator === 'little, attributes first'
      ? [word & 0xff, word >>> 8]
      : [word >>> 24, word & 0xffffff];
  const area = new ByteReader(data.data, data.origin, layout.lengths);
  const length = offset + 4 <= area.length ? area.seek(offset).u32() : 0;
  return { attributes, start: offset + 4, length };
}

/** The layout under which the most resources have some bytes and end within the data. */
function bestLayout(references: Reference[], data: ByteReader): Layout {
  const scores = LITTLE_LAYOUTS.map(
    (layout) =>
      references
        .map(({ locator }) => locate(data, locator, layout))
        .filter(({ start, length }) => length > 0 && start + length <= data.length).length,
  );
  return LITTLE_LAYOUTS[scores.indexOf(Math.max(...scores))]!;
}

function openResource(data: ByteReader, structure: string, locator: Uint8Array, layout: Layout) {
  const { attributes, start, length } = locate(data, locator, layout);
  const { data: bytes, origin } = data.slice(start, length, structure);
  const resource = new ByteReader(bytes, origin, 'big');
  if (attributes & COMPRESSED && length >= 4 && resource.u32() === 0xa89f6572) {
    const hint = 'Save it unpacked with ResEdit or resource_dasm.';
    throw new LevelportError('unsupported-format', 'The resource is compressed.', origin, hint);
  }
  return resource.seek(0);
}
