import { dataViewOf, decodeLatin1, type Vec3 } from '@levelport/core';
import type { Section } from './image.js';
import type { LostName } from './records.js';

/** The editor's labels are far shorter. Without a bound, each could run through the whole pool. */
const LONGEST_NAME = 255;

/** The little-endian fields of one record, by their offset in it. */
export class Fields {
  start = 0;

  constructor(
    private readonly view: DataView,
    private readonly strings: string,
    private readonly onLostName: (fieldOffset: number, poolOffset: number) => void,
  ) {}

  u8(at: number): number {
    return this.view.getUint8(this.start + at);
  }

  u16(at: number): number {
    return this.view.getUint16(this.start + at, true);
  }

  i16(at: number): number {
    return this.view.getInt16(this.start + at, true);
  }

  i32(at: number): number {
    return this.view.getInt32(this.start + at, true);
  }

  f32(at: number): number {
    return this.view.getFloat32(this.start + at, true);
  }

  vec3(at: number): Vec3 {
    return [this.f32(at), this.f32(at + 4), this.f32(at + 8)];
  }

  /** All ones stand for none. */
  optionalU8(at: number): number | undefined {
    const value = this.u8(at);
    return value === 0xff ? undefined : value;
  }

  /** All ones stand for none. It also reads a reference, whose high half is only a tag. */
  optionalU16(at: number): number | undefined {
    const value = this.u16(at);
    return value === 0xffff ? undefined : value;
  }

  /** Stored in halfwords. */
  codeOffset(at: number): number | undefined {
    const halfwords = this.optionalU16(at);
    return halfwords === undefined ? undefined : halfwords * 2;
  }

  /** Stored as a byte offset into the string pool. */
  name(at: number): string | undefined {
    const start = this.u16(at);
    if (start >= this.strings.length && start !== 0xffff) this.onLostName(this.start + at, start);
    const text = this.strings.slice(start, start + LONGEST_NAME);
    const end = text.indexOf('\0');
    return (end < 0 ? text : text.slice(0, end)) || undefined;
  }
}

/**
 * Makes a function that reads every record of a section. Sections hold whole records only.
 * @param lostNames Gets the names that lie outside the pool.
 */
export function recordReader(stringPool: Section, lostNames: LostName[]) {
  const strings = decodeLatin1(stringPool.bytes);
  return <T>({ bytes, stride, place }: Section, read: (fields: Fields) => T): T[] => {
    const view = dataViewOf(bytes);
    const fields = new Fields(view, strings, (at, poolOffset) => {
      lostNames.push({ poolOffset, place: { ...place, offset: place.offset! + at } });
    });
    const records: T[] = [];
    for (; fields.start < bytes.length; fields.start += stride) records.push(read(fields));
    return records;
  };
}
