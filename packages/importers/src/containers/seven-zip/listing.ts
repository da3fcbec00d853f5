import { checkLimit, decodeLatin1, LevelportError, type TreeFile } from '@levelport/core';
import { encrypted, refuseBomb } from '../faults.js';
import { runSevenZip } from './program.js';

export interface ListedMember {
  path: string;
  size: number;
  /** Absent where the archive has another kind of checksum, or none. */
  crc?: number;
  encrypted: boolean;
}

export interface Listing {
  /** Reaching a member means unpacking all that lies before it. */
  solid: boolean;
  /** In the order in which they are unpacked. */
  members: ListedMember[];
}

const START_HEADER_BYTES = 32;
const PACKED_DIRECTORY = '\x17';
const AES_CODEC = '\x06\xf1\x07\x01';
const MOST_LISTING_BYTES = 128 * 2 ** 20;

/** A block of `Key = value` lines. */
function parseFields(block: string): Map<string, string> {
  return new Map(
    Array.from(block.matchAll(/^([\w ]+?) = (.*)$/gm), ([, key, value]) => [key!, value!]),
  );
}

const isFile = (fields: Map<string, string>) =>
  fields.has('Path') &&
  fields.get('Folder') !== '+' &&
  !/^[A-Z]*D/.test(fields.get('Attributes') ?? '') &&
  !fields.get('Symbolic Link') &&
  !fields.get('Hard Link');

function memberOf(fields: Map<string, string>): ListedMember {
  // A rar member that refers to an identical one has no checksum of its own.
  const crc = !fields.get('Copy Link') && fields.get('CRC');
  return {
    path: fields.get('Path')!,
    size: Number(fields.get('Size')) || 0,
    crc: crc ? Number.parseInt(crc, 16) : undefined,
    encrypted: fields.get('Encrypted') === '+',
  };
}

/** A 7z archive's first 32 bytes say where its directory lies, which 7-Zip does not pass on. */
async function diagnose7z(file: TreeFile): Promise<'cut off' | 'encrypted' | undefined> {
  const header = await file.rangeReader(0, START_HEADER_BYTES, 'start header');
  const [offset, length] = [
    START_HEADER_BYTES + Number(header.seek(12).u64()),
    Number(header.u64()),
  ];
  if (offset + length > file.size) return 'cut off';
  // A wrong password turns the directory into noise, which 7-Zip often takes for damage.
  const directory = decodeLatin1(await file.readRange(offset, Math.min(length, 256)));
  return directory.startsWith(PACKED_DIRECTORY) && directory.includes(AES_CODEC)
    ? 'encrypted'
    : undefined;
}

async function unreadable(file: TreeFile, format: string, said: string): Promise<LevelportError> {
  const place = { file: file.location };
  const hint = 'Download or copy it again. If it is one part of several, unpack them first.';
  const cause = format === '7z' ? await diagnose7z(file) : undefined;
  if (cause === 'encrypted' || /Cannot open encrypted/.test(said))
    return encrypted(`The ${format} archive`, place);
  if (/Unexpected end|Missing volume/.test(said) || cause === 'cut off') {
    const message = `The ${format} archive is cut off: it ends before its contents do.`;
    return new LevelportError('cut-off', message, { ...place, offset: file.size }, hint);
  }
  return new LevelportError(
    'damaged',
    `The ${format} archive's directory is damaged.`,
    place,
    hint,
  );
}

export async function listArchive(file: TreeFile, format: string): Promise<Listing> {
  const place = { file: file.location };
  const chunks: Buffer[] = [];
  let length = 0;
  const { complaint } = await runSevenZip(['l', '-slt'], file, {
    write(chunk) {
      length += chunk.length;
      checkLimit('fileBytes', length, place, MOST_LISTING_BYTES);
      chunks.push(Buffer.from(chunk));
    },
  });
  const text = Buffer.concat(chunks).toString();
  const [about = '', blocks = ''] = text.split('\n----------\n');
  if (complaint) throw await unreadable(file, format, `${complaint}\n${about}`);

  const members = blocks.split('\n\n').map(parseFields).filter(isFile).map(memberOf);
  checkLimit('archiveMembers', members.length, place);
  const filled = members.filter(({ size }) => size > 0);
  if (filled.length > 0 && filled.every((member) => member.encrypted)) {
    throw encrypted(`The ${format} archive`, place);
  }
  refuseBomb(
    members.reduce((sum, { size }) => sum + size, 0),
    file.size,
    place,
  );
  return { solid: parseFields(about).get('Solid') === '+', members };
}
