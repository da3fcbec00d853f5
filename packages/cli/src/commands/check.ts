import type { Command } from 'commander';
import { type BatchFlags, withBatchFlags, withExamples, withReportFlags } from './options.js';

export function defineCheck(program: Command): void {
  const command = program
    .command('check')
    .description('load levels and report their faults, writing nothing');
  withReportFlags(withBatchFlags(command));
  withExamples(command, 'my-module', 'resource.hog --strict --json').action(
    async (inputs: string[], flags: BatchFlags) =>
      (await import('../run/levels.js')).check(inputs, flags),
  );
}
