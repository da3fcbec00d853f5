import type { ByteReader } from '../../bytes/reader.js';
import { appendTo } from '../../collections.js';

const [VARINT, FIXED_64, LENGTH_DELIMITED, FIXED_32] = [0, 1, 2, 5];

/** The low 32 bits, signed: the port keeps negative numbers in unsigned fields too. */
function readVarint(reader: ByteReader): number {
  let value = 0;
  for (let shift = 0; shift < 70; shift += 7) {
    const byte = reader.u8();
    if (shift < 32) value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
  return reader.fail('a number of at most 10 bytes', 'a longer one');
}

/** The fields of one protocol buffer message, by number. Inner messages are read on demand. */
export class Message {
  readonly #integers = new Map<number, number>();
  readonly #parts = new Map<number, ByteReader[]>();

  constructor(readonly reader: ByteReader) {
    while (reader.remaining > 0) {
      const start = reader.offset;
      const key = readVarint(reader);
      const [field, wireType] = [key >>> 3, key & 7];
      if (field === 0) reader.fail('the number of a field', 0, start);
      if (wireType === VARINT) this.#integers.set(field, readVarint(reader));
      else if (wireType === LENGTH_DELIMITED)
        appendTo(this.#parts, field, reader.take(readVarint(reader)));
      else if (wireType === FIXED_64) reader.skip(8);
      else if (wireType === FIXED_32) reader.skip(4);
      else reader.fail('a protocol buffer field', `the wire type ${wireType}`, start);
    }
  }

  integer(field: number): number {
    return this.#integers.get(field) ?? 0;
  }

  /** An absent field has the first of the names. */
  choice<Name>(field: number, names: readonly (Name | undefined)[]): Name {
    const value = this.#integers.get(field);
    const name = value === undefined ? names.find(Boolean) : names[value];
    return name ?? this.reader.fail(`one of ${names.filter(Boolean).join(', ')}`, `${value}`, 0);
  }

  text(field: number): string {
    return new TextDecoder().decode(this.parts(field).at(-1)?.data);
  }

  /** An absent message is an empty one. */
  message(field: number, structure?: string): Message {
    const part = this.parts(field).at(-1) ?? this.reader.slice(0, 0);
    return new Message(part.slice(0, part.length, structure));
  }

  parts(field: number): ByteReader[] {
    return this.#parts.get(field) ?? [];
  }
}

/** Writes one message. Each method adds a field, and chains. */
export class MessageWriter {
  readonly #bytes: number[] = [];

  uint32(field: number, value: number): this {
    return this.#varint((field << 3) | VARINT).#varint(value);
  }

  /** A negative number is widened to 64 bits. */
  int32(field: number, value: number): this {
    this.uint32(field, value);
    if (value < 0) this.#bytes.push(this.#bytes.pop()! | 0xf0, 0xff, 0xff, 0xff, 0xff, 0x01);
    return this;
  }

  choice<Name>(field: number, names: readonly (Name | undefined)[], name: Name): this {
    return this.uint32(field, names.indexOf(name));
  }

  text(field: number, text: string): this {
    return this.#part(field, new TextEncoder().encode(text));
  }

  message(field: number, message: MessageWriter): this {
    return this.#part(field, message.#bytes);
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.#bytes);
  }

  #part(field: number, bytes: Uint8Array | number[]): this {
    this.#varint((field << 3) | LENGTH_DELIMITED).#varint(bytes.length);
    for (const byte of bytes) this.#bytes.push(byte);
    return this;
  }

  #varint(value: number): this {
    let rest = value >>> 0;
    for (; rest > 0x7f; rest >>>= 7) this.#bytes.push((rest & 0x7f) | 0x80);
    this.#bytes.push(rest);
    return this;
  }
}
