import { type Entry, LevelportError } from '@levelport/core';
import type { Importer, Source, SourceLevel } from '../importer.js';

/** An importer that was passed in, with its own faults put down to it and not to levelport. */
export function answerable(importer: Importer): Importer {
  async function asking<T>({ location }: Entry, step: () => Promise<T>): Promise<T> {
    try {
      return await step();
    } catch (error) {
      if (error instanceof LevelportError) throw error;
      const message = `The importer "${importer.name}" failed: ${Object(error).message ?? error}`;
      const failure = new LevelportError('importer-failed', message, { file: location });
      throw Object.assign(failure, { cause: error });
    }
  }

  /** Field by field, as a spread would lose what a class instance has on its prototype. */
  function answerableSource(source: Source): Source {
    const { game, format, evidence, title, author, details, home } = source;
    if (!home?.address) throw new Error('its source needs a file or folder as `home`.');
    const levels = source.levels.map((level): SourceLevel => {
      const { id, title, path, details } = level;
      return {
        id,
        title,
        path,
        details,
        load: (context) => asking(home, () => level.load(context)),
      };
    });
    const covers = source.covers?.bind(source);
    return { game, format, evidence, title, author, details, home, covers, levels };
  }

  return {
    name: importer.name,
    claimFolder: (folder, context) =>
      asking(folder, async () =>
        ((await importer.claimFolder?.(folder, context)) ?? []).map(answerableSource),
      ),
    claimFile: (file, head, context) =>
      asking(file, async () => {
        const source = await importer.claimFile?.(file, head, context);
        return source ? answerableSource(source) : undefined;
      }),
  };
}
