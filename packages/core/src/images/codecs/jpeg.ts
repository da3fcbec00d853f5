import { ByteReader } from '../../bytes/reader.js';
import { hasSignature } from '../../bytes/text.js';
import { decodeWithSharp } from '../sharp.js';
import type { Codec } from './codec.js';

/** Markers 0xC0 to 0xCF start a frame, apart from three that hold tables. */
const startsFrame = (marker: number) => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);

export const jpeg: Codec = {
  name: 'JPEG',
  extension: '.jpg',
  recognises: (bytes) => hasSignature(bytes, '\xff\xd8\xff'),
  measure({ data, origin }) {
    const reader = new ByteReader(data, origin, 'big').seek(2);
    for (;;) {
      let marker = reader.u8();
      if (marker !== 0xff) continue;
      while (marker === 0xff) marker = reader.u8();
      if (!startsFrame(marker)) {
        reader.skip(reader.u16() - 2);
        continue;
      }
      const height = reader.skip(3).u16();
      return { width: reader.u16(), height };
    }
  },
  decode: ({ data, origin }, _options, size) => decodeWithSharp(data, origin, size),
};
