import type { TiledChunk, TiledMap, TiledPart, TiledTileset } from '@levelport/core/formats/tiled';

/** Some loaders refuse a map that does not say which Tiled wrote it. */
export const VERSIONS = { version: '1.10', tiledversion: '1.10.2' };

/** One of Tiled's two ways to spell the same documents. */
export interface Syntax {
  mapExtension: string;
  map(map: TiledMap): string;
  /** Absent where tilesets are embedded in each map. */
  tileset?(tileset: TiledTileset): string;
}

/** Most of a row is runs of one tile, and each is spelt once. */
function csvOf(row: Uint32Array): string {
  let text = '';
  for (let start = 0, end = 1; start < row.length; start = end++) {
    while (end < row.length && row[end] === row[start]) end++;
    text += `,${row[start]}`.repeat(end - start);
  }
  return text.slice(1);
}

/** A line for each row, so that a painted tile changes one line. */
export function rowsOf({ data, width }: TiledChunk): string[] {
  const rows: string[] = [];
  for (let start = 0; start < data.length; start += width) {
    rows.push(csvOf(data.subarray(start, start + width)));
  }
  return rows;
}

/** A part's fields, where those of its remainder take the place of its own. */
export function statedFields({ tiled, ...own }: Pick<TiledPart, 'tiled'>): Record<string, unknown> {
  if (!tiled?.fields) return own;
  return Object.fromEntries(
    Object.entries({ ...own, ...tiled.fields }).filter(([, value]) => value !== null),
  );
}
