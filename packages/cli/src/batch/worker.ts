import { optimiseOnlyHotCode } from '../compiler-budget.js';
import { SourceOpener } from './open-source.js';
import { type Job, runJob } from './run-task.js';

/** What a worker thread does with each job that it is handed. */
export function startWorker() {
  const opener = new SourceOpener();
  return (job: Job) => runJob(job, opener).finally(optimiseOnlyHotCode);
}
