/** Packs numbers into bytes, the lowest bit first. */
export class BitWriter {
  #bytes: number[] = [];
  #bit = 0;

  write(value, width) {
    for (let index = 0; index < width; index++, this.#bit++) {
      this.#bytes[this.#bit >> 3] |= ((value >> index) & 1) << (this.#bit & 7);
    }
    return this;
  }

  finish() {
    return Uint8Array.from(this.#bytes);
  }
}

/** Plain LZW: the codes for some bytes, with a table that runs from `firstCode` up to `endCode`. */
export function* lzwCodes(bytes, firstCode, endCode) {
  const table = new Map();
  let prefix = bytes[0];
  for (const byte of bytes.subarray(1)) {
    const known = table.get(prefix * 256 + byte);
    if (known === undefined) {
      yield prefix;
      if (firstCode + table.size < endCode) table.set(prefix * 256 + byte, firstCode + table.size);
    }
    prefix = known ?? byte;
  }
  yield prefix;
}
