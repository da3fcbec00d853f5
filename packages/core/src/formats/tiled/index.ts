export * from './colors.js';
export type * from './documents.js';
export * from './facts.js';
export * from './fields.js';
export * from './gids.js';
export * from './object-space.js';
export * from './outlines.js';
export * from './sidecar.js';
export * from './tile-objects.js';
