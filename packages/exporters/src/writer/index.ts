export {
  isIntact,
  LEDGER_FOLDER,
  type LedgerRecord,
  readAllRecords,
  readRecord,
} from './ledger.js';
export { checkWritable, sweepStaging } from './staging.js';
export * from './write-export.js';
