import { decodeAs, detectEncoding, encodeLatin1 } from '@levelport/core';

const HIGH_BYTE = /[\x80-\xff]/;

/** A member's name with a character for each byte, as nearly all of them need no more. */
export interface StoredName {
  text: string;
  utf8: boolean;
}

/** It has the letters of 437, which the format names, and more. */
const DOS_PAGE = 'cp850';

/**
 * Of the names that are not marked as UTF-8, macOS and Linux write theirs in it all the same, and
 * Windows in its own DOS page. An archive that has been to both holds both.
 *
 * @param encoding The user's choice, if any.
 */
export async function decodeMemberNames(
  names: readonly StoredName[],
  encoding?: string,
): Promise<string[]> {
  const decoded = names.map(({ text }) => text);
  for (const [index, { text, utf8 }] of names.entries()) {
    if (!HIGH_BYTE.test(text)) continue;
    const bytes = encodeLatin1(text);
    const stated = utf8 ? 'utf-8' : encoding;
    decoded[index] = decodeAs(bytes, stated ?? (await detectEncoding(bytes, DOS_PAGE)));
  }
  return decoded;
}
