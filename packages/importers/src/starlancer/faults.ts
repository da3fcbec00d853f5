import { counted, type Place, type Reporter } from '@levelport/core';

const FAULTS = {
  dangling: {
    code: 'dangling-reference',
    heading: (count: number) => `${counted(count, 'reference leads', 'references lead')} nowhere`,
    hint: 'The numbers are kept as they are. Some retail missions have such references too.',
  },
  unknown: {
    code: 'unknown-value',
    heading: (count: number) => `${counted(count, 'value is', 'values are')} not known`,
    hint: 'They are kept as numbers. Mods add values of their own.',
  },
  notFinite: {
    code: 'damaged',
    heading: (count: number) => `${counted(count, 'record holds', 'records hold')} no finite place`,
    hint: 'They are kept without it. Try another copy of the mission.',
  },
  shortCall: {
    code: 'argument-count',
    heading: (count: number) => `${counted(count, 'call is', 'calls are')} short of an argument`,
    hint: 'Each call keeps what was pushed for it. Three retail missions have such calls too.',
  },
  longCall: {
    code: 'argument-count',
    heading: (count: number) => `${counted(count, 'call has', 'calls have')} too many arguments`,
    hint: 'Each call keeps what was pushed for it.',
  },
  unstructured: {
    code: 'not-decompiled',
    heading: (count: number) =>
      `${counted(count, 'routine is', 'routines are')} given as a listing, not as pseudo-code`,
    hint: 'The other routines are unaffected. `levelport inspect` shows the instructions.',
  },
  deadTrigger: {
    code: 'dead-trigger',
    heading: (count: number) =>
      `${counted(count, 'trigger is', 'triggers are')} dead, belonging to no object`,
    hint: 'The game never fires them. The mission editor leaves such records behind.',
  },
};

export type FaultKind = keyof typeof FAULTS;

/** Gathers what is wrong with a mission, so that many like faults make one warning. */
export class Faults {
  readonly #found = new Map<FaultKind, { place: Place; count: number; examples: string[] }>();

  /** @param mostExamples How many of each kind a warning spells out. */
  constructor(private readonly mostExamples: number) {}

  /** @param what A phrase that can stand in a list, such as `curve 2 names ship 59031`. */
  add(kind: FaultKind, what: string, place: Place): void {
    const found = this.#found.get(kind) ?? { place, count: 0, examples: [] };
    this.#found.set(kind, found);
    if (++found.count <= this.mostExamples) found.examples.push(what);
  }

  reportTo(report: Reporter): void {
    for (const [kind, { place, count, examples }] of this.#found) {
      const { code, heading, hint } = FAULTS[kind];
      const rest = count > examples.length ? `; and ${count - examples.length} more` : '';
      report.warn(code, `${heading(count)}: ${examples.join('; ')}${rest}.`, place, hint);
    }
  }
}
