import type { Command } from 'commander';
import type { PatchFlags } from '../run/patch.js';
import { withExamples, withReadFlags, withReportFlags } from './flags.js';

export function definePatch(program: Command): void {
  const command = program
    .command('patch')
    .description("write edits made in Tiled back into copies of the game's files")
    .argument('<original>', 'what was converted')
    .argument('<edited>', 'its Tiled export, or its level.json')
    .optionsGroup('Output:')
    .option('-o, --output <dir>', 'where to write', 'patched')
    .option('--force', 'replace files that are not from an earlier patch, but never the original');
  withReadFlags(command).option(
    '--assets <path>',
    'what the level was converted with (repeatable)',
    (path, earlier: string[] = []) => [...earlier, path],
  );
  withExamples(
    withReportFlags(command),
    'spaced-out.bin out/spaced-out -o patched',
    'baseoa out/baseoa/oa_dm1/level.json -o patched --json',
  ).action(async (original: string, edited: string, flags: PatchFlags) =>
    (await import('../run/patch.js')).patch(original, edited, flags),
  );
}
