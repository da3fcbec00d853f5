import { host } from '@levelport/core';

// People keep their exports, so a level's digest must be the same in every release. It guards
// against a mix-up, not a forgery, and a CRC costs a conversion next to nothing.

export const digestOfBytes = (bytes: Uint8Array): string =>
  host.crc32(bytes).toString(16).padStart(8, '0');

/** Of named parts, in whatever order they come. */
export class Digest {
  readonly #lines: string[] = [];

  add(name: string, bytes: Uint8Array): void {
    this.#lines.push(`${name} ${digestOfBytes(bytes)}`);
  }

  get value(): string {
    return digestOfBytes(new TextEncoder().encode(this.#lines.toSorted().join('\n')));
  }
}
