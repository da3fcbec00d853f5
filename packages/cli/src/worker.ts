import { optimiseOnlyHotCode } from './batch/compiler-budget.js';
import { SourceOpener } from './batch/open-source.js';
import { type Job, runJob } from './batch/run-task.js';

// Only now: once a flag has changed, Node compiles its own modules without their code cache.
optimiseOnlyHotCode();

const opener = new SourceOpener();

export default (job: Job) => runJob(job, opener);
