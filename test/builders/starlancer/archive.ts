import { ByteWriter } from '../byte-writer.js';

const LONGEST_COPY = 1028;
const FARTHEST_COPY = 131072;

function copyCommand(length, distance, literals) {
  const d = distance - 1;
  if (length <= 10 && d < 1024) return [((d >> 8) << 5) | ((length - 3) << 2) | literals, d];
  if (length <= 67 && d < 16384) return [0x80 | (length - 4), (literals << 6) | (d >> 8), d];
  const extra = length - 5;
  return [0xc0 | ((d >> 16) << 4) | ((extra >> 8) << 2) | literals, d >> 8, d, extra];
}

/** A greedy RefPack encoder. `flags` chooses the form of the header. */
export function packRefPack(bytes, flags = 0x10) {
  const body = new ByteWriter('big');
  const lastSeen = new Map();
  let pending = 0;
  /** Writes runs of literals, and gives the up to three that the next command must carry. */
  const flushTo = (end) => {
    while (end - pending > 3) {
      const length = Math.min(112, (end - pending) & ~3);
      body.u8(0xe0 + length / 4 - 1).bytes(bytes.subarray(pending, pending + length));
      pending += length;
    }
    return bytes.subarray(pending, end);
  };
  for (let at = 0; at + 3 <= bytes.length; ) {
    const key = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);
    const distance = at - (lastSeen.get(key) ?? -Infinity);
    lastSeen.set(key, at);
    let length = 0;
    while (distance <= FARTHEST_COPY && length < LONGEST_COPY && at + length < bytes.length) {
      if (bytes[at + length] !== bytes[at + length - distance]) break;
      length++;
    }
    if (length < (distance <= 1024 ? 3 : 5)) {
      at++;
      continue;
    }
    const literals = flushTo(at);
    body.u8(...copyCommand(length, distance, literals.length)).bytes(literals);
    at += length;
    pending = at;
  }
  const literals = flushTo(bytes.length);
  body.u8(0xfc + literals.length).bytes(literals);

  const stream = new ByteWriter('big').u8(flags, 0xfb);
  const writeSize = flags & 0x80 ? stream.u32 : stream.u24;
  if (flags & 0x01) writeSize(body.length);
  writeSize(bytes.length);
  return stream.bytes(body.finish()).finish();
}

/** @param members Pairs of a name and the bytes to store. */
export function buildBigf(members, { fillerEntries = 0 } = {}) {
  const filler = new Uint8Array(24 * fillerEntries).fill(0xcd);
  const dataStart = members.reduce((sum, [name]) => sum + 9 + name.length, 16 + filler.length);
  const size = members.reduce((sum, [, bytes]) => sum + bytes.length, dataStart);
  const archive = new ByteWriter('big').text('BIGF');
  archive.u32(size, members.length + fillerEntries, dataStart);
  let offset = dataStart;
  for (const [name, bytes] of members) {
    archive.u32(offset, bytes.length).text(`${name}\0`);
    offset += bytes.length;
  }
  archive.bytes(filler);
  for (const [, bytes] of members) archive.bytes(bytes);
  return archive.finish();
}
