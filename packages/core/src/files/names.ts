import { createHash } from 'node:crypto';

const LONGEST_SEGMENT = 80;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** In lower case and with its dot, or empty. */
export function extensionOf(path: string): string {
  return /(?<=[^/\\])\.[^./\\]+$/.exec(path)?.[0].toLowerCase() ?? '';
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - extensionOf(path).length);
}

/** @internal The quick test for a path that is one name, and needs no splitting. */
export const isPlainName = (path: string) => /^[^/\\.][^/\\]*$/.test(path);

/** The parts of a path with slashes of either direction. */
export function splitPath(path: string): string[] {
  return path.split(/[/\\]/).filter((segment) => segment !== '' && segment !== '.');
}

/** Turns any text into one file name that is valid on every system and leads nowhere else. */
export function safeName(text: string): string {
  let name = text
    .replace(/[\p{Cc}\p{Cs}<>:"/\\|?*]/gu, '_')
    .replace(/(?<![. ])[. ]+$/, '')
    .replace(/^ +/, '')
    .replace(RESERVED_ON_WINDOWS, '$1_$2');
  if (Buffer.byteLength(name) > LONGEST_SEGMENT) {
    const digest = createHash('sha1').update(name).digest('hex').slice(0, 8);
    const extension = extensionOf(name).slice(0, 8);
    const characters = [...name].slice(0, LONGEST_SEGMENT);
    const shortened = () => `${characters.join('')}-${digest}${extension}`;
    while (Buffer.byteLength(shortened()) > LONGEST_SEGMENT) characters.pop();
    name = shortened();
  }
  return name || '_';
}

/** A relative path with forward slashes, of safe names only. */
export function safePath(path: string): string {
  return splitPath(path).map(safeName).join('/') || '_';
}

/** Hands out names that differ by more than letter case, as Windows and macOS need. */
export class UniqueNames {
  readonly #nextNumber = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    for (const name of taken) this.#nextNumber.set(name.toLowerCase(), 2);
  }

  /** `stem + extension`, or failing that `stem-2 + extension` and so on. */
  take(stem: string, extension = ''): string {
    const wanted = (stem + extension).toLowerCase();
    let name = stem + extension;
    let number = this.#nextNumber.get(wanted) ?? 2;
    while (this.#nextNumber.has(name.toLowerCase())) name = `${stem}-${number++}${extension}`;
    this.#nextNumber.set(name.toLowerCase(), 2).set(wanted, number);
    return name;
  }
}
