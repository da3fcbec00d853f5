import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';

const made = [];

export function removeTempFolders() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true });
}

export function writeFiles(folder, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}

/** A new folder holding `files`, removed when the test file is done. */
export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'levelport-'));
  made.push(folder);
  writeFiles(folder, files);
  return folder;
}

/** Every file below a folder, by its path with forward slashes. The ledger is left out. */
export function readFiles(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((path) => !path.includes('.levelport/'));
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path))]));
}
