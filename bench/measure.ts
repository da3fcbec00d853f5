import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const PEAK_MEMORY = fileURLToPath(new URL('./peak-memory.cjs', import.meta.url));

/** One whole process. */
export interface Command {
  program: string;
  args: string[];
  env?: Record<string, string>;
  cwd?: string;
  /** The exit status that counts as success. */
  status?: number;
}

export const levelport = (...args: string[]): Command => node(CLI, ...args);

export const node = (...args: string[]): Command => ({ program: process.execPath, args });

export function run({ program, args, env, cwd, status = 0 }: Command): string {
  // Extra certificates add 50 ms to each start of Node, and belong to the machine, not the work.
  const { NODE_EXTRA_CA_CERTS: _, ...inherited } = process.env;
  const result = spawnSync(program, args, {
    cwd,
    env: { ...inherited, ...env },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (result.status === status) return result.output[3] ?? '';
  throw new Error(`${program} ${args.join(' ')} failed: ${result.error ?? result.stderr}`);
}

/**
 * The median seconds of each side, where a side is one command or several in a row. The sides take
 * turns, so that a change in the machine's load falls on all of them.
 */
export function timeSideBySide(
  sides: (Command | Command[])[],
  { runs = 5, beforeEach = () => {} } = {},
): number[] {
  const seconds = sides.map((): number[] => []);
  for (let round = 0; round < runs; round++) {
    sides.forEach((side, index) => {
      beforeEach();
      const start = performance.now();
      for (const command of [side].flat()) run(command);
      seconds[index].push((performance.now() - start) / 1000);
    });
  }
  return seconds.map((times) => times.sort((a, b) => a - b)[Math.floor(runs / 2)]);
}

/** The peak resident memory of a Node command, in MB. */
export function peakMegabytes(command: Command): number {
  const kibibytes = run({ ...command, args: ['--require', PEAK_MEMORY, ...command.args] });
  return (Number(kibibytes) * 1024) / 1e6;
}
