interface ArrayKind<Items> {
  new (buffer: ArrayBuffer, start: number, length: number): Items;
  new (length: number): Items;
  BYTES_PER_ELEMENT: number;
}

/**
 * Hands out the large arrays of a survey or a drawing from one buffer, which goes from each to the
 * next. Every 64 MB of new ones would cost a full collection of garbage.
 */
export class Room {
  private used = 0;

  constructor(private readonly buffer = new ArrayBuffer(0)) {}

  /** An array that holds whatever was there before. */
  take<Items>(Kind: ArrayKind<Items>, length: number): Items {
    const start = this.used;
    const end = start + Math.ceil((length * Kind.BYTES_PER_ELEMENT) / 8) * 8;
    if (end > this.buffer.byteLength) return new Kind(length);
    this.used = end;
    return new Kind(this.buffer, start, length);
  }

  zeros<Items extends Int32Array | Uint8Array>(Kind: ArrayKind<Items>, length: number): Items {
    return this.take(Kind, length).fill(0) as Items;
  }
}
