import { posix } from 'node:path';
import {
  type Json,
  type LevelData,
  LevelportError,
  mapLimited,
  type OutputFile,
  Reporter,
} from '@levelport/core';
import { EXPORTERS, UNMAPPED_FORMATS } from '@levelport/exporters';
import { writeExport } from '@levelport/exporters/writer';
import { changedMeanwhile, loadSourceLevel } from '@levelport/importers';
import { type DiskWatch, Fingerprints } from './disk-watch.js';
import { recipeOf, type UnitNote } from './freshness.js';
import type { SourceOpener } from './open-source.js';
import { mergeOutcomes, type Outcome, type Task, type Unit, type Work } from './task.js';

const DECODES_IN_FLIGHT = 8;
const LARGE_IMAGE_PIXELS = 2 ** 22;

/** A level, and those of its exports that are not up to date. */
export interface Job {
  task: Task;
  units: Unit[];
  work: Work;
}

interface Loaded {
  data: LevelData;
  /** Before any remap. */
  asImported: LevelData;
  report: Reporter;
  watches: DiskWatch[];
  usedRules: string[];
}

const fingerprints = new Fingerprints();

function pageLinks({ path, siblings = {} }: Task) {
  const from = (target: string) => posix.relative(`/${path}/html`, `/${target}`);
  const levels = Object.entries(siblings).map(([id, other]) => [
    id,
    from(`${other}/html/index.html`),
  ]);
  return { gallery: from('index.html'), levels: Object.fromEntries(levels) };
}

async function* filesOf(
  unit: Unit,
  { task, work }: Job,
  data: LevelData,
  report: Reporter,
): AsyncGenerator<OutputFile> {
  try {
    if (work.kind === 'thumbnail') {
      const { encodeThumbnail } = await import('@levelport/exporters/thumbnail');
      yield { path: unit.path, contents: await encodeThumbnail(data, work.options, report) };
    } else if (work.kind === 'convert' && unit.format !== 'thumbnail') {
      const exporter = await EXPORTERS[unit.format]();
      const pages = unit.format === 'html' ? pageLinks(task) : undefined;
      yield* exporter(data, { ...work.options, pages }, report);
    }
  } catch (error) {
    // Kept in the ledger as an export of no files, so that the next run need not load the level.
    if (!(error instanceof LevelportError && error.code === 'format-mismatch')) throw error;
    report.add(error.toDiagnostic());
  }
}

async function exportUnit(unit: Unit, job: Job, loaded: Loaded): Promise<Outcome> {
  const { task, work } = job;
  const { watches, usedRules } = loaded;
  const report = new Reporter();
  const heard = () => [...loaded.report.diagnostics, ...report.diagnostics];
  const note = (): UnitNote => {
    const { id, title, game, sourceName, path } = task;
    const watched = watches.flatMap((watch) => watch.watched());
    return {
      level: { id, title, game, sourceName, path },
      home: task.home,
      format: unit.format,
      recipe: recipeOf(task, unit, work),
      watched,
      fingerprint: fingerprints.of(watched),
      diagnostics: heard(),
      usedRules,
    };
  };
  const destination = {
    root: work.output,
    folder: unit.format === 'thumbnail' ? '' : unit.path,
    unit: unit.path,
    force: work.force,
    isInput: (file: string) => watches.some((watch) => watch.hasRead(file)),
    note: () => note() as unknown as Json,
  };
  const data = UNMAPPED_FORMATS.includes(unit.format) ? loaded.asImported : loaded.data;
  let files: string[] = [];
  try {
    files = await writeExport(filesOf(unit, job, data, report), destination, report);
  } catch (error) {
    report.add(LevelportError.from(error, { file: task.source }).toDiagnostic());
  }
  return { files, diagnostics: heard(), usedRules };
}

export async function loadTask(
  task: Task,
  work: Work,
  opener: SourceOpener,
  report: Reporter,
): Promise<Loaded> {
  const { source, assets, watches } = await opener.open(task, work);
  const entry = source.levels.find(({ id }) => id === task.id);
  if (!entry) throw changedMeanwhile(task.source);
  const data = await loadSourceLevel(source, entry, {
    assets,
    report,
    thorough: work.kind === 'check',
    artOnly: work.kind === 'thumbnail' && !work.options.overlay && !work.remap,
  });
  if (!work.remap) return { data, asImported: data, report, watches, usedRules: [] };
  const { applyRemap } = await import('@levelport/exporters/remap');
  const { usedRules, ...remapped } = await applyRemap(
    data,
    work.remap.rules,
    work.remap.file,
    watches[0],
  );
  return { data: remapped, asImported: data, report, watches, usedRules };
}

/** Loads one level and writes its exports. Every failure becomes a diagnostic. */
export async function runJob(job: Job, opener: SourceOpener): Promise<Outcome> {
  const { task, units, work } = job;
  const report = new Reporter();
  try {
    const loaded = await loadTask(task, work, opener, report);
    const { level, blobs } = loaded.data;
    if (work.kind === 'check') {
      const hasLarge = Object.values(level.images).some(
        ({ width, height }) => width * height > LARGE_IMAGE_PIXELS,
      );
      const lanes = hasLarge ? 1 : DECODES_IN_FLIGHT;
      // Damage to an image shows only when it is decoded.
      await mapLimited(
        Object.keys(level.images),
        lanes,
        async (key) => void (await blobs.pixels(key)),
      );
    }
    const parts: Outcome[] = [];
    for (const unit of units) {
      const part = await exportUnit(unit, job, loaded);
      parts.push(part);
      if (part.diagnostics.some(({ code }) => code === 'disk-full' || code === 'write-failed'))
        break;
    }
    return mergeOutcomes([
      { files: [], diagnostics: report.diagnostics, usedRules: loaded.usedRules },
      ...parts,
    ]);
  } catch (error) {
    report.add(LevelportError.from(error, { file: task.source }).toDiagnostic());
    return { files: [], diagnostics: report.diagnostics, usedRules: [] };
  }
}
