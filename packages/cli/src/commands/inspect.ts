import type { Command } from 'commander';
import { type ReportFlags, withExamples, withReportFlags } from './options.js';

export function defineInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description('show a file in its own terms: resources, lumps, chunks, sections or members')
    .argument('<input...>', 'a file, or a member of an archive; several maps are also compared');
  withReportFlags(command);
  withExamples(command, 'spaced-out.rsrc', 'slimefac.pk3/maps/slimefac.bsp --json').action(
    async (inputs: string[], flags: ReportFlags) =>
      (await import('../run/inspect.js')).inspect(inputs, flags),
  );
}
