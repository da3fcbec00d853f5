import { existsSync } from 'node:fs';

/** For each option whose value may be left out: whether the word after it is such a value. */
const IS_VALUE = new Map([
  ['--overlay', (word: string) => !/[.*?/\\]/.test(word) && !existsSync(word)],
  ['--write-remap', (word: string) => /\.json$/i.test(word)],
]);

/** Gives such an option an empty value where an input follows it, which it would otherwise swallow. */
export function withOptionalValuesClosed(words: readonly string[]): string[] {
  return words.map((word, index) => {
    const next = words[index + 1];
    return next !== undefined && IS_VALUE.get(word)?.(next) === false ? `${word}=` : word;
  });
}
