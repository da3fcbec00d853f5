import { deflateSync } from 'node:zlib';
import { ByteWriter } from '../byte-writer.js';

/**
 * A Troika archive.
 * @param options `edit` may change the directory's entries before they are written.
 */
export function buildDat(files, { packed = true, guid = true, edit = () => {} } = {}) {
  const writer = new ByteWriter();
  const entries = [];
  const folders = new Map([['', -1]]);
  const folderOf = (path) => {
    const [, above = '', name] = /^(?:(.*)\/)?(.*)$/.exec(path);
    if (!folders.has(path)) {
      const parent = folderOf(above);
      folders.set(
        path,
        entries.push({ name, flags: 0x400, size: 0, stored: 0, offset: 0, parent }) - 1,
      );
    }
    return folders.get(path);
  };
  for (const [path, contents] of Object.entries(files)) {
    const [, above = '', name] = /^(?:(.*)\/)?(.*)$/.exec(path);
    const bytes = Buffer.from(contents);
    const stored = packed ? deflateSync(bytes) : bytes;
    const sizes = { size: bytes.length, stored: stored.length, offset: writer.length };
    const parent = folderOf(above);
    entries.push({ name, flags: packed ? 2 : 1, ...sizes, parent });
    writer.bytes(stored);
  }
  edit(entries);

  const tableOffset = writer.length + 4;
  writer.u32(tableOffset, entries.length);
  for (const [index, { name, flags, size, stored, offset, parent }] of entries.entries()) {
    const child = entries.findIndex((entry) => entry.parent === index);
    const sibling = entries.findIndex((entry, other) => other > index && entry.parent === parent);
    writer.u32(name.length + 1).text(name, name.length + 1);
    writer.u32(0xcdcd, flags, size, stored, offset, parent, child, sibling);
  }
  if (guid) writer.bytes(Uint8Array.from({ length: 16 }, (_, index) => index));
  writer
    .text(guid ? '1TAD' : ' TAD')
    .u32(entries.reduce((sum, { name }) => sum + name.length + 1, 0));
  return writer.u32(writer.length + 4 - tableOffset).finish();
}
