export * from './batch.js';
export * from './export-level.js';
export type { Exporter } from './exporter.js';
export { DEFAULT_FORMATS, type FormatName } from './formats/index.js';
export type { ExportOptions, Lighting, LookOptions, ThumbnailOptions } from './options.js';
export type { OwnTileset, Remap, TileTarget } from './remap/rules.js';
export * from './remap-level.js';
export type { Camera } from './render/eye/index.js';
