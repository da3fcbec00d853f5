import type { Room } from '../room.js';

/** A list of number pairs for each of very many keys, without an object for any of them. */
export class PairLists {
  private readonly heads: Int32Array;
  private links: Int32Array;
  private pairs: Float32Array;
  /** Entry 0 is the end of every list. */
  private count = 1;

  /** @param expected About how many pairs there will be. */
  constructor(room: Room, keyCount: number, expected: number) {
    this.heads = room.zeros(Int32Array, keyCount);
    this.links = room.take(Int32Array, expected + 1);
    this.pairs = room.take(Float32Array, 2 * (expected + 1));
  }

  add(key: number, first: number, second: number): void {
    if (this.count === this.links.length) this.grow();
    const entry = this.count++;
    this.pairs[entry * 2] = first;
    this.pairs[entry * 2 + 1] = second;
    this.links[entry] = this.heads[key]!;
    this.heads[key] = entry;
  }

  /** How many pairs have any of these bits in their second number. */
  countWith(bits: number): number {
    let count = 0;
    for (let entry = 1; entry < this.count; entry++) if (this.second(entry) & bits) count++;
    return count;
  }

  /** The key's latest entry, or 0. */
  head(key: number): number {
    return this.heads[key]!;
  }

  next(entry: number): number {
    return this.links[entry]!;
  }

  first(entry: number): number {
    return this.pairs[entry * 2]!;
  }

  second(entry: number): number {
    return this.pairs[entry * 2 + 1]!;
  }

  private grow(): void {
    const { links, pairs } = this;
    this.links = new Int32Array(links.length * 2);
    this.links.set(links);
    this.pairs = new Float32Array(pairs.length * 2);
    this.pairs.set(pairs);
  }
}
