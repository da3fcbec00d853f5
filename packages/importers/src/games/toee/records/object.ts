import {
  type ByteReader,
  decodeWindows1252,
  formatGuid,
  hex,
  type Json,
  type Place,
  type Properties,
} from '@levelport/core';
import type { Position } from '../coordinates.js';
import TABLE from './object-fields.json' with { type: 'json' };
import { readFloat, readScript } from './values.js';

export const OBJECT_MAGIC = 0x77;
export const ID_BYTES = 24;
export const ID_KINDS = { none: 0, prototype: 1, guid: 2, static: 3 };

/** A door, a piece of scenery, a creature or an item. Sectors and `.mob` files hold the same record. */
export interface GameObject {
  type: string;
  prototype: number;
  /** `G_` and a GUID, as in the name of a `.mob` file. An object in a sector has none. */
  id: string | null;
  /**
   * The stored fields; the rest are the prototype's. A 64-bit number is a decimal string, and an
   * array with gaps is an object keyed by index.
   */
  fields: Properties;
  place: Place;
}

type ReadValue = (reader: ByteReader) => Json;
type FieldRow = [bit: number, name: string, type: string];

export const OBJECT_TYPES = TABLE.types.map(({ name }) => name);

const GROUPS = TABLE.groups as unknown as Record<string, FieldRow[]>;
const FIELDS_BY_BIT = new Map(
  Object.entries(GROUPS).flatMap(([group, rows]) =>
    rows.map(([bit, name, type]) => [bit, { group, name, type }] as const),
  ),
);

/** How objects of a type are stored: their code, the size of their bitmap, and their fields by name. */
export function layoutOf(typeName: string) {
  const code = OBJECT_TYPES.indexOf(typeName);
  const { groups, bitmapWords } = TABLE.types[code]!;
  const rows = groups.flatMap((group) => GROUPS[group]!);
  return {
    code,
    bitmapWords,
    fields: new Map(rows.map(([bit, name, type]) => [name, { bit, type }])),
  };
}

const readI32: ReadValue = (reader) => reader.i32();
const readI64: ReadValue = (reader) => String(reader.i64());

function optional(read: ReadValue): ReadValue {
  return (reader) => (reader.u8() === 0 ? null : read(reader));
}

const FIELD_READERS: Record<string, ReadValue> = {
  i32: readI32,
  f32: readFloat,
  i64: optional(readI64),
  ref: optional(readId),
  string: optional((reader) => reader.text(reader.u32() + 1, decodeWindows1252)),
  'i32[]': sparseArray(4, readI32),
  'i64[]': sparseArray(8, readI64),
  'script[]': sparseArray(12, readScript),
  'ref[]': sparseArray(ID_BYTES, readId),
  'spell[]': sparseArray(32, (reader) => reader.list(8, 4, () => reader.i32())),
};

/** @param stored Takes the bytes of each field. */
export function readObject(reader: ByteReader, stored?: Map<string, Uint8Array>): GameObject {
  const start = reader.offset;
  const magic = reader.u32();
  if (magic !== OBJECT_MAGIC) reader.fail(`an object (${hex(OBJECT_MAGIC)})`, hex(magic), start);
  const kind = reader.u16();
  if (kind !== ID_KINDS.prototype) reader.fail('a prototype id (kind 1)', kind, start + 4);
  const prototype = reader.skip(6).u32();
  const id = readId(reader.skip(12));
  const code = reader.u32();
  const type =
    TABLE.types[code] ?? reader.fail(`a type below ${TABLE.types.length}`, code, reader.offset - 4);

  // The count of fields, which comes first, only repeats the bitmap.
  const bitmapOffset = reader.skip(2).offset;
  const fields: Properties = {};
  for (const bit of readSetBits(reader, type.bitmapWords)) {
    const field = FIELDS_BY_BIT.get(bit);
    if (!field || !type.groups.includes(field.group)) {
      reader.fail(`a field of the type ${type.name}`, `field ${bit}`, bitmapOffset + (bit >> 3));
    }
    const from = reader.offset;
    fields[field.name] = FIELD_READERS[field.type]!(reader);
    stored?.set(field.name, reader.data.subarray(from, reader.offset));
  }
  return { type: type.name, prototype, id, fields, place: reader.place(start) };
}

/** The stored position. An item in an inventory has one too, which means nothing. */
export function positionOf({ fields }: Pick<GameObject, 'fields'>): Position | undefined {
  if (typeof fields.location !== 'string') return undefined;
  const location = BigInt(fields.location);
  return {
    tile: [Number(BigInt.asIntN(32, location)), Number(location >> 32n)],
    offset: [Number(fields.offset_x ?? 0), Number(fields.offset_y ?? 0)],
  };
}

/** The jump point that an exit leads to, or 0 for any other object. */
export const jumpPointOf = ({ fields }: GameObject) => Number(fields.scenery_teleport_to ?? 0);

export const mobId = (guid: Uint8Array) =>
  `G_${formatGuid(guid).toUpperCase().replaceAll('-', '_')}`;

/** The flags `destroyed` and `off`. Together they stand for no mob, as a file cannot remove another. */
export const REMOVED = 0x3;

export const isRemoved = ({ fields }: GameObject) => (Number(fields.flags) & REMOVED) === REMOVED;

/** Whatever an id does not use of its 24 bytes is garbage. */
function readId(reader: ByteReader): string | null {
  const end = reader.offset + ID_BYTES;
  const kind = reader.u16();
  reader.skip(6);
  let id: string | null = null;
  if (kind === ID_KINDS.prototype) id = `A_${reader.u32()}`;
  if (kind === ID_KINDS.static) id = `P_${reader.list(4, 4, () => reader.i32()).join('_')}`;
  if (kind === ID_KINDS.guid) id = mobId(reader.bytes(16));
  reader.seek(end);
  return id;
}

/** @param most The bits after so many are passed over, since each byte can hold eight. */
function readSetBits(reader: ByteReader, wordCount: number, most = Infinity): number[] {
  const words = reader.take(wordCount * 4);
  const bits: number[] = [];
  for (let index = 0; index < wordCount && bits.length < most; index++) {
    for (let word = words.i32(); word !== 0; word &= word - 1) {
      bits.push(index * 32 + 31 - Math.clz32(word & -word));
    }
  }
  return bits;
}

/** The elements, then a bitmap of the indices that they stand at. */
function sparseArray(elementBytes: number, readElement: ReadValue): ReadValue {
  return optional((reader) => {
    const start = reader.offset;
    const [size, count] = [reader.u32(), reader.u32()];
    if (size !== elementBytes) reader.fail(`elements of ${elementBytes} bytes`, size, start);
    const elements = reader.skip(4).list(count, size, () => readElement(reader));
    const indices = readSetBits(reader, reader.u32(), count);
    if (indices.length < count) reader.fail(`${count} array indices`, indices.length, start);
    if (count === 0 || indices[count - 1] === count - 1) return elements;
    return Object.fromEntries(elements.map((element, at) => [indices[at], element]));
  });
}
