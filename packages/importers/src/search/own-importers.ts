import { type Entry, LevelportError } from '@levelport/core';
import type { Importer } from '../importer.js';

/** An importer that was passed in, with its own faults put down to it and not to levelport. */
export function answerable(importer: Importer): Importer {
  async function asking<T>({ location }: Entry, claim: () => T): Promise<Awaited<T>> {
    try {
      return await claim();
    } catch (error) {
      if (error instanceof LevelportError) throw error;
      const message = `The importer "${importer.name}" failed: ${Object(error).message ?? error}`;
      const failure = new LevelportError('importer-failed', message, { file: location });
      throw Object.assign(failure, { cause: error });
    }
  }
  return {
    name: importer.name,
    claimFolder: (folder, context) =>
      asking(folder, () => importer.claimFolder?.(folder, context) ?? []),
    claimFile: (file, head, context) =>
      asking(file, () => importer.claimFile?.(file, head, context)),
  };
}
