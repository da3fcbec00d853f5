import { availableParallelism } from 'node:os';
import { LevelportError, mapLimited } from '@levelport/core';
import { Tinypool } from 'tinypool';
import type { BatchFlags } from '../commands/options.js';
import type { Job } from './run-task.js';
import type { Outcome } from './task.js';

/** Each worker holds a level and its textures, so more would cost memory for little gain. */
const MOST_DEFAULT_JOBS = 8;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function describeLoss(
  error: unknown,
  { task }: Job,
  { timeout, maxMemory }: BatchFlags,
): LevelportError {
  const place = { file: task.source };
  const { name, code } = Object(error) as NodeJS.ErrnoException;
  if (name === 'AbortError') {
    const message = `Level ${task.id} was given up after ${timeout} seconds.`;
    return new LevelportError('timed-out', message, place, 'Allow it more time with --timeout.');
  }
  if (code !== 'ERR_WORKER_OUT_OF_MEMORY') return LevelportError.from(error, place);
  const message = `Level ${task.id} needs more than its worker's ${maxMemory} MB.`;
  return new LevelportError('out-of-memory', message, place, 'Allow it more with --max-memory.');
}

/** Runs jobs on worker threads. One that hangs or runs out of memory costs only its own worker. */
export async function runInPool(
  jobs: readonly Job[],
  flags: BatchFlags,
  onOutcome: (job: Job, outcome: Outcome) => void,
): Promise<void> {
  const threads = Math.min(
    jobs.length,
    flags.jobs ?? Math.min(MOST_DEFAULT_JOBS, availableParallelism()),
  );
  const pool = new Tinypool({
    // The build puts every chunk into one folder.
    filename: new URL('./worker.js', import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    resourceLimits: { maxOldGenerationSizeMb: flags.maxMemory },
  });
  // A worker's death also reaches the job that it was running, which is where it is reported.
  pool.on('error', () => {});
  await mapLimited(jobs, threads, async (job) => {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), Math.min(flags.timeout * 1000, LONGEST_TIMER_MS));
    const outcome: Outcome = await pool.run(job, { signal: abort.signal }).catch((error) => ({
      files: [],
      diagnostics: [describeLoss(error, job, flags).toDiagnostic()],
      usedRules: [],
    }));
    clearTimeout(timer);
    onOutcome(job, outcome);
  });
  await pool.destroy();
}
