import { ByteReader } from '../../bytes/reader.js';
import { hasSignature } from '../../bytes/text.js';
import { decodeWithSharp } from '../sharp.js';
import type { Codec } from './codec.js';
import { decodePlainPng } from './plain-png.js';

export const png: Codec = {
  name: 'PNG',
  extension: '.png',
  recognises: (bytes) => hasSignature(bytes, '\x89PNG\r\n\x1a\n'),
  measure({ data, origin }) {
    const header = new ByteReader(data, origin, 'big').seek(16);
    return { width: header.u32(), height: header.u32() };
  },
  decode: ({ data, origin }) => decodePlainPng(data) ?? decodeWithSharp(data, origin),
};
