import { Reporter } from '@levelport/core';
import { checkWritable, sweepStaging } from '@levelport/exporters/writer';
import { BATCH_LIMITS, type BatchFlags } from '../commands/options.js';
import type { BatchResult } from '../report/batch.js';
import { Progress } from '../report/progress.js';
import { printMessage } from '../report/terminal.js';
import { Fingerprints } from './disk-watch.js';
import { findTasks } from './find-tasks.js';
import { displacement, earlierOutcome } from './freshness.js';
import { SourceOpener } from './open-source.js';
import type { OnOutcome } from './pool.js';
import { type Job, runJob } from './run-task.js';
import { mergeOutcomes, type Outcome, type Task, unitsOf, type Work } from './task.js';

async function runMany(jobs: Job[], flags: BatchFlags, onOutcome: OnOutcome): Promise<void> {
  const { runInPool } = await import('./pool.js');
  const progress = flags.quiet ? undefined : new Progress(jobs.length);
  const interrupt = () => {
    progress?.finish();
    printMessage('Stopped. The same command carries on from here.');
    // With this handler gone, the signal ends the process at once, busy workers and all.
    process.kill(process.pid, 'SIGINT');
  };
  process.once('SIGINT', interrupt);
  await runInPool(jobs, { ...BATCH_LIMITS, ...flags }, (job, outcome) => {
    onOutcome(job, outcome);
    progress?.advance(job.task.path);
  });
  process.off('SIGINT', interrupt);
  progress?.finish();
}

/** Finds the levels, and does the work that earlier runs have left to do. */
export async function runBatch(
  inputs: readonly string[],
  flags: BatchFlags,
  work: Work,
): Promise<BatchResult> {
  const opener = new SourceOpener();
  const assetReport = new Reporter();
  await opener.checkAssets(work, assetReport);
  const { tasks, diagnostics } = await findTasks(inputs, flags, work, opener);

  const fingerprints = new Fingerprints();
  const parts = new Map<Task, Outcome[]>();
  const jobs: Job[] = [];
  for (const task of tasks) {
    const units = unitsOf(task, work);
    const earlier = units.map((unit) => earlierOutcome(task, unit, work, fingerprints));
    parts.set(
      task,
      earlier.filter((outcome) => outcome !== undefined),
    );
    const stale = units.filter((_, index) => !earlier[index]);
    if (!work.force)
      diagnostics.push(...stale.flatMap((unit) => displacement(task, unit, work)).slice(0, 1));
    if (stale.length > 0 || work.kind === 'check') jobs.push({ task, units: stale, work });
  }

  if (jobs.length > 0 && work.kind !== 'check') checkWritable(work.output);
  const onOutcome: OnOutcome = ({ task }, outcome) => parts.get(task)!.push(outcome);
  const needsPool = tasks.length > 1 || (flags.timeout ?? flags.maxMemory) !== undefined;
  if (!needsPool && jobs[0]) onOutcome(jobs[0], await runJob(jobs[0], opener));
  else if (jobs.length > 0) await runMany(jobs, flags, onOutcome);
  if (work.kind !== 'check') sweepStaging(work.output);

  const levels = tasks.map((task) => ({ task, outcome: mergeOutcomes(parts.get(task)!) }));
  return { levels, diagnostics: [...assetReport.diagnostics, ...diagnostics] };
}
