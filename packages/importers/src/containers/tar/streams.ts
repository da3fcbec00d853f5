import {
  CUT_OFF_HINT,
  contentsOf,
  host,
  joinBytes,
  LevelportError,
  LIMITS,
  type Place,
  type Reporter,
  TreeFile,
  unpackingFailed,
  withoutExtension,
} from '@levelport/core';
import type { StoredMember } from '../container.js';
import { isTarHeader } from './header.js';
import { listTar } from './members.js';

export type Packer = 'gzip' | 'bzip2' | 'xz' | 'Zstandard';

/** A stream does not say how large it is, so a bomb is told by this before it has cost much. */
const [FREE_BYTES, BEST_RATIO] = [2 ** 26, 1000];

/** In 7-Zip's words. */
const DATA_AFTER_END = 'There are some data after the end of the payload data';
const EARLY_END = 'Unexpected end of data';
const NO_MEMORY = "Can't allocate required memory";

const UNPACK_HINT =
  'If you trust it, unpack it with an archive program, and give levelport the result.';

function tooLarge(most: number, place: Place): LevelportError {
  const message = `It unpacks to more than its limit of ${most.toLocaleString('en-US')} bytes.`;
  return new LevelportError('limit-exceeded', message, place, UNPACK_HINT);
}

interface Unpacked {
  bytes: Uint8Array;
  /** Other bytes follow the packed data, such as the padding of a tape or an old transfer. */
  hasTail?: boolean;
}

async function unpackBy7Zip(file: TreeFile, packer: Packer, most: number): Promise<Unpacked> {
  const { runSevenZip } = await import('../seven-zip/program.js');
  const place = { file: file.location };
  const chunks: Uint8Array[] = [];
  let length = 0;
  const type = packer === 'Zstandard' ? 'zstd' : packer;
  const { complaint } = await runSevenZip(['x', '-so', `-t${type}`], file, {
    write(chunk) {
      length += chunk.length;
      if (length > most) throw tooLarge(most, place);
      chunks.push(chunk.slice());
    },
  });
  const hasTail = complaint === DATA_AFTER_END;
  if (!complaint || hasTail) return { bytes: joinBytes(chunks), hasTail };
  if (complaint.includes(NO_MEMORY)) {
    const message = 'It asks for more memory to be unpacked than levelport can take.';
    throw new LevelportError('limit-exceeded', message, place, UNPACK_HINT);
  }
  if (!complaint.includes(EARLY_END)) throw unpackingFailed(complaint, place);
  throw new LevelportError('cut-off', `The ${packer} file is cut off.`, place, CUT_OFF_HINT);
}

async function unpack(file: TreeFile, packer: Packer): Promise<Unpacked> {
  const most = Math.min(LIMITS.fileBytes.most, Math.max(FREE_BYTES, BEST_RATIO * file.size));
  if (file.size > most) throw tooLarge(most, { file: file.location });
  if (packer !== 'gzip') return unpackBy7Zip(file, packer, most);
  let bytes: Uint8Array | undefined;
  const packed = await file.read();
  try {
    bytes = host.inflate(packed, 'gzip', most);
  } catch {
    // zlib is quicker, but only 7-Zip tells a tail from damage.
    return unpackBy7Zip(file, packer, most);
  }
  if (!bytes) throw tooLarge(most, { file: file.location });
  return { bytes };
}

/** A packed tar stands for that tar. Any other file is the one member. */
export async function listStream(
  file: TreeFile,
  packer: Packer,
  report: Reporter,
): Promise<StoredMember[]> {
  const { bytes, hasTail } = await unpack(file, packer);
  const contents = contentsOf(bytes);
  // A tar marks its own end, which shows whether a tail held more of it.
  if (isTarHeader(bytes)) return listTar(new TreeFile(file, file.parent, contents), report);
  if (hasTail) {
    const message = 'What follows the packed data is left out. It is padding, or a damaged part.';
    report.warn('damaged', message, { file: file.location });
  }
  return [{ path: withoutExtension(file.name), contents }];
}
