// Godot's binary resources (.res), for arrays that would be slow to write and to load as text.
import { bytesOf, joinBytes } from '@levelport/core';
import type { LevelFolder } from '../level-folder.js';
import type { External } from '../text/values.js';

/** Six numbers: a corner, then the size. */
export class Aabb {
  constructor(readonly numbers: readonly number[]) {}
}

/** A number is whole, and a `Float32Array` holds points of three numbers. */
type Variant = number | string | Uint8Array | Float32Array | Aabb | Variant[] | Variants;
export type Variants = { [name: string]: Variant };

const TAGS = { string: 5, aabb: 15, map: 26, list: 30, bytes: 31, points: 35, int: 40 };
const [ENGINE_VERSION, FORMAT_VERSION] = [[4, 3], 5];
/** The place of an importer's data, flags, a uid and reserved words. */
const UNUSED_WORDS = 16;

const words = (...values: number[]) => bytesOf(Uint32Array.from(values));
const long = (value: number) => words(value % 2 ** 32, value / 2 ** 32);
const utf8 = (text: string) => new TextEncoder().encode(text);

function text(value: string): Uint8Array[] {
  const bytes = utf8(`${value}\0`);
  return [words(bytes.length), bytes];
}

function spell(value: Variant): Uint8Array[] {
  if (typeof value === 'number') return [words(TAGS.int), long(value)];
  if (typeof value === 'string') return [words(TAGS.string), ...text(value)];
  if (value instanceof Aabb) return [words(TAGS.aabb), bytesOf(Float32Array.from(value.numbers))];
  if (value instanceof Float32Array) return [words(TAGS.points, value.length / 3), bytesOf(value)];
  if (value instanceof Uint8Array) {
    return [words(TAGS.bytes, value.length), value, new Uint8Array(-value.length & 3)];
  }
  if (Array.isArray(value)) return [words(TAGS.list, value.length), ...value.flatMap(spell)];
  const entries = Object.entries(value);
  return [words(TAGS.map, entries.length), ...entries.flat().flatMap(spell)];
}

/** It can name no other file: Godot does not follow a relative path from a binary one. */
export function binaryResource(
  folder: LevelFolder,
  stem: string,
  type: string,
  fields: Variants,
): External {
  const names = Object.keys(fields);
  const body = names.flatMap((name, at) => [words(at), ...spell(fields[name]!)]);
  const head = joinBytes([
    utf8('RSRC'),
    words(0, 0, ...ENGINE_VERSION, FORMAT_VERSION),
    ...text(type),
    new Uint8Array(UNUSED_WORDS * 4),
    words(names.length),
    ...names.flatMap(text),
    words(0, 1),
    ...text('local://1'),
  ]);
  const parts = [head, long(head.length + 8), ...text(type), words(names.length), ...body];
  return folder.file(type, `${stem}.res`, joinBytes([...parts, utf8('RSRC')]));
}
