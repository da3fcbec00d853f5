import { safeName, safePath, UniqueNames } from '@levelport/core';
import { LEDGER_FOLDER } from '@levelport/exporters/writer';

/** Leaves room for the level, the format and its files within the 260 characters of Windows. */
const LONGEST_SOURCE_PATH = 100;

/** Gives each level of a run a path of its own in the output folder. */
export class OutputPaths {
  readonly #names = new UniqueNames([LEDGER_FOLDER, 'index.html']);

  take(sourceName: string, levelId: string): string {
    if (sourceName === levelId) return this.#names.take(safeName(levelId));
    const whole = safePath(sourceName).replace(/^\.levelport(?=\/|$)/i, '_levelport');
    const source =
      whole.length > LONGEST_SOURCE_PATH ? safeName(whole.replaceAll('/', '-')) : whole;
    return this.#names.take(`${source}/${safeName(levelId)}`);
  }
}
