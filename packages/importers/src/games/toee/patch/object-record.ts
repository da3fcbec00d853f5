import { ByteReader, dataViewOf, joinBytes } from '@levelport/core';
import {
  type GameObject,
  ID_KINDS,
  layoutOf,
  OBJECT_MAGIC,
  readObject,
} from '../records/object.js';
import { cutUp, floats, present, words } from './bytes.js';

const AT = { prototype: 12, idKind: 28, guid: 36, fieldCount: 56, bitmap: 58 };
/** The byte that says it is there, the size of an element, the count, and garbage. */
const ARRAY_HEAD_BYTES = 13;
/** Of an array's index bitmap, as the game's tools write it. */
const LEAST_INDEX_WORDS = 2;

function bitmapOf(bits: Iterable<number>, wordCount: number): Uint8Array {
  const bitmap = new Uint8Array(4 * wordCount);
  for (const bit of bits) bitmap[bit >> 3]! |= 1 << (bit & 7);
  return bitmap;
}

/** The bytes of one object, cut into its fields so that each can be replaced by itself. */
export class ObjectRecord {
  /** As it was read. */
  readonly before: GameObject;
  readonly #head: Uint8Array;
  readonly #stored = new Map<string, Uint8Array>();
  readonly #layout: ReturnType<typeof layoutOf>;
  readonly #countBefore: number;

  constructor(bytes: Uint8Array) {
    this.before = readObject(new ByteReader(bytes, {}), this.#stored);
    this.#head = Uint8Array.from(bytes.subarray(0, AT.bitmap));
    this.#layout = layoutOf(this.before.type);
    this.#countBefore = this.#stored.size;
  }

  /** An object that has everything from its prototype. */
  static blank(type: string, prototype: number): ObjectRecord {
    const { code, bitmapWords } = layoutOf(type);
    const head = words(OBJECT_MAGIC, ID_KINDS.prototype, 0, prototype, ...Array(9).fill(0), code);
    return new ObjectRecord(joinBytes([head, new Uint8Array(2 + 4 * bitmapWords)]));
  }

  get bytes(): Uint8Array {
    const { fields, bitmapWords } = this.#layout;
    const stored = [...fields].filter(([name]) => this.#stored.has(name));
    const head = this.#head.slice();
    const count =
      dataViewOf(head).getUint16(AT.fieldCount, true) + stored.length - this.#countBefore;
    dataViewOf(head).setUint16(AT.fieldCount, count, true);
    const bits = stored.map(([, { bit }]) => bit);
    const bitmap = bitmapOf(bits, bitmapWords);
    return joinBytes([head, bitmap, ...stored.map(([name]) => this.#stored.get(name)!)]);
  }

  get now(): GameObject {
    return readObject(new ByteReader(this.bytes, {}));
  }

  get guid(): Uint8Array {
    return this.#head.subarray(AT.guid, AT.guid + 16);
  }

  set guid(guid: Uint8Array) {
    dataViewOf(this.#head).setUint16(AT.idKind, ID_KINDS.guid, true);
    this.#head.set(guid, AT.guid);
  }

  set prototype(prototype: number) {
    this.#head.set(words(prototype), AT.prototype);
  }

  /** Such as `i32` or `ref[]`. Nothing if objects of this type have no such field. */
  typeOf(field: string): string | undefined {
    return this.#layout.fields.get(field)?.type;
  }

  get(field: string): Uint8Array | undefined {
    return this.#stored.get(field);
  }

  /** Without bytes, the field is left to the prototype. */
  set(field: string, bytes?: Uint8Array): void {
    if (bytes) this.#stored.set(field, bytes);
    else this.#stored.delete(field);
  }

  setNumber(field: string, value: number): void {
    this.set(field, this.typeOf(field) === 'f32' ? floats(value) : words(value));
  }

  /** Copies of an array's elements, in the order in which they are stored. */
  elements(field: string): Uint8Array[] {
    const bytes = this.get(field);
    if (!bytes?.[0]) return [];
    const [size, count] = [1, 5].map((at) => dataViewOf(bytes).getUint32(at, true)) as [
      number,
      number,
    ];
    return cutUp(bytes.subarray(ARRAY_HEAD_BYTES, ARRAY_HEAD_BYTES + size * count), size);
  }

  /** Keeps the array's garbage, and its indices unless there are more or fewer than before. */
  setElements(field: string, size: number, elements: Uint8Array[]): void {
    const old = this.get(field)?.[0] ? this.get(field) : undefined;
    const [count, countBefore] = [elements.length, this.elements(field).length];
    const garbage = old?.subarray(9, ARRAY_HEAD_BYTES) ?? words(0);
    let indices = old?.subarray(ARRAY_HEAD_BYTES + size * countBefore);
    if (!indices || count !== countBefore) {
      const least = indices ? indices.length / 4 - 1 : LEAST_INDEX_WORDS;
      const wordCount = Math.max(least, Math.ceil(count / 32));
      indices = joinBytes([words(wordCount), bitmapOf(elements.keys(), wordCount)]);
    }
    this.set(field, present(words(size, count), garbage, ...elements, indices));
  }
}
