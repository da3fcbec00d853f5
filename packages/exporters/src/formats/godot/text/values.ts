// The values of Godot's text files. Whatever is not one of the classes here is written as data, so
// nothing that a level holds can become syntax.
import { type Color, parseColor, tidyFloat } from '@levelport/core';

export type Value =
  | null
  | boolean
  | number
  | string
  | Literal
  | Resource
  | External
  | NodeLink
  | readonly Value[]
  | Fields;

/** What is `undefined` is left out. */
export type Fields = { readonly [name: string]: Value | undefined };

/** Godot's own syntax. Never make one of text from a level. */
export class Literal {
  constructor(readonly text: string) {}
}

/** A resource within the file that uses it. Equal ones are written once. */
export class Resource {
  constructor(
    readonly type: string,
    readonly fields: Fields = {},
  ) {}
}

/** Another file, by its path from the level's folder, or by a `res://` path. */
export class External {
  constructor(
    readonly type: string,
    readonly path: string,
  ) {}
}

/** The path to the node of the same scene that has this `key`. */
export class NodeLink {
  constructor(readonly key: string) {}
}

const ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r' };

/** Godot's strings hold neither a zero nor half a surrogate pair. */
export function quoted(text: string): string {
  const spell = (mark: string) =>
    ESCAPES[mark] ?? `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `"${text.replace(/[\0\p{Cs}]/gu, '\ufffd').replace(/["\\\p{Cc}]/gu, spell)}"`;
}

/** Godot takes plain digits for a 64-bit integer, and refuses too many. */
export function numeral(value: number): string {
  if (!Number.isFinite(value)) return '0';
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
}

/** With a point in each whole number, which Godot would otherwise hold to be an integer. */
export function floats(fields: Fields): Fields {
  const pointed = (value: Fields[string]) =>
    Number.isSafeInteger(value) ? new Literal(`${value}.0`) : value;
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, pointed(value)]));
}

type Numeric =
  | `Vector${2 | 3}${'' | 'i'}`
  | `Rect2${'' | 'i'}`
  | `Transform${2 | 3}D`
  | `Packed${'Vector2' | 'Vector3' | 'Float32' | 'Int32'}Array`
  | 'Vector4'
  | 'Quaternion'
  | 'AABB'
  | 'Color';

/** A vector, matrix or packed array, such as `Vector2(1, 2)`. */
export function numbers(type: Numeric, values: Iterable<number>): Literal {
  const tidy = (value: number) => numeral(Number.isInteger(value) ? value : tidyFloat(value));
  return new Literal(`${type}(${Array.from(values, tidy).join(', ')})`);
}

export const vector = (values: readonly number[]) =>
  numbers(values.length === 2 ? 'Vector2' : 'Vector3', values);

export function color(value: Color, opacity = 1): Literal {
  const [red, green, blue, alpha] = parseColor(value);
  return numbers('Color', [red / 255, green / 255, blue / 255, (alpha / 255) * opacity]);
}

export function packedBytes(bytes: Uint8Array): Literal {
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + 8192));
  }
  return new Literal(`PackedByteArray("${btoa(binary)}")`);
}

export const stringName = (text: string) => new Literal(`&${quoted(text)}`);

export const wholeVector = (pair: readonly number[]) => numbers('Vector2i', pair);
