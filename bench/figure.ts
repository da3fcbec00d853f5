/** One measured line of the report. */
export interface Figure {
  name: string;
  value: number;
  unit: 'x' | 'MB' | 's';
  atLeast?: number;
  atMost?: number;
  /** What the value was worked out from, such as `0.31 s against 1.20 s`. */
  detail?: string;
}

/** A file in `cases/` exports one of these as its default. */
export type Case = (bench: {
  /** An empty folder, removed afterwards. */
  scratch: string;
  /** Says that a figure cannot be measured here, and what it needs. */
  skip(reason: string): void;
}) => AsyncIterable<Figure>;

/** How much longer than the first release a run may take to start. */
export const START_UP_SECONDS = 0.15;

export const against = (ours: number, theirs: number) =>
  `${ours.toFixed(2)} s against ${theirs.toFixed(2)} s`;
