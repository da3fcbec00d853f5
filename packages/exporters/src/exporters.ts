import type { Exporter } from './exporter.js';
import type { FormatName } from './format-names.js';

/** Each is loaded when first used, so that a run pays only for the formats it writes. */
export const EXPORTERS: Record<FormatName, () => Promise<Exporter>> = {
  json: async () => (await import('./json/index.js')).exportJson,
  tiled: async () => (await import('./tiled/index.js')).exportTmx,
  tmj: async () => (await import('./tiled/index.js')).exportTmj,
  png: async () => (await import('./png/index.js')).exportPng,
  gltf: async () => (await import('./gltf/index.js')).exportGltf,
  html: async () => (await import('./html/index.js')).exportHtml,
  'monkey-shines-port': async () => (await import('./monkey-shines-port/index.js')).exportPortWorld,
};
