import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { type Diagnostic, type Json, LevelportError, Reporter } from '@levelport/core';
import {
  commitExport,
  type Destination,
  Inputs,
  LooseMaps,
  prepareOutput,
  realPathOf,
  sweepStaging,
} from '@levelport/core/node';
import type { BatchFlags } from '../commands/flags.js';
import { gatherInputs } from '../inputs.js';
import type { BatchResult, Outcome } from '../report/batch.js';
import { Progress } from '../report/progress.js';
import { printMessage } from '../report/terminal.js';
import { Fingerprints, type Watched } from './disk-watch.js';
import { earlierExport, recipeOf, type UnitNote } from './freshness.js';
import { Workers } from './pool.js';
import { folderOf, type Job, type JobResult, type Task, unitsOf, type Work } from './task.js';

function overlap(first: string, second: string): boolean {
  const [a, b] = [realPathOf(first) + sep, realPathOf(second) + sep];
  return a.startsWith(b) || b.startsWith(a);
}

/** For a level that is up to date, and so is not read in this run. */
function addWatched(inputs: Inputs, watched: readonly Watched[]): void {
  for (const [kind, path, name] of watched) {
    if (kind === 'files') inputs.addAllIn(path);
    else if (kind !== 'listing') inputs.add([join(path, name ?? '')]);
  }
}

/** Whether a level might read a file that another level's export is about to replace. */
function mayReadOutput(tasks: readonly Task[], work: Work): boolean {
  const places = new Set([...tasks.map(({ home }) => home[0]!), ...work.assets]);
  return (
    work.force ||
    tasks.some(({ ticket }) => ticket.reachesFar) ||
    [...places].some((place) => overlap(place, work.output))
  );
}

/** Puts a level's exports in place. */
async function commit(
  { task, work }: Job,
  result: JobResult,
  guards: Pick<Destination, 'inputs' | 'looseMaps'>,
): Promise<Outcome> {
  const { id, title, game, sourceName, path, home } = task;
  const { watched, fingerprint, usedRules } = result;
  const report = new Reporter();
  const files: string[][] = [];
  for (const unit of result.staged) {
    const { format, diagnostics } = unit;
    const note: UnitNote = {
      level: { id, title, game, sourceName, path },
      recipe: recipeOf(task, unit, work),
      ...{ format, watched, fingerprint, diagnostics, usedRules },
    };
    const to = { root: work.output, unit: unit.path, folder: folderOf(unit), source: home };
    for (const diagnostic of diagnostics) report.add(diagnostic);
    try {
      const rights = { force: work.force, ...guards };
      files.push(
        await commitExport(unit.files, { ...to, ...rights }, report, note as unknown as Json),
      );
    } catch (error) {
      report.add(LevelportError.from(error, { file: task.source }).toDiagnostic());
    }
  }
  const diagnostics: Diagnostic[] = [...result.diagnostics, ...report.diagnostics];
  return { files: files.flat(), diagnostics, usedRules };
}

async function withProgress(count: number, run: (progress: Progress) => Promise<void>) {
  const progress = new Progress(count);
  const interrupt = () => {
    progress.finish();
    printMessage('Stopped. The same command carries on from here.');
    // With this handler gone, the signal ends the process at once, busy workers and all.
    process.kill(process.pid, 'SIGINT');
  };
  process.once('SIGINT', interrupt);
  await run(progress);
  process.off('SIGINT', interrupt);
  progress.finish();
}

/** Finds the levels, and does the work that earlier runs have left to do. */
export async function runBatch(
  given: readonly string[],
  flags: BatchFlags,
  work: Work,
): Promise<BatchResult & { inputs: Inputs }> {
  const workers = new Workers(flags);
  const { tasks, diagnostics } = await workers.search({
    inputs: await gatherInputs(given, flags),
    level: flags.level,
    work,
  });
  const [inputs, looseMaps] = [new Inputs(), new LooseMaps(work.output)];
  if (work.remap) inputs.add([work.remap.file]);
  const fingerprints = new Fingerprints(work.output);
  const outcomes = new Map(tasks.map((task): [Task, Outcome[]] => [task, []]));
  const jobs = tasks.flatMap((task): Job[] => {
    const units = unitsOf(task, work).filter((unit) => {
      const earlier = earlierExport(task, unit, work, fingerprints);
      if (!earlier) return true;
      addWatched(inputs, earlier.watched);
      outcomes.get(task)!.push({ ...earlier, upToDate: true });
      return false;
    });
    return units.length > 0 || work.kind === 'check' ? [{ task, units, work }] : [];
  });
  if (jobs.length > 0 && work.kind !== 'check') prepareOutput(work.output);

  // An export that could replace an input waits until every level has been read.
  const isRisky = jobs.length > 0 && work.kind !== 'check' && mayReadOutput(tasks, work);
  const waiting = new Map<Job, JobResult>();
  const finish = async (job: Job, result: JobResult) =>
    outcomes.get(job.task)!.push(await commit(job, result, { inputs, looseMaps }));
  const run = (progress?: Progress) =>
    workers.run(jobs, async (job, result) => {
      inputs.add(result.inputs);
      if (isRisky && job.units.some(({ path }) => existsSync(join(work.output, path))))
        waiting.set(job, result);
      else await finish(job, result);
      progress?.advance(job.task.path);
    });
  await (tasks.length > 1 && jobs.length > 0 && !flags.quiet
    ? withProgress(jobs.length, run)
    : run());
  for (const [job, result] of waiting) await finish(job, result);
  if (work.kind !== 'check') sweepStaging(work.output);

  return {
    levels: tasks.map((task) => ({ task, outcomes: outcomes.get(task)! })),
    diagnostics,
    inputs,
  };
}
