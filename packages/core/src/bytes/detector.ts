import { chardet } from 'jschardet';

/** By the detector's names. */
const UNICODE = ['ascii', 'utf-8', 'utf-16-le', 'utf-16-be'];

/** The detector also knows files by their first letters, and would take "BMW" for a bitmap. */
const EMPTY_LINES = [0x0a, 0x0a];

export function detectUnicodeOr(codePage: string, bytes: Uint8Array): string {
  const text = new Uint8Array(EMPTY_LINES.length + bytes.length);
  text.set(EMPTY_LINES);
  text.set(bytes, EMPTY_LINES.length);
  const { encoding } = chardet.detect(text, {
    includeEncodings: [...UNICODE, codePage],
    noMatchEncoding: codePage,
    maxBytes: text.length + 1,
  });
  // It names none for a text with many control characters.
  return encoding ?? codePage;
}
