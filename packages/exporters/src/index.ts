export type * from './exporter.js';
export * from './exporters.js';
