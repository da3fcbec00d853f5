import { LevelportError, type Place } from '../diagnostics.js';
import type { Vec3 } from '../level/types.js';
import { cutAtNul } from './search.js';
import { decodeLatin1 } from './text.js';

export const CUT_OFF_HINT = 'The file is cut off or damaged. Download or copy it again.';

export type ByteOrder = 'little' | 'big';

/**
 * A cursor over bytes that never reads outside them, and whose errors say where they arose.
 *
 * @example
 * const file = new ByteReader(bytes, { file: 'dm1.bsp' });
 * const planes = file.slice(offset, length, 'lump 2 (planes)');
 * const normals = planes.list(length / 16, 16, () => [planes.vec3(), planes.f32()]);
 */
export class ByteReader {
  /** From the start of these bytes. */
  offset = 0;
  readonly #view: DataView;
  readonly #little: boolean;

  /** @param origin Its `offset` says where `data` starts in the file. */
  constructor(
    readonly data: Uint8Array,
    readonly origin: Place,
    readonly byteOrder: ByteOrder = 'little',
  ) {
    this.#view = dataViewOf(data);
    this.#little = byteOrder === 'little';
  }

  get length(): number {
    return this.data.length;
  }

  get remaining(): number {
    return this.data.length - this.offset;
  }

  /** The place of an offset in these bytes; by default, of the cursor. */
  place(offset = this.offset): Place {
    return { ...this.origin, offset: (this.origin.offset ?? 0) + offset };
  }

  /** Refuses a value that the format does not allow. */
  fail(expected: string, found: string | number, offset = this.offset): never {
    throw new LevelportError(
      'damaged',
      `Expected ${expected}, but found ${found}.`,
      this.place(offset),
      'The file is damaged, or of a version that levelport does not know. Try another copy.',
    );
  }

  seek(offset: number): this {
    this.#require(offset, 0);
    this.offset = offset;
    return this;
  }

  skip(length: number): this {
    this.#advance(length);
    return this;
  }

  /** A reader confined to one structure. The cursor stays. */
  slice(offset: number, length: number, structure = this.origin.structure): ByteReader {
    this.#require(offset, length, structure);
    const origin = { ...this.place(offset), ...(structure && { structure }) };
    return new ByteReader(this.data.subarray(offset, offset + length), origin, this.byteOrder);
  }

  /** A reader confined to the next `length` bytes. The cursor moves past them. */
  take(length: number, structure?: string): ByteReader {
    const part = this.slice(this.offset, length, structure);
    this.offset += length;
    return part;
  }

  /** Reads `count` records, once it is clear that so many of at least `leastSize` bytes fit. */
  list<T>(count: number, leastSize: number, read: (index: number) => T): T[] {
    if (!Number.isInteger(count) || count < 0) this.fail('a count', count);
    this.#require(this.offset, count * leastSize);
    const records: T[] = [];
    for (let index = 0; index < count; index++) records.push(read(index));
    return records;
  }

  u8(): number {
    return this.#view.getUint8(this.#advance(1));
  }

  i8(): number {
    return this.#view.getInt8(this.#advance(1));
  }

  u16(): number {
    return this.#view.getUint16(this.#advance(2), this.#little);
  }

  i16(): number {
    return this.#view.getInt16(this.#advance(2), this.#little);
  }

  u24(): number {
    return this.#little ? this.u16() + this.u8() * 0x10000 : this.u8() * 0x10000 + this.u16();
  }

  u32(): number {
    return this.#view.getUint32(this.#advance(4), this.#little);
  }

  i32(): number {
    return this.#view.getInt32(this.#advance(4), this.#little);
  }

  u64(): bigint {
    return this.#view.getBigUint64(this.#advance(8), this.#little);
  }

  i64(): bigint {
    return this.#view.getBigInt64(this.#advance(8), this.#little);
  }

  f32(): number {
    return this.#view.getFloat32(this.#advance(4), this.#little);
  }

  /** Three `f32`. */
  vec3(): Vec3 {
    return [this.f32(), this.f32(), this.f32()];
  }

  /** A view, not a copy. */
  bytes(length: number): Uint8Array {
    const start = this.#advance(length);
    return this.data.subarray(start, start + length);
  }

  /** Little-endian. A view where the bytes are aligned, else a copy. */
  f32Array(count: number): Float32Array {
    const { buffer, byteOffset } = this.#words(count);
    return new Float32Array(buffer, byteOffset, count);
  }

  /** Little-endian. A view where the bytes are aligned, else a copy. */
  u32Array(count: number): Uint32Array {
    const { buffer, byteOffset } = this.#words(count);
    return new Uint32Array(buffer, byteOffset, count);
  }

  /** Four characters, such as a magic number or a resource type. */
  tag(): string {
    return decodeLatin1(this.bytes(4));
  }

  /** A field of `length` bytes whose text ends at the first NUL. */
  text(length: number, decode = decodeLatin1): string {
    return decode(cutAtNul(this.bytes(length)));
  }

  /** Text up to a NUL, which is consumed. */
  cString(decode = decodeLatin1): string {
    const end = this.data.indexOf(0, this.offset);
    if (end < 0) this.fail('text that ends with a NUL', 'the end of the data');
    return this.text(end + 1 - this.offset, decode);
  }

  #words(count: number): Uint8Array {
    const bytes = this.bytes(count * 4);
    return bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  }

  #advance(length: number): number {
    const start = this.offset;
    if (!(length >= 0 && start + length <= this.data.length)) this.#require(start, length);
    this.offset = start + length;
    return start;
  }

  #require(offset: number, length: number, structure = this.origin.structure): void {
    if (offset >= 0 && length >= 0 && offset + length <= this.data.length) return;
    if (!(offset >= 0)) this.fail('an offset of 0 or more', offset);
    if (!(length >= 0)) this.fail('a length of 0 or more', length);
    const left = this.data.length - offset;
    throw new LevelportError(
      'cut-off',
      left >= 0
        ? `Expected ${length} bytes here, but only ${left} are left.`
        : `Expected data here, but it ends ${-left} bytes earlier.`,
      { ...this.place(offset), ...(structure && { structure }) },
      CUT_OFF_HINT,
    );
  }
}

export const dataViewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
