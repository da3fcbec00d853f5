import { availableParallelism } from 'node:os';
import { type Diagnostic, LevelportError, mapLimited } from '@levelport/core';
import type { BatchFlags } from '../commands/flags.js';
import { failedWith, type Job, type JobResult, type Search } from './task.js';
import { type Thread, takeThread } from './threads.js';

/** Each worker holds a level and its textures, so more would cost memory for little gain. */
const MOST_DEFAULT_JOBS = 8;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const MEMORY_CHECK_MS = 50;
const IDLE_WORKER_MB = 48;

type Limits = Pick<BatchFlags, 'jobs' | 'timeout' | 'maxMemory'>;
type OnResult = (job: Job, result: JobResult) => Promise<void>;

function timedOut({ task }: Job, { timeout }: Limits): JobResult {
  const message = `Level ${task.id} was given up after ${timeout} seconds.`;
  const hint = 'Allow it more time with --timeout.';
  return failedWith(
    new LevelportError('timed-out', message, { file: task.source }, hint).toDiagnostic(),
  );
}

function outOfMemory({ task }: Job, { maxMemory }: Limits): JobResult {
  const message = `Level ${task.id} needs more memory than the limit of ${maxMemory} MB.`;
  const hint = 'Allow it more with --max-memory.';
  return failedWith(
    new LevelportError('out-of-memory', message, { file: task.source }, hint).toDiagnostic(),
  );
}

/** Runs jobs on worker threads. One that hangs or takes too much memory costs only itself. */
export class Workers {
  readonly #idle: Thread[] = [];

  constructor(private readonly limits: Limits) {}

  search(request: Search) {
    return this.#borrow((thread) => thread.call('search', request));
  }

  async run(jobs: readonly Job[], onResult: OnResult): Promise<void> {
    for (let left = jobs; left.length > 0; ) {
      const { stopped, unstarted } = await this.#runRound(left, onResult);
      // Threads share one process, so each suspect gets a worker to itself to show what it needs.
      for (const job of stopped) {
        const isGuilty =
          left.length === 1 || (await this.#runRound([job], onResult)).stopped.length > 0;
        if (isGuilty) await onResult(job, outOfMemory(job, this.limits));
      }
      left = unstarted;
    }
  }

  #stopIdle() {
    return Promise.all(this.#idle.splice(0).map((thread) => thread.stop()));
  }

  /** A worker that fails is not used again. */
  async #borrow<T>(use: (thread: Thread) => Promise<T>): Promise<T> {
    const thread = this.#idle.pop() ?? takeThread(this.limits.maxMemory);
    try {
      const result = await use(thread);
      this.#idle.push(thread);
      return result;
    } catch (error) {
      // A thread ends its current step first, and what that takes must not count against the next.
      await thread.stop();
      throw error;
    }
  }

  /** Runs jobs until all are done, the disk is full, or the workers together take too much memory. */
  async #runRound(jobs: readonly Job[], onResult: OnResult) {
    const { timeout, maxMemory } = this.limits;
    const most = this.limits.jobs ?? Math.min(MOST_DEFAULT_JOBS, availableParallelism());
    const threads = Math.min(most, jobs.length);
    const ceiling = process.memoryUsage.rss() + threads * (IDLE_WORKER_MB + maxMemory) * 2 ** 20;
    const running = new Set<AbortController>();
    let isOverBudget = false;
    const watchdog = setInterval(() => {
      isOverBudget ||= process.memoryUsage.rss() > ceiling;
      if (isOverBudget) for (const abort of running) abort.abort();
    }, MEMORY_CHECK_MS);

    let diskFull: Diagnostic | undefined;
    const stopped: Job[] = [];
    const unstarted: Job[] = [];
    const stopping: Promise<unknown>[] = [];
    let waiting = jobs.length;
    await mapLimited(jobs, threads, async (job) => {
      waiting--;
      if (diskFull) return await onResult(job, failedWith(diskFull));
      if (isOverBudget) return void unstarted.push(job);
      const abort = new AbortController();
      const timer = setTimeout(() => abort.abort(), Math.min(timeout * 1000, LONGEST_TIMER_MS));
      running.add(abort);
      const result = await this.#borrow((thread) => thread.call('runJob', job, abort.signal)).catch(
        (error) => {
          if (isOverBudget || Object(error).code === 'ERR_WORKER_OUT_OF_MEMORY') return undefined;
          if (abort.signal.aborted) return timedOut(job, this.limits);
          return failedWith(LevelportError.from(error, { file: job.task.source }).toDiagnostic());
        },
      );
      running.delete(abort);
      clearTimeout(timer);
      // A worker that is needed no more ends while its last files are put in place.
      if (waiting === 0) stopping.push(this.#stopIdle());
      if (!result) return void stopped.push(job);
      // Workers meet a full disk at different files, and once is enough to say it.
      diskFull ??= result.diagnostics.find(({ code }) => code === 'disk-full');
      const diagnostics = result.diagnostics.map((one) =>
        one.code === 'disk-full' ? diskFull! : one,
      );
      await onResult(job, { ...result, diagnostics });
    }).finally(() => clearInterval(watchdog));
    await Promise.all([...stopping, this.#stopIdle()]);
    return { stopped, unstarted };
  }
}
