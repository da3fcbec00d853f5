import { ByteWriter } from '../byte-writer.js';

/**
 * A resource fork of `{ type, id, name?, data }`. Only the header, the map and the lengths follow
 * `byteOrder`; `turnTypes` writes the types backward, as a program that swaps every word would.
 */
export function buildFork(resources, { byteOrder = 'big', turnTypes = false } = {}) {
  const writer = () => new ByteWriter(byteOrder as 'big' | 'little');
  const [data, references, names] = [writer(), writer(), writer()];
  const types = [...new Set<string>(resources.map(({ type }) => type))];
  const typeList = writer().u16(types.length - 1);
  for (const type of types) {
    const members = resources.filter((resource) => resource.type === type);
    typeList.text(turnTypes ? [...type].reverse().join('') : type);
    typeList.u16(members.length - 1, 2 + 8 * types.length + references.length);
    for (const { id, name, data: bytes, attributes = 0 } of members) {
      references.i16(id, name ? names.length : -1).u32(attributes * 2 ** 24 + data.length, 0);
      if (name) names.u8(name.length).text(name);
      data.u32(bytes.length).bytes(bytes);
    }
  }
  const map = writer()
    .zeros(24)
    .u16(28, 28 + typeList.length + references.length);
  for (const part of [typeList, references, names]) map.bytes(part.finish());
  const fork = writer().u32(256, 256 + data.length, data.length, map.length);
  return fork.align(256).bytes(data.finish()).bytes(map.finish()).finish();
}
