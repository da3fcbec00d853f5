// A definition loads its work only when it runs, so that `--help` stays quick.
import type { FormatName } from '@levelport/exporters';
import { DEFAULT_FORMATS, FORMATS } from '@levelport/exporters/formats';
import { EXPORT_OPTIONS, THUMBNAIL_OPTIONS, wordsOf } from '@levelport/exporters/options';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { defineDivisor } from './divisor.js';
import {
  type BatchFlags,
  type ConvertFlags,
  type OutputFlags,
  type ReadFlags,
  readersOf,
  type SearchFlags,
  type ThumbnailFlags,
  withBatchFlags,
  withExamples,
  withOptionFlags,
  withOutputFlags,
  withReadFlags,
  withReportFlags,
  withSearchFlags,
} from './flags.js';
import { definePatch } from './patch.js';
import { defineWeb } from './web.js';
import { formatNamed } from './words.js';

const FORMAT_LIST = Object.keys(FORMATS).join(', ');

function parseFormats(text: string, earlier: readonly FormatName[]): FormatName[] {
  const names = wordsOf(text).map(formatNamed);
  if (names.length === 0 || !names.every((name) => name !== undefined)) {
    throw new InvalidArgumentError(`The formats are ${FORMAT_LIST}.`);
  }
  return [...new Set([...(earlier === DEFAULT_FORMATS ? [] : earlier), ...names])];
}

function defineConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('turn levels into JSON, Tiled maps, pictures, glTF, web pages or Godot projects');
  withOutputFlags(command)
    .addOption(
      new Option('--to <formats>', FORMAT_LIST)
        .argParser(parseFormats)
        .default(DEFAULT_FORMATS, DEFAULT_FORMATS.join(',')),
    )
    .option(
      '--write-remap [file]',
      'write a starter file for --remap (default: remap.json), and convert nothing',
      (text) => text || true,
    )
    .optionsGroup('Formats:');
  withOptionFlags(command, EXPORT_OPTIONS, (name) => `${readersOf(name).join(', ')}: `);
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

function defineThumbnail(program: Command): void {
  const command = program.command('thumbnail').description('draw one picture of each level');
  withOutputFlags(command)
    .option('--gallery', 'also write index.html, to browse the pictures')
    .optionsGroup('Pictures:');
  withReportFlags(withBatchFlags(withOptionFlags(command, THUMBNAIL_OPTIONS)));
  withExamples(
    command,
    'downloads --size 256 --gallery',
    'baseoa --view eye --size 640x360 --format jpeg',
    'slimefac.pk3 --camera 120,-340,60,90,10',
  ).action(async (inputs: string[], flags: ThumbnailFlags) => {
    if (flags.camera && (flags.view ?? 'eye') !== 'eye')
      command.error('error: --camera needs --view eye');
    await (await import('../run/levels.js')).thumbnail(inputs, flags);
  });
}

function defineList(program: Command): void {
  const command = program
    .command('list')
    .description('say which game each input is for, and name its levels');
  withReportFlags(withSearchFlags(command));
  withExamples(command, 'missions', '"*.pk3" --json').action(
    async (inputs: string[], flags: SearchFlags) =>
      (await import('../run/list.js')).list(inputs, flags),
  );
}

function defineInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description('show a file in its own terms: resources, lumps, chunks, sections or members')
    .argument('<input...>', 'a file, or a member of an archive; several maps are also compared');
  withReportFlags(withReadFlags(command));
  withExamples(command, 'spaced-out.rsrc', 'slimefac.pk3/maps/slimefac.bsp --json').action(
    async (inputs: string[], flags: ReadFlags) =>
      (await import('../run/inspect.js')).inspect(inputs, flags),
  );
}

function defineExtract(program: Command): void {
  const command = program
    .command('extract')
    .description("write out an archive's members, or a Mac file's resources and pictures")
    .argument('<input...>', 'an archive or a Mac file');
  withReportFlags(withReadFlags(withOutputFlags(command)));
  withExamples(command, 'resource.hog', 'spaced-out.bin -o resources').action(
    async (inputs: string[], flags: OutputFlags & ReadFlags) =>
      (await import('../run/extract.js')).extract(inputs, flags),
  );
}

function defineCheck(program: Command): void {
  const command = program
    .command('check')
    .description('load levels and report their faults, writing nothing');
  withReportFlags(withBatchFlags(command));
  withExamples(command, 'my-module', 'resource.hog --strict --json').action(
    async (inputs: string[], flags: BatchFlags) =>
      (await import('../run/levels.js')).check(inputs, flags),
  );
}

export const COMMANDS: readonly ((program: Command) => void)[] = [
  defineConvert,
  definePatch,
  defineThumbnail,
  defineList,
  defineInspect,
  defineExtract,
  defineCheck,
  defineWeb,
  defineDivisor,
];
