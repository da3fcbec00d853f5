import { existsSync } from 'node:fs';
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import { realPathOf } from './disk.js';

/** Whether writing at a path, which need not exist yet, would write to a file or into a folder. */
export function liesWithin(path: string, outer: string): boolean {
  // Files that were given by their bytes have no absolute path.
  if (!isAbsolute(outer)) return false;
  let nearest = resolve(path);
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  return (realPathOf(nearest) + sep).startsWith(realPathOf(outer) + sep);
}
