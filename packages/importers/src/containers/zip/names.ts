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
 * Windows in its own DOS page.
 *
 * @param encoding The user's choice, if any.
 */
export async function decodeMemberNames(
  names: readonly StoredName[],
  encoding?: string,
): Promise<string[]> {
  const unmarked = names.flatMap(({ text, utf8 }) => (utf8 ? [] : `${text}\n`)).join('');
  const ofUnmarked = encoding ?? (await detectEncoding(encodeLatin1(unmarked), DOS_PAGE));
  return names.map(({ text, utf8 }) =>
    HIGH_BYTE.test(text) ? decodeAs(encodeLatin1(text), utf8 ? 'utf-8' : ofUnmarked) : text,
  );
}
