import type { Command } from 'commander';
import {
  type OutputFlags,
  type ReportFlags,
  withExamples,
  withOutputFlags,
  withReportFlags,
} from './options.js';

export function defineExtract(program: Command): void {
  const command = program
    .command('extract')
    .description("write out an archive's members, or a Mac file's resources and pictures")
    .argument('<input...>', 'an archive or a Mac file');
  withReportFlags(withOutputFlags(command));
  withExamples(command, 'resource.hog', 'spaced-out.bin -o resources').action(
    async (inputs: string[], flags: OutputFlags & ReportFlags) =>
      (await import('../run/extract.js')).extract(inputs, flags),
  );
}
