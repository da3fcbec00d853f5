import { runBatch } from '../batch/run-batch.js';
import type { Work } from '../batch/task.js';
import type { ConvertFlags } from '../commands/convert.js';
import type { BatchFlags, OutputFlags } from '../commands/options.js';
import type { ThumbnailFlags } from '../commands/thumbnail.js';
import { expandWildcards } from '../inputs.js';
import { reportBatch } from '../report/batch.js';
import { idleOptions } from './idle-options.js';

async function commonWork(flags: BatchFlags & Partial<OutputFlags>) {
  const { output = '', force = false, assets = [], remap: file } = flags;
  const remap =
    file === undefined
      ? undefined
      : { file, rules: await (await import('@levelport/exporters/remap')).readRemap(file) };
  return { output, force, assets: assets.flatMap(expandWildcards), remap };
}

async function run(
  inputs: string[],
  flags: BatchFlags,
  work: Work,
  wantsGallery = false,
): Promise<void> {
  const result = await runBatch(inputs, flags, work);
  result.diagnostics.push(...idleOptions(work));
  // A level that failed may be the one that a rule was for.
  const allLoaded = result.levels.every(({ outcome }) =>
    outcome.diagnostics.every(({ severity }) => severity !== 'error'),
  );
  if (work.remap && result.levels.length > 0 && allLoaded) {
    const { reportUnusedRules } = await import('@levelport/exporters/remap');
    const used = result.levels.flatMap(({ outcome }) => outcome.usedRules);
    result.diagnostics.push(...reportUnusedRules(work.remap.rules, used, work.remap.file));
  }
  if (wantsGallery && result.levels.length > 0)
    await (await import('./gallery.js')).addGallery(result, work);
  reportBatch(result, work, flags);
}

export async function convert(inputs: string[], flags: ConvertFlags): Promise<void> {
  const { to: formats, overlay, variant, region, scale, merge, lighting, colliders } = flags;
  const options = { overlay, variant, region, scale, merge, lighting, colliders };
  const work: Work = { ...(await commonWork(flags)), kind: 'convert', formats, options };
  if (flags.writeRemap) return (await import('./write-remap.js')).writeRemap(inputs, flags, work);
  await run(inputs, flags, work, formats.includes('html'));
}

export async function thumbnail(inputs: string[], flags: ThumbnailFlags): Promise<void> {
  const { size, view, camera, format, overlay, variant, region } = flags;
  const options = { size, view, camera, format, overlay, variant, region };
  await run(
    inputs,
    flags,
    { ...(await commonWork(flags)), kind: 'thumbnail', options },
    flags.gallery,
  );
}

export async function check(inputs: string[], flags: BatchFlags): Promise<void> {
  await run(inputs, flags, { ...(await commonWork(flags)), kind: 'check' });
}
