import type { Inputs, Note, Packed, Reply, Request } from '../messages.js';
import type { JOBS } from '../worker/jobs.js';

type Jobs = typeof JOBS;

/** Each holds a level and its textures, so more would cost memory for little gain. */
const MOST_WORKERS = Math.min(4, Math.max(2, navigator.hardwareConcurrency));

/** A job that failed as a whole. */
export class Failure extends Error {
  constructor(readonly note: Note) {
    super(note.message);
  }
}

export interface Circumstances {
  signal: AbortSignal;
  inputs?: Inputs;
  /** Jobs on one subject go to one worker, which has it loaded. */
  subject?: object;
  /** Nobody waits for it, so it goes last and always leaves a worker free. */
  isBackground?: boolean;
  onStep?(step: string): void;
  onPacked?(members: Packed[]): void;
}

interface Task extends Circumstances, Omit<Request, 'inputs'> {
  resolve(result: never): void;
  reject(reason: unknown): void;
}

interface Thread {
  worker: Worker;
  task?: Task;
  inputs?: Inputs;
  subject?: object;
}

const threads = new Set<Thread>();
const waiting = new Set<Task>();

/** Ends a thread's task. Only ending its worker stops work, or frees memory. */
function release(thread: Thread, isSpent: boolean): void {
  thread.task = undefined;
  if (isSpent) {
    thread.worker.terminate();
    threads.delete(thread);
  }
  queueMicrotask(dispatch);
}

function fail(thread: Thread, reason: unknown): void {
  thread.task?.reject(reason);
  release(thread, true);
}

function hear(thread: Thread, reply: Reply): void {
  const { task } = thread;
  if ('step' in reply) task?.onStep?.(reply.step);
  else if ('packed' in reply) task?.onPacked?.(reply.packed);
  else if ('result' in reply) {
    task?.resolve(reply.result as never);
    release(thread, reply.isSpent);
  } else {
    task?.reject(new Failure(reply.failure));
    release(thread, ['out-of-memory', 'missing-dependency'].includes(reply.failure.code));
  }
}

function startThread(): Thread {
  const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  const thread = { worker };
  worker.onmessage = ({ data }) => {
    try {
      hear(thread, data);
    } catch (error) {
      fail(thread, error);
    }
  };
  worker.onerror = (event) => {
    const message = `The converter could not run: ${event.message ?? 'its code was not loaded'}.`;
    const hint = 'Check the connection, and try again in a current browser.';
    fail(thread, new Failure({ severity: 'error', code: 'missing-dependency', message, hint }));
  };
  threads.add(thread);
  return thread;
}

function threadFor({ subject, inputs, isBackground }: Task): Thread | undefined {
  // To wait for the worker that has a level is quicker than to load it in another.
  if (subject && [...threads].some(({ task }) => task?.subject === subject)) return undefined;
  const idle = [...threads].filter(({ task }) => !task);
  const busy = threads.size - idle.length;
  if (busy >= MOST_WORKERS - (isBackground ? 1 : 0)) return undefined;
  return (
    idle.find((thread) => subject && thread.subject === subject && thread.inputs === inputs) ??
    idle.find((thread) => thread.inputs === inputs) ??
    idle[0] ??
    startThread()
  );
}

function dispatch(): void {
  for (const task of [...waiting].sort((a, b) => +!!a.isBackground - +!!b.isBackground)) {
    const thread = threadFor(task);
    if (!thread) continue;
    const { job, input, inputs = thread.inputs, subject } = task;
    const request: Request = { job, input, inputs: inputs === thread.inputs ? undefined : inputs };
    waiting.delete(task);
    Object.assign(thread, { task, inputs, subject }).worker.postMessage(request);
  }
}

/** Runs a job in a worker. It is rejected with a `Failure`, or with the signal's reason. */
export function run<Name extends keyof Jobs>(
  job: Name,
  input: Parameters<Jobs[Name]>[0],
  circumstances: Circumstances,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  return new Promise((resolve, reject) => {
    const { signal } = circumstances;
    signal.throwIfAborted();
    const task = { ...circumstances, job, input, resolve, reject };
    signal.addEventListener('abort', () => {
      waiting.delete(task);
      reject(signal.reason);
      for (const thread of threads) if (thread.task === task) release(thread, true);
    });
    waiting.add(task);
    dispatch();
  });
}

/** Has a worker ready by the time that the user has found a file. */
export function warmUp(): void {
  if (threads.size === 0) startThread();
}

/** Frees all that idle workers hold. */
export function retireIdle(): void {
  for (const thread of threads) if (!thread.task) release(thread, true);
}
