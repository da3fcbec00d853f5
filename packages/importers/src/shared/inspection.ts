import type { InspectionTable } from '../importer.js';

/** Tables from their rows by title, without those that have none. */
export function tablesOf(rowsByTitle: Record<string, InspectionTable['rows']>): InspectionTable[] {
  return Object.entries(rowsByTitle)
    .filter(([, rows]) => rows.length > 0)
    .map(([title, rows]) => ({ title, rows }));
}
