import { decodeAs, detectEncoding, encodeLatin1, fitsEncoding } from '@levelport/core';

const HIGH_BYTE = /[\x80-\xff]/;

/** A member's name with a character for each byte, as nearly all of them need no more. */
export interface StoredName {
  text: string;
  utf8: boolean;
}

/** 850 has the letters of 437, which the format names, and more. 866 is Russian. */
const DOS_PAGES = ['cp850', 'cp866'];
/** The rest of a name is the same in every page, and only misleads the detector. */
const TELLING_LETTERS = /[a-z]?[\x80-\xff]+[a-z]?/gi;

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
  const accented = names.filter(({ text }) => HIGH_BYTE.test(text));
  if (accented.length === 0) return names.map(({ text }) => text);
  const isUtf8 = ({ text, utf8 }: StoredName) =>
    utf8 || (!encoding && fitsEncoding(encodeLatin1(text), 'utf-8'));
  const inPage = new Set(accented.filter((name) => !isUtf8(name)));
  const sample = [...inPage].flatMap(({ text }) => text.match(TELLING_LETTERS)!).join('');
  const page = encoding ?? (await detectEncoding(encodeLatin1(sample), ...DOS_PAGES));
  return names.map((name) =>
    HIGH_BYTE.test(name.text)
      ? decodeAs(encodeLatin1(name.text), inPage.has(name) ? page : 'utf-8')
      : name.text,
  );
}
