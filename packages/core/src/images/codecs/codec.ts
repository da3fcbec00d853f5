import type { ByteReader } from '../../bytes/reader.js';
import type { Size } from '../../level/types.js';
import type { Pixels } from '../pixels.js';

export interface DecodeOptions {
  /** In an image with a palette, index 0 is transparent. */
  transparentIndexZero?: boolean;
}

/** One image file format. Each method gets a fresh little-endian reader over the whole file. */
export interface Codec {
  name: string;
  /** Set for the formats that every exporter can pass on as they are. */
  extension?: '.png' | '.jpg';
  recognises(bytes: Uint8Array): boolean;
  measure(reader: ByteReader): Size;
  /** @param size Asks for fewer pixels, and may be ignored. */
  decode(reader: ByteReader, options: DecodeOptions, size?: Size): Pixels | Promise<Pixels>;
}
