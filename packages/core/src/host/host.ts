import type { SevenZipModule } from '7z-wasm';
import type { Pixels } from '../images/pixels.js';

/** What surrounds a deflate stream: nothing, or a header and a checksum of one of two kinds. */
export type Wrapper = 'deflate' | 'zlib' | 'gzip';

/** The part of Emscripten's options that 7-Zip is started with. */
export interface SevenZipOptions {
  printErr(line: string): void;
  stdin(): number;
  instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): void;
}

export type LossyFormat = 'jpeg' | 'webp';
export type ImageFormat = 'png' | LossyFormat;

/** The least damage that is an error. */
export type FailOn = 'warning' | 'error' | 'none';

export const LOSSY_QUALITY = 90;

/** It is loaded by the first call. */
export interface ImageLibrary {
  /** At full size: each decoder shrinks in its own way. The caller has checked that size. */
  decode(bytes: Uint8Array, format: ImageFormat, failOn: FailOn): Promise<Pixels>;
  encode(pixels: Pixels, format: LossyFormat): Promise<Uint8Array>;
}

/** All that differs between Node and a browser, but `#disk`. The package's `#host` entry picks one of them. */
export interface Host {
  /** Throws for damaged data. Stops and gives `undefined` on passing `mostBytes`. */
  inflate(packed: Uint8Array, wrapper: Wrapper, mostBytes: number): Uint8Array | undefined;
  /** As `inflate` for bare deflate, but on another thread where there is one. */
  inflateAside(packed: Uint8Array, mostBytes: number): Promise<Uint8Array | undefined>;
  /** All that the start of a bare deflate stream holds, which may be 1,032 times its length. */
  inflateStart(packed: Uint8Array): Uint8Array;
  /** Deflate blocks that end on a whole byte, and that others may follow. On another thread where there is one. */
  deflateBlocks(bytes: Uint8Array): Promise<Uint8Array>;
  crc32(bytes: Uint8Array): number;
  /** In hexadecimal. Text counts as its UTF-8. */
  digest(algorithm: 'sha1' | 'sha256', data: Uint8Array | string): string;
  images: ImageLibrary;
  /** Each text's match. Rejects an expression that is invalid, or takes longer than `mostMs`. */
  matchEach(expression: string, texts: string[], mostMs: number): Promise<(string[] | null)[]>;
  /** 7-Zip's command line. It is loaded by the first call. */
  loadSevenZip(): Promise<{
    code: WebAssembly.Module;
    start(options: SevenZipOptions): Promise<SevenZipModule>;
  }>;
}

export const DEFLATE_LEVEL = 5;

/** Deflate cannot shrink anything further than this. */
const BEST_DEFLATE_RATIO = 1032;

/** One chunk that holds all the output saves joining many small ones. */
export const chunkSizeFor = (packed: Uint8Array, mostBytes: number) =>
  Math.min(mostBytes, packed.length * BEST_DEFLATE_RATIO) + 64;
