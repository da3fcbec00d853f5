// This imports nothing of levelport's, so that the first worker boots while the rest is loaded.
import { availableParallelism } from 'node:os';
import { Tinypool } from 'tinypool';
import type { BatchFlags } from '../commands/flags.js';

/** Each worker holds a level and its textures, so more would cost memory for little gain. */
const MOST_DEFAULT_JOBS = 8;
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
const LEAST_HEAP_MB = 4096;

export type Limits = Pick<BatchFlags, 'jobs' | 'timeout' | 'maxMemory'>;

/** Starts one worker, and more as there is work for them. */
export function startThreads({ jobs, maxMemory }: Limits): Tinypool {
  const pool = new Tinypool({
    // The build puts `worker.ts` beside this file.
    filename: new URL('./worker.js', import.meta.url).href,
    minThreads: 1,
    maxThreads: jobs ?? Math.min(MOST_DEFAULT_JOBS, availableParallelism()),
    idleTimeout: LONGEST_TIMER_MS,
    resourceLimits: { maxOldGenerationSizeMb: Math.max(LEAST_HEAP_MB, 2 * maxMemory) },
  });
  // A worker's death also reaches the job that it was running, which is where it is reported.
  return pool.on('error', () => {});
}
