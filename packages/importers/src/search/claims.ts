import type { Folder, TreeFile } from '@levelport/core';
import type { Importer, SearchContext, Source } from '../importer.js';

export interface Claim {
  importer: Importer;
  source: Source;
}

/** Asks each importer in turn, until one of them covers the whole folder. */
export async function claimFolder(
  importers: readonly Importer[],
  folder: Folder,
  context: SearchContext,
): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const importer of importers) {
    const sources = (await importer.claimFolder?.(folder, context)) ?? [];
    claims.push(...sources.map((source) => ({ importer, source })));
    if (sources.some(({ home, covers }) => home === folder && !covers)) break;
  }
  return claims;
}

export async function claimFile(
  importers: readonly Importer[],
  file: TreeFile,
  head: Uint8Array,
  context: SearchContext,
): Promise<Claim | undefined> {
  for (const importer of importers) {
    const source = await importer.claimFile?.(file, head, context);
    if (source) return { importer, source };
  }
  return undefined;
}

export async function claimUnknownFile(
  importers: readonly Importer[],
  file: TreeFile,
  context: SearchContext,
): Promise<Claim | undefined> {
  for (const importer of importers) {
    const source = await importer.claimUnknownFile?.(file, context);
    if (source) return { importer, source };
  }
  return undefined;
}
