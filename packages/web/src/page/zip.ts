import { Zip, type ZipInputFile } from 'fflate';
import type { Packed } from '../messages.js';
import { element } from './dom.js';
import { Failure } from './workers.js';

const DEFLATED = 8;
/** What a zip holds without its 64-bit extension, less room for its directory. */
const MOST_MEMBERS = 0xfffe;
const MOST_BYTES = 2 ** 32 - 2 ** 26;

let lastAddress = '';

/** Grows as blobs, which a browser may keep on disk. */
export class Download {
  readonly #blobs: Blob[] = [];
  readonly #chunks: Uint8Array<ArrayBuffer>[] = [];
  readonly #zip = new Zip((error, chunk) => {
    if (error) throw error;
    this.#chunks.push(chunk as Uint8Array<ArrayBuffer>);
  });
  #bytes = 0;
  count = 0;

  /** @param hint What to do instead, if it grows too large. */
  constructor(private readonly hint: string) {}

  readonly add = (members: readonly Packed[]): void => {
    for (const { bytes, ...about } of members) {
      this.#bytes += bytes.length;
      if (++this.count > MOST_MEMBERS || this.#bytes > MOST_BYTES)
        throw this.#tooLarge('The zip would pass 4 GB or 65,000 files.');
      const member: ZipInputFile = { ...about, compression: DEFLATED };
      this.#zip.add(member);
      member.ondata!(null, bytes, true);
    }
    this.#blobs.push(new Blob(this.#chunks.splice(0)));
  };

  /** Hands it to the browser, and says what was saved. */
  async save(name: string): Promise<string> {
    this.#zip.end();
    const whole = new Blob([...this.#blobs, ...this.#chunks], { type: 'application/zip' });
    // A blob for which there was no room looks whole until it is read.
    await whole
      .slice(-1)
      .arrayBuffer()
      .catch(() => {
        throw this.#tooLarge('The zip needs more memory than the browser gives a page.');
      });
    URL.revokeObjectURL(lastAddress);
    lastAddress = URL.createObjectURL(whole);
    element('a', { href: lastAddress, download: name }).click();
    const megabytes = whole.size / 1e6;
    return `${name} (${megabytes < 1 ? `${Math.ceil(megabytes * 1000)} KB` : `${megabytes.toFixed(1)} MB`})`;
  }

  #tooLarge(message: string): Failure {
    const hint = `Choose fewer levels or formats. ${this.hint}`;
    return new Failure({ severity: 'error', code: 'out-of-memory', message, hint });
  }
}
