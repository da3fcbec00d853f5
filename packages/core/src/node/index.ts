// The disk: as a file tree to read, and as an output folder to write. Only Node has it.
export * from './disk.js';
export * from './file-errors.js';
export * from './within.js';
export type { Destination } from './writer/changes.js';
export { Inputs } from './writer/inputs.js';
export { looksIntact, readAllRecords, readRecord } from './writer/ledger.js';
export { LooseMaps } from './writer/needs.js';
export { prepareOutput, type StagedFile, sweepStaging } from './writer/staging.js';
export * from './writer/write-export.js';
