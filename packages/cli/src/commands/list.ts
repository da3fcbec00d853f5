import type { Command } from 'commander';
import { type SearchFlags, withExamples, withReportFlags, withSearchFlags } from './options.js';

export function defineList(program: Command): void {
  const command = program
    .command('list')
    .description('say which game each input is for, and name its levels');
  withReportFlags(withSearchFlags(command));
  withExamples(command, 'missions', '"*.pk3" --json').action(
    async (inputs: string[], flags: SearchFlags) =>
      (await import('../run/list.js')).list(inputs, flags),
  );
}
