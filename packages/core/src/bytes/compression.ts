import { promisify } from 'node:util';
import { createInflateRaw, gunzipSync, inflateRaw, inflateRawSync, inflateSync } from 'node:zlib';
import { LevelportError, type Place } from '../diagnostics.js';
import { checkLimit, LIMITS } from '../limits.js';
import { CUT_OFF_HINT } from './reader.js';
import { checkZstandardFrames } from './zstandard-frames.js';

const INFLATERS = { deflate: inflateRawSync, zlib: inflateSync, gzip: gunzipSync };

const inflateOnThread = promisify(inflateRaw);

/** Deflate cannot shrink anything further than this. */
const BEST_DEFLATE_RATIO = 1032;

const SEARCHED_PIECE_BYTES = 128 * 1024;

export function unpackingFailed(reason: string, place: Place): LevelportError {
  return new LevelportError(
    'damaged',
    `The packed data cannot be unpacked (${reason}).`,
    place,
    CUT_OFF_HINT,
  );
}

export function unpacksTooFar(size: number, place: Place): LevelportError {
  const message = `The data unpacks to more than its limit, the ${size} bytes that it declares.`;
  return new LevelportError('limit-exceeded', message, place, 'The file is damaged.');
}

function inflateOptions(packed: Uint8Array, size: number, place: Place) {
  checkLimit('fileBytes', size, place);
  // One chunk that holds it all saves joining many small ones.
  const chunkSize = Math.min(size, packed.length * BEST_DEFLATE_RATIO) + 64;
  return { maxOutputLength: Math.max(size, 1), chunkSize };
}

function inflatingFailed(error: unknown, size: number, place: Place): LevelportError {
  const { code, message } = error as NodeJS.ErrnoException;
  return code === 'ERR_BUFFER_TOO_LARGE'
    ? unpacksTooFar(size, place)
    : unpackingFailed(message, place);
}

function ofSize(bytes: Buffer, size: number, place: Place): Uint8Array {
  if (bytes.length !== size) throw unpackingFailed(`${bytes.length} bytes, not ${size}`, place);
  return new Uint8Array(bytes.buffer, bytes.byteOffset, size);
}

/** Unpacks data whose size the format declares. More or fewer bytes than that are an error. */
export function inflate(
  packed: Uint8Array,
  wrapper: keyof typeof INFLATERS,
  size: number,
  place: Place,
): Uint8Array {
  const options = inflateOptions(packed, size, place);
  let bytes: Buffer;
  try {
    bytes = INFLATERS[wrapper](packed, options);
  } catch (error) {
    throw inflatingFailed(error, size, place);
  }
  return ofSize(bytes, size, place);
}

/** As `inflate` for bare deflate, but on another thread, so that other work can go on. */
export async function inflateAside(
  packed: Uint8Array,
  size: number,
  place: Place,
): Promise<Uint8Array> {
  const inflating = inflateOnThread(packed, inflateOptions(packed, size, place));
  const bytes = await inflating.catch((error) =>
    Promise.reject(inflatingFailed(error, size, place)),
  );
  return ofSize(bytes, size, place);
}

/** As `inflateAside`, but once `mark` shows, it stops and gives what it has so far. */
export async function inflateUntil(
  mark: Buffer,
  packed: Uint8Array,
  size: number,
  place: Place,
): Promise<Uint8Array> {
  const room = Buffer.allocUnsafeSlow(inflateOptions(packed, size, place).chunkSize);
  const inflater = createInflateRaw({ chunkSize: SEARCHED_PIECE_BYTES });
  let length = 0;
  // Events cost far less than iterating, and a collection has thousands of small members.
  const isMarked = await new Promise<boolean>((resolve, reject) => {
    inflater.on('data', (piece: Buffer) => {
      if (length + piece.length > size) {
        inflater.destroy();
        return reject(unpacksTooFar(size, place));
      }
      const unsearched = Math.max(0, length - mark.length);
      length += piece.copy(room, length);
      if (!room.subarray(unsearched, length).includes(mark)) return;
      inflater.destroy();
      resolve(true);
    });
    inflater.on('end', () => resolve(false));
    inflater.on('error', (error) => reject(inflatingFailed(error, size, place)));
    inflater.end(packed);
  });
  return ofSize(room.subarray(0, length), isMarked ? length : size, place);
}

/** Unpacks a Zstandard stream of at most `mostBytes`. */
export async function unpackZstandard(
  packed: Uint8Array,
  place: Place,
  mostBytes: number = LIMITS.fileBytes.most,
): Promise<Uint8Array> {
  checkZstandardFrames(packed, place);
  const { Decompress } = await import('fzstd');
  const chunks: Uint8Array[] = [];
  let length = 0;
  const stream = new Decompress((chunk) => {
    length += chunk.length;
    checkLimit('fileBytes', length, place, mostBytes);
    chunks.push(chunk);
  });
  try {
    stream.push(packed, true);
  } catch (error) {
    throw error instanceof LevelportError
      ? error
      : unpackingFailed((error as Error).message, place);
  }
  const { buffer, byteOffset } = Buffer.concat(chunks);
  return new Uint8Array(buffer, byteOffset, length);
}
