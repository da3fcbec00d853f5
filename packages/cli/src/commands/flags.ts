// The commands' flags.
import type { ExportOptions, FormatName, ThumbnailOptions } from '@levelport/exporters';
import { FORMATS } from '@levelport/exporters/formats';
import type { Option as FormatOption } from '@levelport/exporters/options';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Form } from '../divisor/readings.js';

export interface ReportFlags {
  json?: boolean;
  strict?: boolean;
  quiet?: boolean;
  verbose?: boolean;
}

export interface ReadFlags extends ReportFlags {
  encoding?: string;
}

export interface SearchFlags extends ReadFlags {
  filesFrom?: string;
  level?: string[];
}

export interface BatchFlags extends SearchFlags {
  assets?: string[];
  remap?: string;
  jobs?: number;
  /** In seconds, for each level. */
  timeout: number;
  /** In MB, for each worker. */
  maxMemory: number;
}

export interface OutputFlags {
  output: string;
  force?: boolean;
}

export interface ConvertFlags extends BatchFlags, OutputFlags, ExportOptions {
  to: FormatName[];
  writeRemap?: string | true;
}

export interface ThumbnailFlags extends BatchFlags, OutputFlags, ThumbnailOptions {
  gallery?: boolean;
}

export interface DivisorFlags {
  bits?: '32' | '64';
  form?: Form;
  preShift?: number;
  json?: boolean;
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

function checked<T>(wanted: string, read: (text: string) => T, accepts: (value: never) => boolean) {
  return (text: string) => {
    const value = read(text);
    if (accepts(value as never)) return value;
    throw new InvalidArgumentError(`Expected ${wanted}.`);
  };
}

const positiveNumber = checked('a number above 0', Number, (n) => Number.isFinite(n) && n > 0);
const positiveInteger = checked(
  'a whole number above 0',
  Number,
  (n) => Number.isInteger(n) && n > 0,
);

export function withReportFlags(command: Command): Command {
  return command
    .optionsGroup('Messages:')
    .option('--json', 'print the result as JSON')
    .option('--strict', 'fail on warnings too')
    .option('-q, --quiet', 'print errors only')
    .option('-v, --verbose', 'print every message in full');
}

export function withReadFlags(command: Command): Command {
  return command
    .optionsGroup('Input:')
    .option(
      '--encoding <name>',
      'what names and texts are in where their format does not say, such as windows-1251',
    )
    .hook('preAction', async () => {
      const { encoding } = command.opts<ReadFlags>();
      if (
        encoding === undefined ||
        (await import('@levelport/core/text')).isKnownEncoding(encoding)
      )
        return;
      command.error(
        `error: --encoding ${encoding} is none that levelport knows, as windows-1251 is`,
      );
    });
}

export function withSearchFlags(command: Command): Command {
  return withReadFlags(command.argument('[input...]', 'files, archives, folders or wildcards'))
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
    .option('--timeout <seconds>', 'give up on a level after this long', positiveNumber, 600)
    .option('--max-memory <MB>', 'give up on a level that needs more', positiveInteger, 2048);
}

export function withOutputFlags(command: Command): Command {
  return command
    .optionsGroup('Output:')
    .option('-o, --output <dir>', 'where to write', 'out')
    .option('--force', "redo everything, and replace your edits or another source's output");
}

/** The formats that read an option. */
export const readersOf = (option: string) =>
  Object.entries(FORMATS).flatMap(([name, { options = [] }]) =>
    options.some((one) => one === option) ? name : [],
  );

/** A flag for each of the library's options. */
export function withOptionFlags(
  command: Command,
  options: Record<string, FormatOption>,
  prefixOf = (_name: string) => '',
): Command {
  for (const [name, { help, text, wanted, accepts }] of Object.entries(options)) {
    const flag = new Option(`--${name} ${text?.[0] ?? ''}`.trim(), prefixOf(name) + help);
    command.addOption(text ? flag.argParser(checked(wanted, text[1], accepts)) : flag);
  }
  return command;
}

/** The values of the flags that `withOptionFlags` added. */
export function optionsAmong<Flags, Name extends keyof Flags & string>(
  flags: Flags,
  options: Record<Name, FormatOption>,
): Pick<Flags, Name> {
  const names = Object.keys(options) as Name[];
  return Object.fromEntries(names.map((name) => [name, flags[name]])) as Pick<Flags, Name>;
}

export function withExamples(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  levelport ${command.name()} ${example}`);
  return command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
}
