import type { ByteReader } from '@levelport/core';

export const CONTAINER_NAMES = {
  raw: 'raw resource fork',
  macbinary1: 'MacBinary I',
  macbinary2: 'MacBinary II',
  macbinary3: 'MacBinary III',
  applesingle: 'AppleSingle',
  appledouble: 'AppleDouble',
  binhex4: 'BinHex 4',
  unknown: 'unknown wrapper',
} as const;

/** A classic Mac file, out of whatever it was wrapped in to survive on another system. */
export interface MacFile {
  container: keyof typeof CONTAINER_NAMES;
  name?: string;
  type?: string;
  creator?: string;
  dataFork?: ByteReader;
  /** Empty where the file has none. */
  resourceFork: ByteReader;
}
