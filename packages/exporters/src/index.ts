export * from './export-level.js';
export type * from './exporter.js';
export * from './exporters.js';
export { type FormatName, UNMAPPED_FORMATS } from './format-names.js';
export type { OwnTileset, Remap, TileTarget } from './remap/rules.js';
export * from './remap-level.js';
export type { Camera } from './render/eye/index.js';
export type { ThumbnailOptions } from './thumbnail/options.js';
