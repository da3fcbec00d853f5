import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import {
  compareText,
  type Diagnostic,
  decodeText,
  describeFileError,
  LevelportError,
  listSome,
} from '@levelport/core';

const WILDCARD = /[*?]/;

/** `*` is any text and `?` any one character. Letter case does not count. */
function globMatcher(glob: string): (text: string) => boolean {
  const source = glob
    .normalize()
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  const pattern = new RegExp(`^${source}$`, 'isu');
  return (text) => pattern.test(text.normalize());
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder || '.', { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.'))
      .sort((a, b) => compareText(a.name, b.name));
  } catch {
    return [];
  }
}

function matchPath(base: string, [segment, ...rest]: string[]): string[] {
  if (segment === undefined) return existsSync(base) ? [base] : [];
  if (!WILDCARD.test(segment)) return matchPath(join(base, segment), rest);
  if (segment === '**') {
    const below = entriesOf(base).filter((entry) => entry.isDirectory());
    return [
      ...matchPath(base, rest),
      ...below.flatMap(({ name }) => matchPath(join(base, name), [segment, ...rest])),
    ];
  }
  const matches = globMatcher(segment);
  return entriesOf(base).flatMap(({ name }) =>
    matches(name) ? matchPath(join(base, name), rest) : [],
  );
}

/** Windows shells leave wildcards to the program. One that matches nothing stays, to be reported. */
export function expandWildcards(input: string): string[] {
  if (!WILDCARD.test(input) || existsSync(input)) return [input];
  const { root } = parse(input);
  const found = matchPath(root, input.slice(root.length).split(/[/\\]/).filter(Boolean));
  return found.length > 0 ? found : [input];
}

function readList(file: string): string[] {
  try {
    // Explorer's "Copy as path" puts quotes around each line.
    return decodeText(readFileSync(file === '-' ? 0 : file))
      .split(/\r\n?|\n|\0/)
      .map((line) => line.replace(/^"(.*)"$/, '$1'))
      .filter((line) => line.trim() !== '');
  } catch (error) {
    throw describeFileError(error, 'read', file);
  }
}

export function gatherInputs(inputs: readonly string[], filesFrom?: string): string[] {
  const listed = filesFrom === undefined ? [] : readList(filesFrom);
  return [...new Set([...inputs, ...listed].flatMap(expandWildcards))];
}

/** The test for `--level`. */
export function levelFilter(
  globs: readonly string[] = ['*'],
): (level: { id: string; title: string }) => boolean {
  const matchers = globs.map(globMatcher);
  return ({ id, title }) => matchers.some((matches) => matches(id) || matches(title));
}

/** Why a search came up empty, unless an error has said so already. */
export function nothingFound(
  inputs: readonly string[],
  passedOver: readonly string[],
  said: readonly Diagnostic[],
): Diagnostic[] {
  const failure = (message: string, hint: string) => [
    new LevelportError('no-level', message, {}, hint).toDiagnostic(),
  ];
  if (passedOver.length > 0)
    return failure('No level matches --level.', `The levels are ${listSome(passedOver, 12)}.`);
  if (said.some(({ severity }) => severity === 'error')) return [];
  return failure(
    `No level was found in ${listSome(inputs) || 'an empty list'}.`,
    '`levelport --help` lists the games.',
  );
}
