import type { Diagnostic } from '@levelport/core';
import type { ExportOptions, FormatName } from '@levelport/exporters';
import type { Work } from '../batch/task.js';

const READ_BY: [option: keyof ExportOptions, formats: FormatName[]][] = [
  ['overlay', ['png']],
  ['variant', ['png']],
  ['region', ['png']],
  ['scale', ['png']],
  ['merge', ['tiled', 'tmj']],
  ['lighting', ['gltf']],
  ['colliders', ['gltf']],
];

/** A note for each option that none of the chosen formats reads. */
export function idleOptions(work: Work): Diagnostic[] {
  if (work.kind !== 'convert') return [];
  return READ_BY.flatMap(([option, formats]) => {
    if (!work.options[option] || formats.some((format) => work.formats.includes(format))) return [];
    const message = `--${option} changes only ${formats.join(' and ')}, which is not among --to.`;
    return { severity: 'info', code: 'invalid-option', message, place: {} };
  });
}
