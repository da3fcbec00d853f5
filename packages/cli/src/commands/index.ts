import type { Command } from 'commander';
import { defineCheck } from './check.js';
import { defineConvert } from './convert.js';
import { defineDivisor } from './divisor.js';
import { defineExtract } from './extract.js';
import { defineInspect } from './inspect.js';
import { defineList } from './list.js';
import { defineThumbnail } from './thumbnail.js';

/** A definition imports only commander, and loads its work when it runs: `--help` stays quick. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  defineConvert,
  defineThumbnail,
  defineList,
  defineInspect,
  defineExtract,
  defineCheck,
  defineDivisor,
];
