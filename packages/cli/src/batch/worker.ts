// A worker thread: it loads each level that it is handed, and stages its exports.
import { parentPort } from 'node:worker_threads';
import {
  type Diagnostic,
  type LevelData,
  LevelportError,
  mapLimited,
  Reporter,
} from '@levelport/core';
import { stageExport } from '@levelport/core/node';
import { exportFiles, pagesInBatch, remapLevel, renderThumbnail } from '@levelport/exporters';
import { OpenSources } from './open-sources.js';
import { failedWith, folderOf, type Job, type JobResult, type Search, type Unit } from './task.js';

const DECODES_IN_FLIGHT = 8;
const LARGE_IMAGE_PIXELS = 2 ** 22;

let sources: OpenSources | undefined;

/** The first worker searches too, so that a lone level finds its source open and its code loaded. */
function search(request: Search) {
  sources ??= new OpenSources(request.work);
  return sources.search(request);
}

/** Damage to an image shows only when it is decoded. */
async function decodeImages({ level, blobs }: LevelData): Promise<void> {
  const sizes = Object.values(level.images);
  const hasLarge = sizes.some(({ width, height }) => width * height > LARGE_IMAGE_PIXELS);
  const lanes = hasLarge ? 1 : DECODES_IN_FLIGHT;
  await mapLimited(Object.keys(level.images), lanes, async (key) => void (await blobs.pixels(key)));
}

async function stage(unit: Unit, { task, work }: Job, data: LevelData, heard: Diagnostic[][]) {
  const to = { root: work.output, folder: folderOf(unit) };
  if (work.kind === 'thumbnail') {
    const { bytes, diagnostics } = await renderThumbnail(data, work.options);
    heard.push(diagnostics);
    return stageExport([{ path: unit.path, contents: bytes }], to);
  }
  if (work.kind === 'check' || unit.format === 'thumbnail') return [];
  const pages = pagesInBatch(task.path, unit.format, task.siblings);
  const files = exportFiles(data, unit.format, { ...work.options, pages });
  heard.push(files.diagnostics);
  return stageExport(files.streamed(), to);
}

async function stageAll(job: Job, data: LevelData, result: JobResult, ofLevel: Diagnostic[]) {
  for (const unit of job.units) {
    const heard = [ofLevel];
    try {
      const files = await stage(unit, job, data, heard);
      result.staged.push({ ...unit, files, diagnostics: heard.flat() });
    } catch (error) {
      const failure = LevelportError.from(error, { file: job.task.source }).toDiagnostic();
      const diagnostics = [...heard.flat(), failure];
      // Kept in the ledger as an export of no files, so that the next run need not load the level.
      if (failure.code === 'format-mismatch')
        result.staged.push({ ...unit, files: [], diagnostics });
      else result.diagnostics.push(...diagnostics);
      if (failure.code === 'disk-full' || failure.code === 'write-failed') return;
    }
  }
}

/** Every failure becomes a diagnostic. */
async function runJob(job: Job): Promise<JobResult> {
  const { task, work } = job;
  const report = new Reporter();
  const result = failedWith();
  sources ??= new OpenSources(work);
  try {
    const thorough = work.kind === 'check';
    // A forced run must learn of every file that the level names, so as to replace none of them.
    const artOnly =
      work.kind === 'thumbnail' && !(work.options.overlay || work.remap || work.force);
    const found = await sources.findAgain(task);
    await using loaded = await found.load({ thorough, artOnly, report, asItIs: true });
    const origin = { file: work.remap?.file, observer: sources.watch };
    const remapped = work.remap && (await remapLevel(loaded, work.remap.rules, origin));
    result.usedRules = remapped?.usedRules ?? [];
    if (thorough) await decodeImages(remapped ?? loaded);
    await stageAll(job, remapped ?? loaded, result, report.diagnostics);
  } catch (error) {
    report.add(LevelportError.from(error, { file: task.source }).toDiagnostic());
  }
  const diagnostics = [...report.diagnostics, ...result.diagnostics];
  return { ...result, diagnostics, ...sources.useOfDisk() };
}

const CALLS = { search, runJob };
export type Calls = typeof CALLS;

parentPort!.on('message', async ({ name, request }: { name: keyof Calls; request: never }) =>
  parentPort!.postMessage(await CALLS[name](request)),
);
