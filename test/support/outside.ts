import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const DATA =
  process.env.LEVELPORT_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));

/** A path among the real files, which are other people's work and so not in this repository. */
export const dataPath = (...parts) => join(DATA, ...parts);

export function findProgram(name) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]);
  return candidates.find((path) => existsSync(path));
}

/**
 * A `describe` for tests that need real files or outside programs. Where those are absent it is
 * skipped, saying why, unless LEVELPORT_REQUIRE_ALL is set as it is in CI. `body` does not run then,
 * so it may read the files straight away.
 */
export function describeWith({ data, programs = [] }, title, body) {
  const missing = [
    ...(data && !existsSync(dataPath(data)) ? [`the real files in ${data}`] : []),
    ...programs.filter((name) => !findProgram(name)),
  ];
  if (missing.length === 0) return describe(title, body);
  const reason = `${title} (needs ${missing.join(' and ')})`;
  const failOrSkip = process.env.LEVELPORT_REQUIRE_ALL ? test : test.skip;
  failOrSkip(reason, () => expect(missing).toEqual([]));
}
