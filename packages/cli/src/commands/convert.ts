import type { ExportOptions, FormatName } from '@levelport/exporters';
import { FORMAT_NAMES } from '@levelport/exporters/format-names';
import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  type BatchFlags,
  type OutputFlags,
  withBatchFlags,
  withExamples,
  withLookFlags,
  withOutputFlags,
  withReportFlags,
} from './options.js';
import { nameList, positiveNumber } from './values.js';

export interface ConvertFlags extends BatchFlags, OutputFlags, ExportOptions {
  to: FormatName[];
  writeRemap?: string | true;
}

const FORMATS: readonly string[] = FORMAT_NAMES;
const DEFAULT_FORMATS = ['json', 'tiled', 'png'];

function parseFormats(text: string, earlier: string[]): string[] {
  const names = nameList(text.toLowerCase()).map((name) => (name === 'tmx' ? 'tiled' : name));
  if (names.length === 0 || !names.every((name) => FORMATS.includes(name))) {
    throw new InvalidArgumentError(`The formats are ${FORMATS.join(', ')}.`);
  }
  return [...new Set([...(earlier === DEFAULT_FORMATS ? [] : earlier), ...names])];
}

export function defineConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('turn levels into JSON, Tiled maps, pictures, glTF or web pages');
  withOutputFlags(command)
    .addOption(
      new Option('--to <formats>', FORMATS.join(', '))
        .argParser(parseFormats)
        .default(DEFAULT_FORMATS, DEFAULT_FORMATS.join(',')),
    )
    .option('--merge', 'Tiled: one map for each group of screens')
    .addOption(
      new Option('--lighting <kind>', 'glTF: how light is kept (default: baked)').choices([
        'baked',
        'lightmap',
        'none',
      ]),
    )
    .option('--colliders', 'glTF: add the colliders')
    .option(
      '--write-remap [file]',
      'write a starter file for --remap (default: remap.json), and convert nothing',
      (text) => text || true,
    );
  withLookFlags(command).option(
    '--scale <factor>',
    'the size of pictures; 1 is full size',
    positiveNumber,
  );
  withReportFlags(withBatchFlags(command));
  withExamples(
    command,
    'spaced-out.rsrc',
    'slimefac.pk3 --to gltf --assets baseq3 --colliders',
    'ToEE --level "*hommlet*" --to png --overlay --scale 0.25',
    'downloads --to html -o site',
  ).action(async (inputs: string[], flags: ConvertFlags) =>
    (await import('../run/levels.js')).convert(inputs, flags),
  );
}
