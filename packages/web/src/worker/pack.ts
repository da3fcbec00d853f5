import { ZipDeflate } from 'fflate';
import type { Packed } from '../messages.js';

const PACKED_ALREADY = /\.(png|jpe?g|webp|ogg|mp3|zip|pk3)$/i;

export function pack(filename: string, bytes: Uint8Array): Packed {
  // Not all unzippers take a stored member whose size comes after it, so even these are deflated.
  const member = new ZipDeflate(filename, { level: PACKED_ALREADY.test(filename) ? 0 : 1 });
  const chunks: Uint8Array[] = [];
  member.ondata = (_, chunk) => chunks.push(chunk);
  member.push(bytes, true);
  const joined = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return { filename, size: member.size, crc: member.crc, bytes: joined };
}
