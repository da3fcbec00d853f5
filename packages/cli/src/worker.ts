import { SourceOpener } from './batch/open-source.js';
import { type Job, runJob } from './batch/run-task.js';

const opener = new SourceOpener();

export default (job: Job) => runJob(job, opener);
