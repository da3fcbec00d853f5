import type { Json } from '@levelport/core';
import { plain, styled } from './terminal.js';

/** A longer cell pushes the rest of its own row aside, and not the whole column. */
const WIDEST_COLUMN = 60;

export function cellText(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  if (Array.isArray(value)) return value.map(cellText).join(', ');
  return plain(typeof value === 'object' ? JSON.stringify(value) : String(value));
}

/** Rows in columns under their keys, with numbers to the right. */
export function tableLines(rows: readonly Record<string, Json>[]): string[] {
  const columns = [...new Set(rows.flatMap(Object.keys))].map((name) => ({
    name,
    width: rows.reduce(
      (most, row) => Math.max(most, Math.min(WIDEST_COLUMN, cellText(row[name]).length)),
      name.length,
    ),
    isNumeric: rows.some((row) => typeof row[name] === 'number'),
  }));
  const line = (textOf: (name: string) => string) =>
    columns
      .map(({ name, width, isNumeric }) =>
        isNumeric ? textOf(name).padStart(width) : textOf(name).padEnd(width),
      )
      .join('  ')
      .trimEnd();
  return [
    styled('dim', line(plain), process.stdout),
    ...rows.map((row) => line((name) => cellText(row[name]))),
  ];
}
