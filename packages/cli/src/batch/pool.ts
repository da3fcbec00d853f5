import { type Diagnostic, LevelportError, mapLimited } from '@levelport/core';
import type { Tinypool } from 'tinypool';
import { failedWith, type Job, type JobResult, type Search } from './task.js';
import { type Limits, LONGEST_TIMER_MS, startThreads } from './threads.js';
import type { search } from './worker.js';

const MEMORY_CHECK_MS = 50;
const IDLE_WORKER_MB = 48;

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
  #pool?: Tinypool;

  constructor(
    private readonly limits: Limits,
    started: Tinypool,
  ) {
    this.#pool = started;
  }

  search(request: Search): ReturnType<typeof search> {
    this.#pool ??= startThreads(this.limits);
    return this.#pool.run(request, { name: 'search' });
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

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#pool?.destroy();
    this.#pool = undefined;
  }

  /**
   * Runs jobs until all are done, the disk is full, or the workers together take too much memory.
   *
   * Memory is watched from outside. A worker's own heap limit would not count its buffers, and
   * reaching it in one large step ends the whole process, so that limit is kept well out of the way.
   */
  async #runRound(jobs: readonly Job[], onResult: OnResult) {
    const { timeout, maxMemory } = this.limits;
    this.#pool ??= startThreads(this.limits);
    const pool = this.#pool;
    const threads = Math.min(pool.options.maxThreads, jobs.length);
    const ceiling = process.memoryUsage.rss() + threads * (IDLE_WORKER_MB + maxMemory) * 2 ** 20;
    const running = new Set<AbortController>();
    let isOverBudget = false;
    let stopping: Promise<unknown>[] = [];
    const watchdog = setInterval(() => {
      if (isOverBudget || process.memoryUsage.rss() <= ceiling) return;
      isOverBudget = true;
      stopping = pool.threads.map((thread) => thread.terminate());
      for (const abort of running) abort.abort();
    }, MEMORY_CHECK_MS);

    let diskFull: Diagnostic | undefined;
    const stopped: Job[] = [];
    const unstarted: Job[] = [];
    await mapLimited(jobs, threads, async (job) => {
      if (diskFull) return await onResult(job, failedWith(diskFull));
      if (isOverBudget) return void unstarted.push(job);
      const abort = new AbortController();
      const timer = setTimeout(() => abort.abort(), Math.min(timeout * 1000, LONGEST_TIMER_MS));
      running.add(abort);
      const result: JobResult | undefined = await pool
        .run(job, { signal: abort.signal })
        .catch((error) => {
          if (isOverBudget || Object(error).code === 'ERR_WORKER_OUT_OF_MEMORY') return undefined;
          if (abort.signal.aborted) return timedOut(job, this.limits);
          return failedWith(LevelportError.from(error, { file: job.task.source }).toDiagnostic());
        });
      running.delete(abort);
      clearTimeout(timer);
      if (!result) return void stopped.push(job);
      // Workers meet a full disk at different files, and once is enough to say it.
      diskFull ??= result.diagnostics.find(({ code }) => code === 'disk-full');
      const diagnostics = result.diagnostics.map((one) =>
        one.code === 'disk-full' ? diskFull! : one,
      );
      await onResult(job, { ...result, diagnostics });
    });
    clearInterval(watchdog);
    // A thread ends its current step first, and what that takes must not count in the next round.
    await Promise.all([...stopping, this[Symbol.asyncDispose]()]);
    return { stopped, unstarted };
  }
}
