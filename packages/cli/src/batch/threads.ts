// This imports nothing of levelport's, so that the first worker boots while the rest is loaded.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Calls } from './worker.js';

/**
 * Memory is watched from outside. A worker's heap limit would not count its buffers, and reaching
 * it in one large step ends the whole process, so that limit is kept well out of the way.
 */
const LEAST_HEAP_MB = 4096;

/** Half the usual. Buffers that die young are then freed before they add up to a full collection. */
const NURSERY_MB = 24;

/** A worker, which takes one call at a time. Only a call keeps the process alive. */
export class Thread {
  readonly #worker: Worker;
  #causeOfDeath?: unknown;

  constructor(readonly heapMb: number) {
    // The build puts `worker.ts` beside this file.
    this.#worker = new Worker(new URL('./worker.js', import.meta.url), {
      resourceLimits: { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: NURSERY_MB },
    });
    this.#worker.unref();
    this.#worker.on('error', (error) => (this.#causeOfDeath ??= error));
    this.#worker.on('exit', () =>
      this.#worker.emit('error', new Error('A worker stopped before its work was done.')),
    );
  }

  async call<Name extends keyof Calls>(
    name: Name,
    request: Parameters<Calls[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    if (this.#causeOfDeath) throw this.#causeOfDeath;
    this.#worker.ref();
    this.#worker.postMessage({ name, request });
    const [result] = await once(this.#worker, 'message', { signal });
    this.#worker.unref();
    return result;
  }

  stop(): Promise<number> {
    return this.#worker.terminate();
  }
}

let early: Thread | undefined;

/** A worker takes longer to boot than the command line takes to read. */
export function startFirstThread(): void {
  early = new Thread(LEAST_HEAP_MB);
}

/** @param maxMemory In MB. */
export function takeThread(maxMemory: number): Thread {
  const heapMb = Math.max(LEAST_HEAP_MB, 2 * maxMemory);
  const thread = early?.heapMb === heapMb ? early : new Thread(heapMb);
  if (thread !== early) void early?.stop();
  early = undefined;
  return thread;
}
