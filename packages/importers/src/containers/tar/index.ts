import { hasSignature } from '@levelport/core';
import type { Container } from '../container.js';
import { isTarHeader } from './header.js';
import type { Packer } from './streams.js';

export const tar: Container = {
  name: 'tar',
  recognises: (_file, head) => isTarHeader(head),
  list: async (file, report) => (await import('./members.js')).listTar(file, report),
};

const stream = (name: Packer, isStart: (head: Uint8Array) => boolean): Container => ({
  name,
  recognises: (_file, head) => isStart(head),
  list: async (file, report) => (await import('./streams.js')).listStream(file, name, report),
});

/** A frame, or the note of its size that pzstd puts before each. */
const ZSTANDARD_STARTS = ['\x28\xb5\x2f\xfd', '\x50\x2a\x4d\x18\x04\0\0\0'];

/** Each packs one file, which is most often a tar. */
export const packedStreams = [
  stream('gzip', (head) => hasSignature(head, '\x1f\x8b\x08')),
  stream('bzip2', (head) => hasSignature(head, 'BZh') && hasSignature(head, '1AY&SY', 4)),
  stream('xz', (head) => hasSignature(head, '\xfd7zXZ\0')),
  stream('Zstandard', (head) => ZSTANDARD_STARTS.some((start) => hasSignature(head, start))),
];
