// `convert`, `thumbnail` and `check`: one batch, with other work for each level.
import type { Diagnostic } from '@levelport/core';
import { EXPORT_OPTIONS, THUMBNAIL_OPTIONS } from '@levelport/exporters/options';
import { runBatch } from '../batch/run-batch.js';
import type { Work } from '../batch/task.js';
import {
  type BatchFlags,
  type ConvertFlags,
  type OutputFlags,
  optionsAmong,
  readersOf,
  type ThumbnailFlags,
} from '../commands/flags.js';
import { expandWildcards } from '../inputs.js';
import { reportBatch } from '../report/batch.js';

const remapping = () => import('@levelport/exporters/remap');

async function commonWork(flags: BatchFlags & Partial<OutputFlags>) {
  const { output = '', force = false, assets = [], encoding, remap: file } = flags;
  const remap =
    file === undefined ? undefined : { file, rules: await (await remapping()).readRemap(file) };
  return { output, force, assets: await expandWildcards(assets), encoding, remap };
}

/** A note for each option that none of the chosen formats reads. */
function idleOptions(work: Work): Diagnostic[] {
  if (work.kind !== 'convert') return [];
  return Object.entries(work.options).flatMap(([option, value]) => {
    const readers = readersOf(option);
    if (!value || work.formats.some((format) => readers.includes(format))) return [];
    const message = `--${option} changes only ${readers.join(' and ')}, which is not among --to.`;
    return { severity: 'info', code: 'invalid-option', message, place: {} };
  });
}

async function run(given: string[], flags: BatchFlags, work: Work, wantsGallery = false) {
  const result = await runBatch(given, flags, work);
  result.diagnostics.push(...idleOptions(work));
  const outcomes = result.levels.flatMap((level) => level.outcomes);
  // A level that failed may be the one that a rule was for.
  const hasFailure = outcomes.some(({ diagnostics }) =>
    diagnostics.some(({ severity, code }) => severity === 'error' && code !== 'format-mismatch'),
  );
  if (work.remap && outcomes.length > 0 && !hasFailure) {
    const { rules, file } = work.remap;
    const used = outcomes.flatMap(({ usedRules }) => usedRules);
    result.diagnostics.push(...(await remapping()).reportUnusedRules(rules, used, file));
  }
  if (wantsGallery && outcomes.length > 0)
    await (await import('./gallery.js')).addGallery(result, work);
  reportBatch(result, work, flags);
}

export async function convert(inputs: string[], flags: ConvertFlags): Promise<void> {
  const options = optionsAmong(flags, EXPORT_OPTIONS);
  const work: Work = { ...(await commonWork(flags)), kind: 'convert', formats: flags.to, options };
  if (flags.writeRemap) return (await import('./write-remap.js')).writeRemap(inputs, flags, work);
  await run(inputs, flags, work, flags.to.includes('html'));
}

export async function thumbnail(inputs: string[], flags: ThumbnailFlags): Promise<void> {
  const options = optionsAmong(flags, THUMBNAIL_OPTIONS);
  const work: Work = { ...(await commonWork(flags)), kind: 'thumbnail', options };
  await run(inputs, flags, work, flags.gallery);
}

export async function check(inputs: string[], flags: BatchFlags): Promise<void> {
  await run(inputs, flags, { ...(await commonWork(flags)), kind: 'check' });
}
