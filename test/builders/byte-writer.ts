/** Builds binary files for tests. Each method takes any number of values, and chains. */
export class ByteWriter {
  #buffer = Buffer.alloc(256);
  #order: 'LE' | 'BE';
  length = 0;

  constructor(byteOrder: 'little' | 'big' = 'little') {
    this.#order = byteOrder === 'little' ? 'LE' : 'BE';
  }

  u8 = (...values) => this.#integers(1, values);
  u16 = (...values) => this.#integers(2, values);
  u24 = (...values) => this.#integers(3, values);
  u32 = (...values) => this.#integers(4, values);
  i16 = this.u16;
  i32 = this.u32;

  u64(...values) {
    return this.#each(
      8,
      'writeBigUInt64',
      values.map((value) => BigInt.asUintN(64, BigInt(value))),
    );
  }

  f32(...values) {
    return this.#each(4, 'writeFloat', values);
  }

  f64(...values) {
    return this.#each(8, 'writeDouble', values);
  }

  bytes(bytes) {
    const offset = this.#reserve(bytes.length);
    this.#buffer.set(bytes, offset);
    return this;
  }

  zeros(count) {
    this.#reserve(count);
    return this;
  }

  /** Latin-1, padded with NULs to `width`. */
  text(text, width = text.length) {
    return this.bytes(Buffer.from(text.slice(0, width).padEnd(width, '\0'), 'latin1'));
  }

  align(multiple) {
    return this.zeros((multiple - (this.length % multiple)) % multiple);
  }

  finish() {
    return new Uint8Array(this.#buffer.subarray(0, this.length));
  }

  #integers(size, values) {
    const range = 2 ** (8 * size);
    for (const value of values) {
      const offset = this.#reserve(size);
      this.#buffer[`writeUInt${this.#order}`](((value % range) + range) % range, offset, size);
    }
    return this;
  }

  #each(size, method, values) {
    for (const value of values) {
      const offset = this.#reserve(size);
      this.#buffer[method + this.#order](value, offset);
    }
    return this;
  }

  #reserve(size) {
    if (this.length + size > this.#buffer.length) {
      this.#buffer = Buffer.concat([this.#buffer], 2 * (this.length + size));
    }
    this.length += size;
    return this.length - size;
  }
}
