import { isSame, ownValue, type Place, type Reporter } from '@levelport/core';

export const PROPERTY = 'properties.';

/** @param field One of the part's own, such as `position`, or a property, as `properties.speed`. */
export const fieldOf = (part: object | undefined, field: string): unknown =>
  field.startsWith(PROPERTY)
    ? ownValue(ownValue(part, 'properties'), field.slice(PROPERTY.length))
    : ownValue(part, field);

export const nameOfField = (field: string): string =>
  field.startsWith(PROPERTY) ? `property ${field.slice(PROPERTY.length)}` : field;

export const fieldsOf = (part: object): string[] => [
  ...Object.keys(part).filter((field) => field !== 'properties'),
  ...Object.keys(ownValue(part, 'properties') ?? {}).map((name) => PROPERTY + name),
];

/**
 * One part of a level before and after the edits. A game's patcher says which differences it has
 * taken, and each that is left becomes an error: so no edit is ever dropped in silence.
 */
export class Pair<Part extends object> {
  /** Of an added part: the original one that it is most like, as a copy is like its model. */
  model?: Part;
  readonly #taken = new Set<string>();
  #isAccepted = false;
  #isRefused = false;

  /**
   * @param before Absent for what was added.
   * @param after Absent for what was deleted.
   * @param label For a sentence: `the layer Blocking`.
   */
  constructor(
    readonly before: Part | undefined,
    readonly after: Part | undefined,
    readonly label: string,
    readonly place: Place,
    private readonly report: Reporter,
  ) {}

  /** Takes the part's addition or deletion. An added part is then compared with its `model`. */
  accept(): void {
    this.#isAccepted = true;
  }

  /**
   * Takes these fields, as written back or as of no account. `properties` stands for all of those,
   * and `*` for every field.
   * @returns Whether any of them differs.
   */
  take(...fields: string[]): boolean {
    for (const field of fields) this.#taken.add(field);
    const before = this.before ?? this.model;
    return fields.some((field) =>
      field === '*'
        ? !isSame(before, this.after)
        : !isSame(fieldOf(before, field), fieldOf(this.after, field)),
    );
  }

  /** Takes those of these fields that were not removed, for values that the game cannot go without. */
  takeStated(...fields: string[]): boolean {
    const isRemoved = (field: string) =>
      fieldOf(this.after, field) === undefined && fieldOf(this.before, field) !== undefined;
    return this.take(...fields.filter((field) => !isRemoved(field)));
  }

  /** Reports an edit that the game cannot hold, and so settles all of this part. */
  refuse(message: string, hint?: string): void {
    this.accept();
    this.#isRefused = true;
    this.#taken.add('*');
    const { place } = this;
    this.report.add({
      severity: 'error',
      code: 'cannot-patch',
      message,
      ...(hint && { hint }),
      place,
    });
  }

  get isAccepted(): boolean {
    return this.#isAccepted;
  }

  get isRefused(): boolean {
    return this.#isRefused;
  }

  isTaken(field: string): boolean {
    const isProperty = field.startsWith(PROPERTY) && this.#taken.has('properties');
    return isProperty || this.#taken.has(field) || this.#taken.has('*');
  }
}

export type Sides<Part extends object> = Pick<Pair<Part>, 'before' | 'after'>;
