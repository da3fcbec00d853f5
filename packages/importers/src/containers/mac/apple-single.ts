import { type ByteReader, decodeMacRoman, decodeText } from '@levelport/core';
import type { MacFile } from './mac-file.js';

const [DATA_FORK, RESOURCE_FORK, NAME, FINDER_INFO] = [1, 2, 3, 9];

/** AppleDouble is the same, with the data fork left in a file of its own. */
export function readAppleSingle(file: ByteReader, double: boolean): MacFile {
  const header = file.slice(0, file.length, 'table of entries').seek(24);
  const entries = header.list(header.u16(), 12, () => ({
    id: header.u32(),
    offset: header.u32(),
    length: header.u32(),
  }));
  const entry = (wanted: number, structure: string) => {
    const found = entries.find(({ id }) => id === wanted);
    return found && file.slice(found.length > 0 ? found.offset : 0, found.length, structure);
  };
  const name = entry(NAME, 'name');
  const finderInfo = entry(FINDER_INFO, 'Finder info');
  return {
    container: double ? 'appledouble' : 'applesingle',
    name: name && decodeText(name.data, decodeMacRoman),
    ...(finderInfo &&
      finderInfo.length >= 8 && {
        type: finderInfo.tag(),
        creator: finderInfo.tag(),
      }),
    dataFork: entry(DATA_FORK, 'data fork'),
    resourceFork: entry(RESOURCE_FORK, 'resource fork') ?? file.slice(0, 0),
  };
}
