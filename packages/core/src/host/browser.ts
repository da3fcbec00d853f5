import { sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { Deflate, Inflate, Z_SYNC_FLUSH } from 'pako';
import { joinBytes } from '../collections.js';
import { images } from './browser/images.js';
import { chunkSizeFor, DEFLATE_LEVEL, type Host, type Wrapper } from './host.js';

/** zlib takes the wrapper as part of this number. */
const WINDOW_BITS = { deflate: -15, zlib: 15, gzip: 31 };

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function inflate(packed: Uint8Array, wrapper: Wrapper, mostBytes: number): Uint8Array | undefined {
  const chunkSize = chunkSizeFor(packed, mostBytes);
  const inflater = new Inflate({ windowBits: WINDOW_BITS[wrapper], chunkSize });
  const chunks: Uint8Array[] = [];
  let length = 0;
  inflater.onData = (chunk) => {
    length += chunk.length;
    if (length > mostBytes) throw new RangeError('Only an error stops pako.');
    chunks.push(chunk);
  };
  try {
    if (!inflater.push(packed, true)) throw new Error(inflater.msg);
  } catch (error) {
    if (length > mostBytes) return undefined;
    throw error;
  }
  return chunks.length === 1 ? chunks[0] : joinBytes(chunks);
}

function inflateStart(packed: Uint8Array): Uint8Array {
  const inflater = new Inflate({ raw: true });
  const chunks: Uint8Array[] = [];
  inflater.onData = (chunk) => chunks.push(chunk);
  if (!inflater.push(packed, Z_SYNC_FLUSH)) throw new Error(inflater.msg);
  return joinBytes(chunks);
}

async function deflateBlocks(bytes: Uint8Array): Promise<Uint8Array> {
  const deflater = new Deflate({ level: DEFLATE_LEVEL, raw: true });
  const chunks: Uint8Array[] = [];
  deflater.onData = (chunk) => chunks.push(chunk);
  deflater.push(bytes, Z_SYNC_FLUSH);
  return joinBytes(chunks);
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++)
    crc = CRC_TABLE[(crc ^ bytes[at]!) & 0xff]! ^ (crc >>> 8);
  return ~crc >>> 0;
}

const MATCHER =
  'onmessage = ({ data: [source, texts] }) => postMessage(texts.map(RegExp.prototype.exec, new RegExp(source)))';

/** Nothing stops a match but the end of its thread. */
function matchEach(expression: string, texts: string[], mostMs: number) {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(MATCHER)}`);
  return new Promise<(string[] | null)[]>((resolve, reject) => {
    setTimeout(reject, mostMs);
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage([expression, texts]);
  }).finally(() => worker.terminate());
}

export const host: Host = {
  inflate,
  inflateAside: async (packed, mostBytes) => inflate(packed, 'deflate', mostBytes),
  inflateStart,
  deflateBlocks,
  crc32,
  digest: (algorithm, data) => bytesToHex({ sha1, sha256 }[algorithm](data)),
  images,
  matchEach,
  loadSevenZip: () => import('./browser/seven-zip.js'),
};
