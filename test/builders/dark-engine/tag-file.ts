import { ByteWriter } from '../byte-writer.js';

const HEADER_BYTES = 272;

/** @param chunks By name, in order: a body, or `{ major, minor, body }`. */
export function buildTagFile(chunks) {
  const bodies = new ByteWriter();
  const contents = new ByteWriter().u32(Object.keys(chunks).length);
  for (const [name, chunk] of Object.entries(chunks)) {
    const { major = 1, minor = 0, body } = chunk.body ? chunk : { body: chunk };
    // The editors leave whatever was in memory after a name's NUL.
    contents.text(`${name}\0junkjunkjunk`, 12).u32(HEADER_BYTES + bodies.length, body.length);
    bodies.text(name, 12).u32(major, minor, 0).bytes(body);
  }
  return new ByteWriter()
    .u32(HEADER_BYTES + bodies.length, 0, 1)
    .zeros(256)
    .u8(0xde, 0xad, 0xbe, 0xef)
    .bytes(bodies.finish())
    .bytes(contents.finish())
    .finish();
}

/** The first chunks of a level, padded so that the header of the next one lies at `offset`. */
export function openingUpTo(offset, gamesys = 'dark.gam') {
  return {
    FILE_TYPE: new ByteWriter().u32(0x31900).finish(),
    GAM_FILE: new ByteWriter().text(gamesys, 256).finish(),
    MAPISRC: new Uint8Array(offset - 604),
  };
}

/** @param gameByte NewDark 1.28 and later: 1 for any game, 2 for Thief 1, 3 for Thief II. */
export const buildDarkMiss = (...gameByte) =>
  new ByteWriter()
    .i32(20)
    .text('miss20', 9)
    .u8(...gameByte)
    .finish();
