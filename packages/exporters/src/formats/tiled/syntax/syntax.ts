import {
  type TiledChunk,
  type TiledMap,
  type TiledPart,
  type TiledTileset,
  toBase64Text,
} from '@levelport/core/formats/tiled';
import { gzipSync, zlibSync } from 'fflate';

/** Some loaders refuse a map that does not say which Tiled wrote it. */
export const VERSIONS = { version: '1.10', tiledversion: '1.10.2' };

/** One of Tiled's two ways to spell the same documents. */
export interface Syntax {
  mapExtension: string;
  map(map: TiledMap): string;
  /** Absent where tilesets are embedded in each map. */
  tileset?(tileset: TiledTileset): string;
}

/** Most of a row is runs of one tile, and each is spelt once. */
function csvOf(row: Uint32Array): string {
  let text = '';
  for (let start = 0, end = 1; start < row.length; start = end++) {
    while (end < row.length && row[end] === row[start]) end++;
    text += `,${row[start]}`.repeat(end - start);
  }
  return text.slice(1);
}

/** A line for each row, so that a painted tile changes one line. */
export function rowsOf({ data, width }: TiledChunk): string[] {
  const rows: string[] = [];
  for (let start = 0; start < data.length; start += width) {
    rows.push(csvOf(data.subarray(start, start + width)));
  }
  return rows;
}

/** A part's fields, where those of its remainder take the place of its own. */
export function statedFields({ tiled, ...own }: Pick<TiledPart, 'tiled'>): Record<string, unknown> {
  if (!tiled?.fields) return own;
  return Object.fromEntries(
    Object.entries({ ...own, ...tiled.fields }).filter(([, value]) => value !== null),
  );
}

/** A Zstandard frame of stored blocks. No library here writes packed ones. */
function zstandardFrame(bytes: Uint8Array): Uint8Array {
  const [start, longest] = [9, 2 ** 17];
  const blocks = Math.ceil(bytes.length / longest) || 1;
  const frame = new Uint8Array(start + 3 * blocks + bytes.length);
  frame.set([0x28, 0xb5, 0x2f, 0xfd, 0xa0]);
  new DataView(frame.buffer).setUint32(5, bytes.length, true);
  for (let index = 0; index < blocks; index++) {
    const block = bytes.subarray(index * longest, (index + 1) * longest);
    const at = start + index * (longest + 3);
    const header = (block.length << 3) | Number(index === blocks - 1);
    frame.set([header, header >> 8, header >> 16], at);
    frame.set(block, at + 3);
  }
  return frame;
}

const PACKERS = new Map<unknown, (bytes: Uint8Array) => Uint8Array>([
  ['zlib', (bytes) => zlibSync(bytes)],
  ['gzip', (bytes) => gzipSync(bytes, { mtime: 0 })],
  ['zstd', zstandardFrame],
]);

/** How a layer's author had its cells stored, if as Base64. */
export function base64Of({ tiled }: TiledPart) {
  const { encoding, compression } = tiled?.fields ?? {};
  if (encoding !== 'base64') return undefined;
  const pack = PACKERS.get(compression);
  const encode = ({ data }: TiledChunk) => {
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    return toBase64Text(pack ? pack(bytes) : bytes);
  };
  return { compression: pack && String(compression), encode };
}
