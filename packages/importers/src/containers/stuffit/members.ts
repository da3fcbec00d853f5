import {
  ByteReader,
  type Contents,
  LevelportError,
  type Member,
  type Place,
  type Reporter,
  storedContents,
  type TreeFile,
  unpackingFailed,
} from '@levelport/core';
import { checksumFailed, encrypted } from '../faults.js';
import { expandRuns } from '../mac/binhex.js';
import { packedContents } from '../mac/members.js';
import { unpackArsenic } from './arsenic.js';
import { type CatalogueFile, classic, type PackedFork, version5 } from './catalogue.js';
import { crc16 } from './crc.js';
import { unpackLzHuffman } from './lz-huffman.js';
import { unpackLzw } from './lzw.js';

const [STORED, ARSENIC] = [0, 15];

function unpackRuns(packed: ByteReader, size: number): Uint8Array {
  const output = new Uint8Array(size);
  return output.subarray(0, expandRuns(packed.data, output));
}

const METHODS: Record<number, (packed: ByteReader, size: number) => Uint8Array> = {
  [STORED]: (packed, size) => packed.data.subarray(0, size),
  1: unpackRuns,
  2: unpackLzw,
  13: unpackLzHuffman,
  [ARSENIC]: unpackArsenic,
};

const OTHER_METHODS: Record<number, string> = {
  3: 'Huffman',
  5: 'LZAH',
  6: 'fixed Huffman',
  8: 'Miller-Wegman',
  14: 'Installer',
};

export function notRead(what: string, place: Place): LevelportError {
  return new LevelportError(
    'unsupported-format',
    `${what}, which levelport cannot unpack.`,
    place,
    'Unpack it with `unar` (The Unarchiver) or StuffIt Expander, which keep resource forks. ' +
      'Then give levelport the folder.',
  );
}

function contentsOfFork(
  archive: TreeFile,
  fork: PackedFork,
  path: string,
  structure?: string,
): Contents {
  const place = { file: `${archive.location}/${path}`, ...(structure && { structure }) };
  const { offset, size, packedSize, method, crc, isEncrypted } = fork;
  const stored = storedContents(archive, offset, packedSize, `member ${path}`);
  const contents = packedContents(archive, fork, place, async () => {
    if (isEncrypted) throw encrypted('This member', place);
    const unpack = METHODS[method];
    if (!unpack) {
      const name = OTHER_METHODS[method] ?? 'unknown';
      throw notRead(`This member is packed with StuffIt's method ${method} (${name})`, place);
    }
    const bytes = unpack(new ByteReader(await stored.read(), place), size);
    if (bytes.length < size) throw unpackingFailed('it ends too soon', place);
    // Arsenic carries a checksum of its own instead.
    const found = method === ARSENIC ? crc : crc16(bytes);
    if (found !== crc) throw checksumFailed(crc, found, place);
    return bytes;
  });
  if (method !== STORED || isEncrypted || size !== packedSize) return contents;
  // A part of a stored fork, which may be a whole disk, is read in place.
  const readRange = (from: number, length: number) =>
    length < size ? stored.readRange!(from, length) : contents.read();
  return { ...contents, readRange };
}

function memberOf(archive: TreeFile, { path, finder, data, resources }: CatalogueFile): Member {
  const fork = resources?.size
    ? contentsOfFork(archive, resources, path, 'resource fork')
    : undefined;
  return {
    path,
    contents: contentsOfFork(archive, data, path),
    mac: (finder || fork) && { type: '', creator: '', ...finder, fork },
  };
}

/** The members before a cut or a damaged header are still given, with an error for the rest. */
export async function listStuffIt(
  archive: TreeFile,
  layout: 'classic' | 'version5',
  report: Reporter,
): Promise<Member[]> {
  const files: CatalogueFile[] = [];
  try {
    for await (const file of { classic, version5 }[layout](archive)) files.push(file);
  } catch (error) {
    const failure = LevelportError.from(error, { file: archive.location });
    if (files.length === 0 || failure.code === 'limit-exceeded') throw failure;
    const message = `${failure.message} The members after ${files.at(-1)!.path} are left out.`;
    report.add({ ...failure.toDiagnostic(), message });
  }
  return files.map((file) => memberOf(archive, file));
}
