import { type Contents, inflate, LevelportError, type Place, type TreeFile } from '@levelport/core';
import type { ZipEntry } from './directory.js';

const STORED = 0;
const DEFLATED = 8;
const LOCAL_HEADER_BYTES = 30;

export class ZipMember implements Contents {
  constructor(
    private readonly archive: TreeFile,
    private readonly entry: ZipEntry,
  ) {}

  get size(): number {
    return this.entry.size;
  }

  get #place(): Place {
    return { file: `${this.archive.location}/${this.entry.path}` };
  }

  async read(): Promise<Uint8Array> {
    const { method, packedSize, size } = this.entry;
    const data = await this.archive.rangeReader(await this.#dataOffset(), packedSize, 'member');
    const packed = data.bytes(packedSize);
    if (method === STORED) return packed;
    if (method === DEFLATED) return inflate(packed, 'deflate', size, this.#place);
    throw new LevelportError(
      'unsupported-format',
      `Zip method ${method} is not read.`,
      this.#place,
    );
  }

  async #dataOffset(): Promise<number> {
    const { headerOffset } = this.entry;
    const header = await this.archive.rangeReader(headerOffset, LOCAL_HEADER_BYTES, 'local header');
    if (header.tag() !== 'PK\x03\x04') header.fail("a member's header", 'other bytes', 0);
    return headerOffset + LOCAL_HEADER_BYTES + header.seek(26).u16() + header.u16();
  }
}
