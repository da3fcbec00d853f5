import type { Place } from '@levelport/core';

export interface TalliedFault<Kind> {
  kind: Kind;
  count: number;
  /** The words for the first few. */
  examples: string[];
  /** Of the first. */
  place: Place;
}

/** Damage tends to hit records by the thousand. This counts like faults, for one warning a kind. */
export class FaultTally<Kind> {
  readonly #byKind = new Map<Kind, TalliedFault<Kind>>();

  constructor(private readonly mostExamples: number) {}

  add(kind: Kind, example: string, place: Place): void {
    const fault = this.#byKind.get(kind) ?? { kind, count: 0, examples: [], place };
    this.#byKind.set(kind, fault);
    if (++fault.count <= this.mostExamples) fault.examples.push(example);
  }

  /** In the order in which each kind was first met. */
  all(): TalliedFault<Kind>[] {
    return [...this.#byKind.values()];
  }
}
