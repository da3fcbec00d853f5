import { type Diagnostic, type LevelData, validateLevel } from '@levelport/core';
import type { Remap } from './remap/rules.js';

/**
 * A copy of a level in your own classes, property names, tiles and sprites.
 * Its diagnostics name the rules that matched nothing.
 * @param remap The rules, or the path of a file that holds them.
 */
export async function remapLevel(
  data: LevelData,
  remap: Remap | string,
): Promise<LevelData & { diagnostics: Diagnostic[] }> {
  validateLevel(data.level, data.blobs, {});
  const { applyRemap, checkedRemap, readRemap, reportUnusedRules } = await import(
    './remap/index.js'
  );
  const file = typeof remap === 'string' ? remap : undefined;
  const rules = file === undefined ? checkedRemap(remap) : await readRemap(file);
  const { level, blobs, usedRules } = await applyRemap(data, rules, file);
  return { level, blobs, diagnostics: reportUnusedRules(rules, usedRules, file) };
}
