export type * from '@levelport/core';
export { findLevels, findSources } from '@levelport/importers';
