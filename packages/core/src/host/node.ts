import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import process from 'node:process';
import { promisify } from 'node:util';
import { runInNewContext } from 'node:vm';
import * as zlib from 'node:zlib';
import type { SevenZipModule } from '7z-wasm';
import { bytesOf } from '../collections.js';
import { chunkSizeFor, DEFLATE_LEVEL, type Host } from './host.js';
import { images } from './node-images.js';

const INFLATERS = { deflate: zlib.inflateRawSync, zlib: zlib.inflateSync, gzip: zlib.gunzipSync };

const inflateOptions = (packed: Uint8Array, mostBytes: number) => ({
  maxOutputLength: Math.max(mostBytes, 1),
  chunkSize: chunkSizeFor(packed, mostBytes),
});

function unlessTooLarge(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') throw error;
}

/** Left alone, 7-Zip makes its exit status ours. */
function keepingExitStatus(instance: SevenZipModule): SevenZipModule {
  const callMain = (args: string[]) => {
    const { exitCode } = process;
    try {
      return instance.callMain(args);
    } finally {
      process.exitCode = exitCode;
    }
  };
  return { ...instance, callMain };
}

let sevenZipCode: WebAssembly.Module | undefined;

export const host: Host = {
  inflate(packed, wrapper, mostBytes) {
    try {
      return bytesOf(INFLATERS[wrapper](packed, inflateOptions(packed, mostBytes)));
    } catch (error) {
      return unlessTooLarge(error);
    }
  },
  inflateAside: (packed, mostBytes) =>
    promisify(zlib.inflateRaw)(packed, inflateOptions(packed, mostBytes)).then(
      bytesOf,
      unlessTooLarge,
    ),
  inflateStart: (packed) =>
    bytesOf(zlib.inflateRawSync(packed, { finishFlush: zlib.constants.Z_SYNC_FLUSH })),
  deflateBlocks: (bytes) =>
    promisify(zlib.deflateRaw)(bytes, {
      level: DEFLATE_LEVEL,
      finishFlush: zlib.constants.Z_SYNC_FLUSH,
      // With room for all that it gives, zlib never waits for this thread.
      chunkSize: bytes.length + 1024,
    }).then(bytesOf),
  crc32: (bytes) => zlib.crc32(bytes),
  digest: (algorithm, data) => createHash(algorithm).update(data).digest('hex'),
  images,
  matchEach: async (source, texts, timeout) =>
    runInNewContext(
      'texts.map(RegExp.prototype.exec, new RegExp(source))',
      { source, texts },
      { timeout },
    ),
  async loadSevenZip() {
    const load = createRequire(import.meta.url);
    sevenZipCode ??= new WebAssembly.Module(readFileSync(load.resolve('7z-wasm/7zz.wasm')));
    return {
      code: sevenZipCode,
      start: (options) => load('7z-wasm')(options).then(keepingExitStatus),
    };
  },
};
