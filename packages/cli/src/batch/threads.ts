// This imports nothing of levelport's, so that the first worker boots while the rest is loaded.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Calls } from './worker.js';

/**
 * Memory is watched from outside. A worker's heap limit would not count its buffers, and reaching
 * it in one large step ends the whole process, so that limit is kept well out of the way.
 */
const HEAP_LIMIT_MB = 2 ** 16;

/** Half the usual. Buffers that die young are then freed before they add up to a full collection. */
const NURSERY_MB = 24;

/** A worker, which takes one call at a time. Only a call keeps the process alive. */
export class Thread {
  // The build puts `worker.ts` beside this file.
  readonly #worker = new Worker(new URL('./worker.js', import.meta.url), {
    resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB, maxYoungGenerationSizeMb: NURSERY_MB },
  });
  /** Rejects with what the worker died of. */
  readonly #death = once(this.#worker, 'exit').then(() =>
    Promise.reject(new Error('A worker stopped before its work was done.')),
  );

  constructor() {
    this.#worker.unref();
    // It is reported by the call that it cuts short.
    this.#death.catch(() => {});
  }

  async call<Name extends keyof Calls>(
    name: Name,
    request: Parameters<Calls[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    this.#worker.postMessage({ name, request });
    const [result] = await Promise.race([once(this.#worker, 'message', { signal }), this.#death]);
    return result;
  }

  stop(): Promise<number> {
    return this.#worker.terminate();
  }
}

let early: Thread | undefined;

/** A worker takes longer to boot than the command line takes to read. */
export function startFirstThread(): void {
  early = new Thread();
}

export function takeThread(): Thread {
  const thread = early ?? new Thread();
  early = undefined;
  return thread;
}
