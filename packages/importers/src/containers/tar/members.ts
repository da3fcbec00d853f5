import {
  type ByteReader,
  type Contents,
  CUT_OFF_HINT,
  checkLimit,
  decodeAs,
  decodeLatin1,
  encodeLatin1,
  hasSignature,
  LevelportError,
  type Reporter,
  splitPath,
  storedContents,
  type TreeFile,
} from '@levelport/core';
import type { StoredMember } from '../container.js';
import { decodeMemberNames } from '../zip/names.js';
import { BLOCK_BYTES, isTarHeader, numberIn } from './header.js';

const MOST_HEADERS = 2 ** 17;
const LONGEST_EXTENSION_BYTES = 2 ** 24;
const KIND = { hardLink: '1', link: '2', longName: 'L', longLink: 'K', pax: 'x', sparse: 'S' };
/** Devices, folders, pipes, settings for the whole archive, and GNU's lists and labels. */
const NO_FILE = '3456gDV';

/** Texts have a character for each byte. */
interface Entry {
  path: string;
  isUtf8: boolean;
  link?: string;
  contents: Contents;
}

/** Each is `LENGTH key=value` and a line break. */
function* paxFields(fields: ByteReader): Generator<[string, string]> {
  while (fields.remaining > 0 && fields.data[fields.offset] !== 0) {
    const digits = decodeLatin1(fields.data.subarray(fields.offset, fields.offset + 10));
    const field = decodeLatin1(fields.bytes(Number.parseInt(digits, 10) || 0));
    const [, key, value] =
      /^\d+ ([^=]*)=(.*)\n$/s.exec(field) ?? fields.fail('a field', 'other bytes');
    yield [key!, value!];
  }
}

function sparseContents(size: number, file: string): Contents {
  const message = 'This member is stored as a sparse file, which levelport cannot unpack.';
  const hint = 'Unpack it with `tar -xf`, and give levelport the folder.';
  const read = () =>
    Promise.reject(new LevelportError('unsupported-format', message, { file }, hint));
  return { size, read };
}

function pathIn(header: ByteReader): string {
  const prefix =
    header.data[345] && hasSignature(header.data, 'ustar\0', 257) ? header.seek(345).text(155) : '';
  return (prefix && `${prefix}/`) + header.seek(0).text(100);
}

async function* entriesOf(file: TreeFile): AsyncGenerator<Entry> {
  /** What earlier headers have said of the next member. */
  const said = new Map<string, string>();
  for (let [at, count] = [0, 0]; at < file.size; ) {
    const header = (await file.rangeReader(at, BLOCK_BYTES, 'tar header')).take(BLOCK_BYTES);
    if (header.data.every((byte) => byte === 0)) return;
    if (!isTarHeader(header.data)) header.fail('a header with a right checksum', 'other bytes');
    checkLimit('archiveMembers', ++count, header.origin, MOST_HEADERS);
    const kind = String.fromCharCode(header.data[156] || 0x30);
    const isExtension = kind === KIND.pax || kind === KIND.longName || kind === KIND.longLink;
    const size = Number((!isExtension && said.get('size')) || numberIn(header.seek(124).bytes(12)));
    if (!Number.isSafeInteger(size) || size < 0) header.fail('a size', 'other bytes', 124);
    // A sparse member's map may go on in further blocks.
    for (let more = kind === KIND.sparse && header.data[482]; more; ) {
      at += BLOCK_BYTES;
      [more] = await file.readRange(at + 504, 1);
    }
    const start = at + BLOCK_BYTES;
    const stored = '123456'.includes(kind) ? 0 : size;
    at = start + Math.ceil(stored / BLOCK_BYTES) * BLOCK_BYTES;
    if (start + stored > file.size) {
      const message = `Expected ${stored} bytes of ${pathIn(header)}, but the archive ends sooner.`;
      throw new LevelportError('cut-off', message, header.origin, CUT_OFF_HINT);
    }

    if (isExtension) {
      checkLimit('textBytes', size, header.origin, LONGEST_EXTENSION_BYTES);
      const body = await file.rangeReader(start, size, 'tar header');
      if (kind !== KIND.pax) said.set(kind, body.text(size));
      else for (const [key, value] of paxFields(body)) said.set(key, value);
      continue;
    }
    const path =
      said.get('GNU.sparse.name') ?? said.get('path') ?? said.get(KIND.longName) ?? pathIn(header);
    const target = () =>
      said.get('linkpath') ?? said.get(KIND.longLink) ?? header.seek(157).text(100);
    const climb = () => '../'.repeat(Math.max(0, splitPath(path).length - 1));
    const isSparse =
      kind === KIND.sparse || said.has('GNU.sparse.size') || said.has('GNU.sparse.major');
    if (!NO_FILE.includes(kind)) {
      yield {
        path,
        isUtf8: said.has('path'),
        link:
          kind === KIND.hardLink ? climb() + target() : kind === KIND.link ? target() : undefined,
        contents: isSparse
          ? sparseContents(stored, `${file.location}/${decodeAs(encodeLatin1(path), 'utf-8')}`)
          : storedContents(file, start, stored),
      };
    }
    said.clear();
  }
  const message = 'The tar archive lacks the blocks that mark its end, so members may be missing.';
  throw new LevelportError(
    'cut-off',
    message,
    { file: file.location, offset: file.size },
    CUT_OFF_HINT,
  );
}

/** The members before a cut or a damaged header are still given, with an error for the rest. */
export async function listTar(file: TreeFile, report: Reporter): Promise<StoredMember[]> {
  // A member that was appended replaces an earlier one of its name.
  const byPath = new Map<string, Entry>();
  try {
    for await (const entry of entriesOf(file)) byPath.set(entry.path, entry);
  } catch (error) {
    const failure = LevelportError.from(error, { file: file.location });
    if (byPath.size === 0 || failure.code === 'limit-exceeded') throw failure;
    report.add(failure.toDiagnostic());
  }
  const entries = [...byPath.values()];
  const names = await decodeMemberNames(
    entries.flatMap(({ path, link = '', isUtf8 }) =>
      [path, link].map((text) => ({ text, utf8: isUtf8 })),
    ),
    file.encoding,
  );
  return entries.map(({ contents, link }, index) => ({
    path: names[2 * index]!,
    link: link && names[2 * index + 1]!,
    contents,
  }));
}
