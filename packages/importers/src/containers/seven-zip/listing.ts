import {
  checkLimit,
  decodeAs,
  decodeLatin1,
  encodeLatin1,
  LevelportError,
  sumOf,
  type TreeFile,
} from '@levelport/core';
import { encrypted, refuseBomb } from '../faults.js';
import { decodeMemberNames } from '../zip/names.js';
import { check7zHeader } from './7z-header.js';
import { runSevenZip } from './program.js';
import { readRarHeaders } from './rar-headers.js';

export type Format = '7z' | 'rar' | 'HFS+' | 'dmg' | 'partitioned dmg';

export const SWITCHES: Record<Format, string[]> = {
  '7z': [],
  rar: [],
  // `-sns` shows resource forks, as streams of their files.
  'HFS+': ['-sns', '-thfs'],
  // 7-Zip would lose the forks of an ISO 9660 volume.
  dmg: ['-sns', '-stxiso'],
  'partitioned dmg': ['-tdmg'],
};

export interface ListedMember {
  path: string;
  /** The name that 7-Zip knows it by, with a character for each byte. */
  listedName: string;
  /** Of the data that unpacking gives. */
  size: number;
  /** Absent where the archive has another kind of checksum, or none. */
  crc?: number;
  encrypted: boolean;
  isFolder: boolean;
  /** For a fork or attribute, the `listedName` of its file. */
  streamOf?: string;
  /** A link's target, or `true` if its data is the target. */
  link?: string | true;
  storedPath?: Uint8Array;
}

export interface Listing {
  format: Format;
  /** Reaching a member means unpacking all that lies before it. */
  solid: boolean;
  /** In the order in which they are unpacked. */
  members: ListedMember[];
}

type Fields = Map<string, string>;

const RULE = '----------';
const MOST_SUMMARY_LINES = 100;

/** From the member's own folder, where the archive states it apart from the data. */
function linkTargetOf(fields: Fields): string | undefined {
  const hard = fields.get('Hard Link');
  const climb = () => '../'.repeat(fields.get('Path')!.split('/').length - 1);
  const target = hard ? climb() + hard : fields.get('Symbolic Link');
  return target ? decodeAs(encodeLatin1(target), 'utf-8') : undefined;
}

function memberOf(fields: Fields): ListedMember {
  const attributes = fields.get('Attributes') ?? '';
  const [name, mode = ''] = [fields.get('Path')!, fields.get('Mode')];
  const target = linkTargetOf(fields);
  // A rar member that refers to an identical one has no checksum of its own.
  const crc = !fields.get('Copy Link') && fields.get('CRC');
  return {
    path: '',
    listedName: name,
    streamOf: fields.get('Alternate Stream') === '+' ? name.replace(/:[^:]*$/, '') : undefined,
    size: target ? 0 : Number(fields.get('Size')) || 0,
    crc: crc ? Number.parseInt(crc, 16) : undefined,
    encrypted: fields.get('Encrypted') === '+',
    isFolder: !target && (fields.get('Folder') === '+' || /^[A-Z]*D/.test(attributes)),
    link: target ?? (attributes.includes(' l') || mode.startsWith('l') || undefined),
  };
}

/** 7-Zip prints a summary, a rule, and a block of `Key = value` lines for each member. */
async function runListing(file: TreeFile, format: Format) {
  const place = { file: file.location };
  const summary: string[] = [];
  let members: ListedMember[] = [];
  let [fields, unfinished, length, isSummary] = [new Map() as Fields, '', 0, true];
  const readLine = (line: string) => {
    isSummary &&= line !== RULE && !line.startsWith('Comment = ');
    if (isSummary && summary.length < MOST_SUMMARY_LINES) summary.push(line);
    const equals = line.indexOf(' = ');
    if (equals > 0) fields.set(line.slice(0, equals), line.slice(equals + 3));
    else if (line === '' || line === RULE) {
      if (fields.has('Path')) members.push(memberOf(fields));
      // The archive's comment may hold anything, so only what follows the last rule counts.
      if (line === RULE) members = [];
      checkLimit('archiveMembers', members.length, place);
      fields = new Map();
    }
  };
  const { complaint } = await runSevenZip(['l', '-slt', ...SWITCHES[format]], file, {
    write(chunk) {
      length += chunk.length;
      checkLimit('fileBytes', length, place);
      const lines = decodeLatin1(chunk).split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop()!;
      lines.forEach(readLine);
    },
  });
  readLine('');
  return { complaint, summary, members };
}

function unreadable(file: TreeFile, format: string, said: string): LevelportError {
  const place = { file: file.location };
  const hint = 'Download or copy it again. If it is one part of several, unpack them first.';
  if (/encrypted/.test(said)) return encrypted(`The ${format} archive`, place);
  if (/cut off|Unexpected end|Missing volume/.test(said)) {
    const message = `The ${format} archive is cut off: a part of its contents is missing.`;
    return new LevelportError('cut-off', message, { ...place, offset: file.size }, hint);
  }
  return new LevelportError(
    'damaged',
    `The ${format} archive's directory is damaged.`,
    place,
    hint,
  );
}

export async function listArchive(file: TreeFile, format: Format): Promise<Listing> {
  const fault = format === '7z' && (await check7zHeader(file));
  if (fault) throw unreadable(file, format, fault);
  const rarHeaders = format === 'rar' ? await readRarHeaders(file) : [];
  const { complaint, summary, members } = await runListing(file, format);
  const isLaterPart = summary.some((line) => /^Volume Index = [1-9]/.test(line));
  if (isLaterPart) throw unreadable(file, format, 'cut off');
  if (complaint) throw unreadable(file, format, [complaint, ...summary].join('\n'));

  const headers = rarHeaders.length === members.length ? rarHeaders : [];
  const names = members.map(({ listedName }, index) => {
    const dosName = headers[index]?.dosName;
    return { text: dosName ?? listedName, utf8: !dosName };
  });
  (await decodeMemberNames(names, file.encoding)).forEach((path, index) => {
    const [member, { text }] = [members[index]!, names[index]!];
    member.path = path;
    if (path !== text) member.storedPath = encodeLatin1(text);
    if (headers[index]?.isLink) member.link = true;
  });
  const size = sumOf(members, ({ size }) => size);
  refuseBomb(size, file.size, { file: file.location });
  const filled = members.filter(({ size }) => size > 0);
  if (filled.length > 0 && filled.every((member) => member.encrypted)) {
    throw encrypted(`The ${format} archive`, { file: file.location });
  }
  return {
    format,
    solid: summary.includes('Solid = +'),
    members: members.filter(({ isFolder }) => !isFolder),
  };
}
