import { type Diagnostic, describePlace, LevelportError } from 'levelport';
import { commandHint, type GivenFile, type Note } from '../messages.js';

// Each engine has its own words for these, and none has a code.
const NO_MEMORY =
  /allocation (failed|size overflow)|out of memory|invalid array buffer length|(could not|cannot|failed to) (allocate|enlarge)/i;
const STALE = /file could not be read|file or directory could not be found/i;
const NOT_FETCHED = /dynamically imported module|importing a module script/i;

export function diagnosticOf(error: unknown, file?: string): Diagnostic {
  if (error instanceof LevelportError) return error.toDiagnostic();
  const message = `levelport failed unexpectedly: ${Object(error).message ?? error}`;
  const hint = 'This is a fault in levelport. Please report it.';
  return { severity: 'error', code: 'internal-error', message, hint, place: { file } };
}

/** Hints are written for the command. */
export function forThePage(hint: string): string {
  const reworded = hint
    .replace(/ with --assets/, ' under “Game files”')
    .replace(', with the output of --verbose', '')
    .replace('`levelport --help` lists the games. ', '');
  const flags = /(?<=^| )--[a-z-]+/g;
  return flags.test(reworded) ? `With the command: ${reworded.replace(flags, '`$&`')}` : reworded;
}

/** Turns the diagnostics of one job into what the page shows. */
export class Notes {
  /** A worker remembers a module that it could not fetch, and never gives memory back. */
  hasSpoiltWorker = false;

  constructor(
    private readonly files: readonly GivenFile[],
    private readonly verb: string,
  ) {}

  ofAll(diagnostics: readonly Diagnostic[]): Note[] {
    return diagnostics.map((diagnostic) => this.#of(diagnostic));
  }

  ofError(error: unknown): Note {
    return this.#of(diagnosticOf(error));
  }

  #of({ severity, code, message, hint, place }: Diagnostic): Note {
    const note = { severity, code, message, where: describePlace(place) };
    const browsers = this.#faultOfBrowser(message);
    this.hasSpoiltWorker ||= browsers !== undefined;
    const isEmpty = ({ name, bytes }: GivenFile) => name === place.file && bytes.size === 0;
    if (code === 'unknown-format' && this.files.some(isEmpty))
      hint = 'If it is a classic Mac file, zip it first: a page cannot see its resource fork.';
    if (STALE.test(message))
      note.message = 'A page cannot read a file that was saved or moved after it was chosen.';
    const wantsAssets = code === 'missing-art' || hint?.includes('--assets');
    return { ...note, ...(browsers ?? { hint: hint && forThePage(hint), wantsAssets }) };
  }

  #faultOfBrowser(said: string): Partial<Note> | undefined {
    if (NO_MEMORY.test(said)) {
      const message = 'This needs more memory than the browser gives a page.';
      return { code: 'out-of-memory', message, hint: commandHint(this.files, this.verb) };
    }
    if (!NOT_FETCHED.test(said)) return undefined;
    const message = 'A part of the converter could not be loaded.';
    return { code: 'missing-dependency', message, hint: 'Check the connection, and try again.' };
  }
}
