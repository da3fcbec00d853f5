import { chardet } from 'jschardet';

/** By the detector's names. */
const UNICODE = ['ascii', 'utf-8', 'utf-16-le', 'utf-16-be'];

export function detectAmong(codePages: readonly string[], bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: [...UNICODE, ...codePages],
    noMatchEncoding: codePages[0],
    maxBytes: bytes.length + 1,
  });
  return encoding ?? codePages[0]!;
}
