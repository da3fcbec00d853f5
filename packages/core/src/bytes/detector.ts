import { chardet } from 'jschardet';
import { joinBytes } from '../collections.js';

/** By the detector's names. */
const UNICODE = ['ascii', 'utf-8', 'utf-16-le', 'utf-16-be'];

/** The detector also knows files by their first letters, and would take "BMW" for a bitmap. */
const EMPTY_LINES = Uint8Array.of(0x0a, 0x0a);

export function detectUnicodeOr(codePage: string, bytes: Uint8Array): string {
  const text = joinBytes([EMPTY_LINES, bytes]);
  const { encoding } = chardet.detect(text, {
    includeEncodings: [...UNICODE, codePage],
    noMatchEncoding: codePage,
    maxBytes: text.length + 1,
  });
  // It names none for a text with many control characters.
  return encoding ?? codePage;
}
