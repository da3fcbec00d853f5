import { dataViewOf, joinBytes } from '@levelport/core';
import type { Position } from '../coordinates.js';
import { ID_KINDS } from '../records/object.js';

function packed(write: 'setInt32' | 'setFloat32', values: number[]): Uint8Array {
  const bytes = new Uint8Array(4 * values.length);
  for (const [index, value] of values.entries()) dataViewOf(bytes)[write](4 * index, value, true);
  return bytes;
}

export const words = (...values: number[]) => packed('setInt32', values);
export const floats = (...values: number[]) => packed('setFloat32', values);

/** A field that may be absent starts with a byte that says so. */
export const present = (...parts: Uint8Array[]) => joinBytes([Uint8Array.of(1), ...parts]);

/** Copies of the records that `bytes` is made of. */
export const cutUp = (bytes: Uint8Array, size: number): Uint8Array[] =>
  Array.from({ length: Math.floor(bytes.length / size) }, (_, index) =>
    Uint8Array.from(bytes.subarray(index * size, (index + 1) * size)),
  );

/** Writes only what differs, since a float that is read and written again may lose its bits. */
export function writePosition(bytes: Uint8Array, at: number, to: Position, from?: Position): void {
  bytes.set(words(...to.tile), at);
  for (const [axis, inches] of to.offset.entries())
    if (inches !== from?.offset[axis]) bytes.set(floats(inches), at + 8 + 4 * axis);
}

export const bytesOfHex = (digits: string) =>
  (digits.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));

/** A field that names a mob, whose id spells the first three groups of its GUID backwards. */
export function referenceTo(mob: string): Uint8Array {
  const [, ...groups] = mob.split('_').map(bytesOfHex);
  const guid = groups.flatMap((bytes, at) => (at < 3 ? bytes.reverse() : bytes));
  return present(words(ID_KINDS.guid, 0), Uint8Array.from(guid));
}
