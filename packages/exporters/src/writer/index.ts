export {
  isIntact,
  LEDGER_FOLDER,
  type LedgerRecord,
  readAllRecords,
  readRecord,
} from './ledger.js';
export { checkWritable, sweepStaging } from './staging.js';
export { writeExport } from './write-export.js';
