import { plain, styled } from './terminal.js';

const BAR_CELLS = 24;
const CLEAR_LINE = '\r\x1b[2K';

type Output = Pick<NodeJS.WriteStream, 'isTTY' | 'columns'> & { write(text: string): unknown };

export function describeDuration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A bar with the time left on a terminal, and a plain line for each level elsewhere. */
export class Progress {
  readonly #startMs: number;
  #done = 0;

  constructor(
    private readonly total: number,
    private readonly output: Output = process.stderr,
    private readonly now = () => performance.now(),
  ) {
    this.#startMs = now();
    if (output.isTTY) this.#drawBar('');
  }

  advance(name: string): void {
    this.#done++;
    if (this.output.isTTY) this.#drawBar(plain(name));
    else this.output.write(`[${this.#done}/${this.total}] ${plain(name)}\n`);
  }

  finish(): void {
    if (this.output.isTTY) this.output.write(CLEAR_LINE);
  }

  #drawBar(name: string): void {
    const filled = Math.round((BAR_CELLS * this.#done) / this.total);
    const secondsEach = (this.now() - this.#startMs) / 1000 / this.#done;
    const left =
      this.#done > 0 ? `, ${describeDuration(secondsEach * (this.total - this.#done))} left` : '';
    const room = Math.max(0, (this.output.columns || 80) - BAR_CELLS - 2);
    const text = `${this.#done}/${this.total}${left}  ${name}`.slice(0, room);
    const bar = styled('green', '█'.repeat(filled)) + styled('dim', '░'.repeat(BAR_CELLS - filled));
    this.output.write(`${CLEAR_LINE}${bar} ${text}`);
  }
}
