export {
  isIntact,
  LEDGER_FOLDER,
  type LedgerRecord,
  readAllRecords,
  readRecord,
} from './ledger.js';
export { sweepStaging } from './staging.js';
export * from './write-export.js';
