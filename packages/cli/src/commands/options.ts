import type { Command } from 'commander';
import { collect, nameList, parseRegion, positiveInteger, positiveNumber } from './values.js';

export interface ReportFlags {
  json?: boolean;
  strict?: boolean;
  quiet?: boolean;
  verbose?: boolean;
}

export interface SearchFlags extends ReportFlags {
  filesFrom?: string;
  level?: string[];
}

export interface BatchFlags extends SearchFlags {
  assets?: string[];
  jobs?: number;
  timeout?: number;
  maxMemory?: number;
  remap?: string;
}

/** For two or more levels. One alone is watched only if a limit is given. */
export const BATCH_LIMITS = { timeout: 600, maxMemory: 2048 };

export interface OutputFlags {
  output: string;
  force?: boolean;
}

export function withReportFlags(command: Command): Command {
  return command
    .optionsGroup('Messages:')
    .option('--json', 'print the result as JSON')
    .option('--strict', 'fail on warnings too')
    .option('-q, --quiet', 'print errors only')
    .option('-v, --verbose', 'print every message in full');
}

export function withSearchFlags(command: Command): Command {
  return command
    .argument('[input...]', 'files, archives, folders or wildcards')
    .optionsGroup('Input:')
    .option('--files-from <file>', 'more inputs, one on each line; - is standard input')
    .option('--level <glob>', 'only levels whose id or title matches (repeatable)', collect)
    .hook('preAction', () => {
      if (command.args.length > 0 || command.opts().filesFrom) return;
      command.error("error: missing required argument 'input'");
    });
}

export function withBatchFlags(command: Command): Command {
  return withSearchFlags(command)
    .option('--assets <path>', 'a game folder or archive with missing art (repeatable)', collect)
    .option('--remap <file>', 'turn classes, properties, tiles and sprites into your own')
    .optionsGroup('Batches:')
    .option(
      '-j, --jobs <n>',
      'levels to work on at once (default: the cores, up to 8)',
      positiveInteger,
    )
    .option(
      '--timeout <seconds>',
      `give up on a level after this long (default in a batch: ${BATCH_LIMITS.timeout})`,
      positiveNumber,
    )
    .option(
      '--max-memory <MB>',
      `give up on a level that needs more (default in a batch: ${BATCH_LIMITS.maxMemory})`,
      positiveInteger,
    );
}

export function withOutputFlags(command: Command): Command {
  return command
    .optionsGroup('Output:')
    .option('-o, --output <dir>', 'where to write', 'out')
    .option('--force', 'redo everything, and replace files that were changed by hand');
}

export function withLookFlags(command: Command): Command {
  return command
    .optionsGroup('Maps:')
    .option(
      '--overlay [names]',
      "add collision, markers, ranges, links, labels, legend and the game's own overlays, or those named",
      (text) => text === '' || nameList(text),
    )
    .option('--variant <name>', 'another look that the level offers, such as night')
    .option(
      '--region <x,y,w,h>',
      'a part of the map, in pixels of its full-size picture',
      parseRegion,
    );
}

export function withExamples(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  levelport ${command.name()} ${example}`);
  return command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
}
