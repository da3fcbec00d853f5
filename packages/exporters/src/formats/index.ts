import type { Exporter } from '../exporter.js';
import type { ExportOptions } from '../options.js';

/** @internal */
export interface Format {
  /** Called at first use, so that a run pays only for the formats it writes. */
  load(): Promise<Exporter>;
  /** Those that it reads. */
  options?: readonly (keyof ExportOptions)[];
  /** Set where exports link to one another: what in an export's folder such a link leads to. */
  entrance?: string;
  /** Another name that the command takes for it. */
  alias?: string;
  /** It is a game's own format, with that game's names and numbers, whatever remap was applied. */
  isNative?: boolean;
}

export type FormatName =
  'json' | 'tiled' | 'tmj' | 'png' | 'gltf' | 'html' | 'godot' | 'monkey-shines-port';

/** What the command writes unless it is told otherwise. */
export const DEFAULT_FORMATS: readonly FormatName[] = ['json', 'tiled', 'png'];

/** @internal */
export const FORMATS: Record<FormatName, Format> = {
  json: { load: async () => (await import('./json/index.js')).exportJson },
  tiled: {
    load: async () => (await import('./tiled/index.js')).exportTmx,
    options: ['merge'],
    alias: 'tmx',
  },
  tmj: { load: async () => (await import('./tiled/index.js')).exportTmj, options: ['merge'] },
  png: {
    load: async () => (await import('./png/index.js')).exportPng,
    options: ['overlay', 'variant', 'region', 'scale'],
  },
  gltf: {
    load: async () => (await import('./gltf/index.js')).exportGltf,
    options: ['lighting', 'colliders'],
  },
  html: { load: async () => (await import('./html/index.js')).exportHtml, entrance: 'index.html' },
  godot: { load: async () => (await import('./godot/index.js')).exportGodot, entrance: '.' },
  'monkey-shines-port': {
    load: async () => (await import('./monkey-shines-port/index.js')).exportPortWorld,
    isNative: true,
  },
};
