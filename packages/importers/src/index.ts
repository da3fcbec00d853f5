export * from './containers/index.js';
export * from './importer.js';
export * from './importers.js';
export * from './search/assets.js';
export * from './search/find-levels.js';
export * from './search/load-level.js';
export { type Input, openPath } from './search/open-path.js';
export * from './search/reopen.js';
export type { Find } from './search/search.js';
