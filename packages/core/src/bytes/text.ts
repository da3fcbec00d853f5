// The encoding of a text is the one that its format fixes or that it declares, else the one that
// the user names, else the detector's answer.
import iconv from 'iconv-lite';
import { hasSignature } from './search.js';

const BYTE_ORDER_MARKS = [
  ['\xef\xbb\xbf', 'utf-8'],
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
] as const;

const NO_MARK = { addBOM: false };

/** iconv-lite also knows two ways to spell bytes, which are no encodings of text. */
export const isKnownEncoding = (name: string): boolean =>
  iconv.encodingExists(name) && !/^(hex|base-?64)$/i.test(name);

/** For bytes whose encoding is known. A byte-order mark is dropped. */
export const decodeAs = (bytes: Uint8Array, encoding: string): string =>
  iconv.decode(bytes, encoding);

/** A character for each byte. iconv-lite is five times as fast at it under the name `binary`. */
export const decodeLatin1 = (bytes: Uint8Array): string => decodeAs(bytes, 'binary');

export const encodeAs = (text: string, encoding: string): Uint8Array =>
  iconv.encode(text, encoding);

export const encodeLatin1 = (text: string): Uint8Array => iconv.encode(text, 'latin1');

export const decodeWindows1252 = (bytes: Uint8Array): string => decodeAs(bytes, 'windows-1252');

export const decodeMacRoman = (bytes: Uint8Array): string => decodeAs(bytes, 'macintosh');

export const encodingByMark = (bytes: Uint8Array): string | undefined =>
  BYTE_ORDER_MARKS.find(([mark]) => hasSignature(bytes, mark))?.[1];

/** The decoder puts U+FFFD for bytes that make no sense, but a Unicode text may also spell it. */
export const fitsEncoding = (bytes: Uint8Array, encoding: string): boolean =>
  !decodeAs(bytes, encoding).includes('\ufffd') ||
  (/^utf/i.test(encoding) &&
    decodeLatin1(bytes).includes(decodeLatin1(iconv.encode('\ufffd', encoding, NO_MARK))));

/**
 * The detector takes a tenth of a second to load, so it is not asked about plain ASCII.
 * It chooses between Unicode and one code page. Offered a second page, it takes some short
 * Western texts for Russian or Polish.
 */
export async function detectEncoding(bytes: Uint8Array, codePage = 'cp1252'): Promise<string> {
  if (!/[\0\x80-\xff]/.test(decodeLatin1(bytes))) return 'utf-8';
  return (await import('./detector.js')).detectUnicodeOr(codePage, bytes);
}

/** @param encoding The user's choice, if any. */
export async function decodePlainText(bytes: Uint8Array, encoding?: string): Promise<string> {
  return decodeAs(bytes, encodingByMark(bytes) ?? encoding ?? (await detectEncoding(bytes)));
}

/** The quick test for JSON or XML: a bracket, or white space or a byte-order mark before one. */
export const mayBeMarkup = ([first = 0]: Uint8Array) =>
  first <= 0x20 || first >= 0x80 || '{<'.includes(String.fromCharCode(first));

/** The start of a JSON or XML file, well enough to tell its kind by its ASCII words. */
export const decodeHead = (head: Uint8Array): string =>
  decodeAs(head, encodingByMark(head) ?? 'utf-8');
