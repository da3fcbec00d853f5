// Adds a resource to a big-endian fork, or takes one out. All else keeps its bytes and its order.
import { dataViewOf, decodeLatin1, joinBytes, LevelportError } from '@levelport/core';
import { spliced } from './rewrap.js';

const REFERENCE_BYTES = 12;

/** By Apple's technote TB18. */
const MOST_RESOURCES = 2727;

/** A reference has three bytes for where its data is. */
const MOST_DATA_BYTES = 2 ** 24;

/** @param type One that the fork has. */
function layoutOf(fork: Uint8Array, type: string) {
  const view = dataViewOf(fork);
  const [data, map, dataBytes] = [view.getUint32(0), view.getUint32(4), view.getUint32(8)];
  const typeList = map + view.getUint16(map + 24);
  const types = Array.from({ length: view.getUint16(typeList) + 1 }, (_, index) => {
    const at = typeList + 2 + 8 * index;
    const first = typeList + view.getUint16(at + 6);
    const references = Array.from(
      { length: view.getUint16(at + 4) + 1 },
      (_, rank) => first + REFERENCE_BYTES * rank,
    );
    return { at, code: decodeLatin1(fork.subarray(at, at + 4)), references };
  });
  const own = types.find(({ code }) => code === type)!;
  return { view, data, map, dataBytes, typeList, types, own };
}

interface Splice {
  at: number;
  cut: number;
  bytes: Uint8Array;
}

/** Makes one splice among a type's references and one at the end of the data, and mends the offsets. */
function resize(original: Uint8Array, type: string, reference: Splice, tail: Splice): Uint8Array {
  const fork = Uint8Array.from(original);
  const { view, data, map, typeList, types, own } = layoutOf(fork, type);
  const growthOf = ({ bytes, cut }: Splice) => bytes.length - cut;
  const [mapGrowth, dataGrowth] = [growthOf(reference), growthOf(tail)];
  const add16 = (at: number, step: number) => view.setUint16(at, view.getUint16(at) + step);
  add16(own.at + 4, mapGrowth / REFERENCE_BYTES);
  for (const { at, references } of types) {
    if (references[0]! > own.references[0]!) add16(at + 6, mapGrowth);
  }
  if (map + view.getUint16(map + 26) > typeList) add16(map + 26, mapGrowth);

  const hasCopy = fork.subarray(0, 16).every((byte, at) => byte === fork[map + at]);
  const steps = map > data ? [0, dataGrowth] : [mapGrowth, 0];
  for (const [word, step] of [...steps, dataGrowth, mapGrowth].entries())
    view.setUint32(4 * word, view.getUint32(4 * word) + step);
  if (hasCopy) fork.copyWithin(map, 0, 16);
  const lastFirst = map > data ? [reference, tail] : [tail, reference];
  return lastFirst.reduce<Uint8Array>(
    (made, { at, cut, bytes }) => spliced(made, at, cut, bytes),
    fork,
  );
}

export function withResource(fork: Uint8Array, type: string, id: number, bytes: Uint8Array) {
  const { data, dataBytes, types, own } = layoutOf(fork, type);
  const count = types.flatMap(({ references }) => references).length;
  if (count >= MOST_RESOURCES || dataBytes + 4 + bytes.length > MOST_DATA_BYTES) {
    const message = `The resource fork is full: it holds at most ${MOST_RESOURCES} resources and 16 MiB.`;
    throw new LevelportError('cannot-patch', message, { structure: `${type} ${id}` });
  }
  const [reference, length] = [new Uint8Array(REFERENCE_BYTES), new Uint8Array(4)];
  const fields = new DataView(reference.buffer);
  fields.setInt16(0, id);
  fields.setUint16(2, 0xffff);
  fields.setUint32(4, dataBytes);
  new DataView(length.buffer).setUint32(0, bytes.length);
  return resize(
    fork,
    type,
    { at: own.references.at(-1)! + REFERENCE_BYTES, cut: 0, bytes: reference },
    { at: data + dataBytes, cut: 0, bytes: joinBytes([length, bytes]) },
  );
}

/** Data that other resources follow stays as dead bytes, which is what a Mac does. */
export function withoutResources(
  fork: Uint8Array,
  type: string,
  ids: readonly number[],
): Uint8Array {
  const { view, data, dataBytes, own } = layoutOf(fork, type);
  const offsetOf = (at: number) => view.getUint32(at + 4) & 0xffffff;
  const [at] = own.references
    .filter((each) => ids.includes(view.getInt16(each)))
    .sort((a, b) => offsetOf(b) - offsetOf(a));
  if (at === undefined) return fork;
  const size = 4 + view.getUint32(data + offsetOf(at));
  const cut = offsetOf(at) + size === dataBytes ? size : 0;
  const bytes = new Uint8Array();
  const reference = { at, cut: REFERENCE_BYTES, bytes };
  const smaller = resize(fork, type, reference, { at: data + dataBytes - cut, cut, bytes });
  return withoutResources(smaller, type, ids);
}
