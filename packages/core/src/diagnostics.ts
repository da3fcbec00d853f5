import type { AnyCode } from './diagnostic-codes.js';
import { hex } from './wording.js';

/** Where something was found: in a file, in the level, or both. */
export interface Place {
  /** As the user would find it, with an archive as a folder: `maps.zip/maps/dm1.bsp`. */
  file?: string;
  /** The format's own name for the part, such as `Plvl 1000` or `lump 13 (surfaces)`. */
  structure?: string;
  /** Bytes from the start of the file, or of the structure where that was unpacked. */
  offset?: number;
  line?: number;
  area?: string;
  entity?: string;
}

/** A place as messages name it: `a.pk3/maps/a.bsp, lump 13 (surfaces), offset 16 (0x10)`. */
export function describePlace({ file, structure, offset, line, area, entity }: Place): string {
  return [
    file,
    structure,
    line !== undefined && `line ${line}`,
    offset !== undefined && `offset ${offset} (${hex(offset)})`,
    area !== undefined && `area ${area}`,
    entity !== undefined && `entity ${entity}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export type Severity = 'error' | 'warning' | 'info';

export interface Diagnostic<Code extends string = AnyCode> {
  severity: Severity;
  /** Stable, in kebab case: scripts match on it. */
  code: Code;
  message: string;
  /** What the user can do next. */
  hint?: string;
  place: Place;
  /** Only for a fault in levelport itself. */
  stack?: string;
}

/** A fault in the input or the surroundings, as opposed to a fault in levelport. */
export class LevelportError extends Error {
  override readonly name = 'LevelportError';

  constructor(
    readonly code: AnyCode,
    message: string,
    readonly place: Place = {},
    readonly hint?: string,
  ) {
    super(message);
  }

  /** @internal Any error as one of ours. Another kind is a fault in levelport: the `cause`. */
  static from(error: unknown, place: Place = {}): LevelportError {
    if (error instanceof LevelportError) return error;
    const { message, stack } = Object(error) as Partial<Error>;
    const failure = new LevelportError(
      'internal-error',
      `levelport failed unexpectedly: ${message ?? String(error)}`,
      place,
      'This is a fault in levelport. Please report it, with the output of --verbose.',
    );
    return Object.assign(failure, { cause: error, stack });
  }

  toDiagnostic(severity: Severity = 'error'): Diagnostic {
    const { code, message, place, hint } = this;
    const stack = code === 'internal-error' && this.stack;
    return { severity, code, message, ...(hint && { hint }), place, ...(stack && { stack }) };
  }
}

/** Collects diagnostics. The same one said twice is kept once. */
export class Reporter {
  readonly diagnostics: Diagnostic[] = [];
  readonly #said = new Set<string>();

  add(diagnostic: Diagnostic): void {
    const key = JSON.stringify(diagnostic);
    if (this.#said.has(key)) return;
    this.#said.add(key);
    this.diagnostics.push(diagnostic);
  }

  warn(code: AnyCode, message: string, place: Place = {}, hint?: string): void {
    this.add({ severity: 'warning', code, message, ...(hint && { hint }), place });
  }

  info(code: AnyCode, message: string, place: Place = {}, hint?: string): void {
    this.add({ severity: 'info', code, message, ...(hint && { hint }), place });
  }

  /**
   * Reads one part of a file. If the part is damaged, it costs a warning and gives `undefined`.
   * @param loss What goes missing, as a sentence: `Screen 1001 is left out.`
   */
  salvage<T>(loss: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      return this.#absorb(loss, error);
    }
  }

  async salvageAsync<T>(loss: string, read: () => Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      return this.#absorb(loss, error);
    }
  }

  #absorb(loss: string, error: unknown): undefined {
    // A part is not damaged because levelport lacks the means to read it.
    if (!(error instanceof LevelportError) || error.code === 'missing-dependency') throw error;
    this.add({ ...error.toDiagnostic('warning'), message: `${error.message} ${loss}` });
    return undefined;
  }
}

/** For a reading that is only a try: `undefined` where the input does not bear it out. */
export function attempt<T>(read: () => T): T | undefined {
  return new Reporter().salvage('', read);
}

export function attemptAsync<T>(read: () => Promise<T>): Promise<T | undefined> {
  return new Reporter().salvageAsync('', read);
}
