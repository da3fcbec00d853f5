/** A list of number pairs for each of very many keys, without an object for any of them. */
export class PairLists {
  private readonly heads: Int32Array;
  private links = new Int32Array(1 << 16);
  private pairs = new Float32Array(2 << 16);
  /** Entry 0 is the end of every list. */
  private count = 1;

  constructor(keyCount: number) {
    this.heads = new Int32Array(keyCount);
  }

  add(key: number, first: number, second: number): void {
    if (this.count === this.links.length) this.grow();
    const entry = this.count++;
    this.pairs[entry * 2] = first;
    this.pairs[entry * 2 + 1] = second;
    this.links[entry] = this.heads[key]!;
    this.heads[key] = entry;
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
