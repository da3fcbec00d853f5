import { join, resolve } from 'node:path';
import { LevelportError } from '@levelport/core';
import { digestOnDisk, type WrittenFile } from './ledger.js';

/** What decides whether a file in the output folder may be replaced. */
export interface Permissions {
  /** The output folder, which holds the ledger. */
  root: string;
  /** Replace files that somebody else wrote or changed. */
  force?: boolean;
  /** Whether a file, by its absolute path, was read to make this export. */
  isInput?(file: string): boolean;
}

/** `edited` has changes that levelport has nothing to add to; `contested` would lose somebody's work. */
export type Standing = 'absent' | 'current' | 'outdated' | 'edited' | 'contested';

const isOurs = (digest: string, earlier?: WrittenFile) =>
  digest === earlier?.digest || digest === earlier?.replaces;

/**
 * How what is on disk at `path` stands to a new file with the digest `wanted`.
 * `replaces` is its digest, if levelport wrote it.
 */
export function judgeTarget(
  { root, force, isInput }: Permissions,
  path: string,
  wanted: string,
  earlier?: WrittenFile,
): { standing: Standing; replaces?: string } {
  const found = digestOnDisk(root, path, earlier);
  if (found === undefined) return { standing: 'absent' };
  if (found === wanted) return { standing: 'current' };
  if (isInput?.(resolve(root, path))) {
    const [message, place] = ['The output would replace this input.', { file: join(root, path) }];
    throw new LevelportError(
      'would-overwrite',
      message,
      place,
      'Choose another output folder with -o.',
    );
  }
  if (isOurs(found, earlier)) return { standing: 'outdated', replaces: found };
  if (force) return { standing: 'outdated' };
  return { standing: earlier?.digest === wanted ? 'edited' : 'contested' };
}

/** Sorts the files that an export no longer makes. Those that are gone, or are inputs, are neither. */
export function judgeLeftovers({ root, isInput }: Permissions, files: Iterable<WrittenFile>) {
  const [untouched, edited]: [WrittenFile[], WrittenFile[]] = [[], []];
  for (const file of files) {
    const found = digestOnDisk(root, file.path, file);
    if (found === undefined || isInput?.(resolve(root, file.path))) continue;
    (isOurs(found, file) ? untouched : edited).push(file);
  }
  return { untouched, edited };
}
