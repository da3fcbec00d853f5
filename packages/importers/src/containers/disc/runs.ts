import { type Contents, joinBytes, storedContents, sumOf, type TreeFile } from '@levelport/core';
import type { StoredMember } from '../container.js';

/** A stretch of an image, in bytes. */
export interface Run {
  start: number;
  size: number;
}

/** A file on a disc. Each fork is the runs that it is made of. */
export interface DiscFile {
  path: string;
  data: Run[];
  fork: Run[];
  finder?: { type: string; creator: string };
  /** The target of a symbolic link. */
  link?: string;
}

/** Several times what the fullest CD holds. */
export const MOST_DISC_FILES = 2 ** 18;

export const sizeOf = (runs: Run[]) => sumOf(runs, ({ size }) => size);

export function contentsOfRuns(image: TreeFile, runs: Run[], structure: string): Contents {
  if (runs.length === 1) return storedContents(image, runs[0]!.start, runs[0]!.size, structure);
  async function readRange(offset: number, length: number) {
    const parts: Uint8Array[] = [];
    let passed = 0;
    for (const { start, size } of runs) {
      const [from, to] = [Math.max(0, offset - passed), Math.min(size, offset + length - passed)];
      if (from < to)
        parts.push(await storedContents(image, start + from, to - from, structure).read());
      passed += size;
    }
    return joinBytes(parts);
  }
  const size = sizeOf(runs);
  return { size, read: () => readRange(0, size), readRange };
}

/** A fork that knows where in the image it starts. */
export interface Placed extends Contents {
  start?: number;
}

export function memberOf(image: TreeFile, file: DiscFile): StoredMember {
  const placed = (runs: Run[]): Placed => ({
    ...contentsOfRuns(image, runs, `member ${file.path}`),
    start: runs[0]?.start,
  });
  const { path, finder, link } = file;
  const fork = sizeOf(file.fork) > 0 ? placed(file.fork) : undefined;
  const mac = (finder || fork) && { type: '', creator: '', ...finder, fork };
  return { path, link, contents: placed(file.data), mac };
}
