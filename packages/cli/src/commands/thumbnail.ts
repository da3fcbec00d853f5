import type { ThumbnailOptions } from '@levelport/exporters';
import { type Command, Option } from 'commander';
import {
  type BatchFlags,
  type OutputFlags,
  withBatchFlags,
  withExamples,
  withLookFlags,
  withOutputFlags,
  withReportFlags,
} from './options.js';
import { parseCamera, parseImageFormat, parseSize } from './values.js';

export interface ThumbnailFlags extends BatchFlags, OutputFlags, ThumbnailOptions {
  gallery?: boolean;
}

export function defineThumbnail(program: Command): void {
  const command = program.command('thumbnail').description('draw one picture of each level');
  withOutputFlags(command)
    .option('--size <size>', 'the longer side, or an exact WxH', parseSize, 512)
    .addOption(
      new Option('--view <view>', 'what to show (default: map)').choices(['map', 'eye', 'cover']),
    )
    .option(
      '--camera <x,y,z,yaw,pitch>',
      "an eye view from here, in the game's coordinates",
      parseCamera,
    )
    .option('--format <format>', 'the kind of image: png, jpeg or webp', parseImageFormat, 'png')
    .option('--gallery', 'also write index.html, to browse the pictures');
  withReportFlags(withBatchFlags(withLookFlags(command)));
  withExamples(
    command,
    'downloads --size 256 --gallery',
    'baseoa --view eye --size 640x360 --format jpeg',
    'slimefac.pk3 --camera 120,-340,60,90,10',
  ).action(async (inputs: string[], flags: ThumbnailFlags) => {
    if (flags.camera && (flags.view ?? 'eye') !== 'eye')
      command.error('error: --camera needs --view eye');
    return (await import('../run/levels.js')).thumbnail(inputs, flags);
  });
}
