import { type DiskObserver, type LevelData, type Tileset, validateLevel } from '@levelport/core';
import { openOwnTileset } from './own-tilesets.js';
import { renameAll } from './rename.js';
import { Retiler } from './retile.js';
import { RuleBook } from './rule-book.js';
import type { Remap } from './rules.js';

/** @param file Where the rules came from: for messages, and to find the images that they name. */
export async function applyRemap(
  data: LevelData,
  rules: Remap,
  file?: string,
  observer?: DiskObserver,
): Promise<LevelData & { usedRules: string[] }> {
  const level = structuredClone(data.level);
  const blobs = data.blobs.fork();
  const book = new RuleBook(rules);
  if (level.areas.some(({ kind }) => kind === 'flat')) {
    const own: Tileset[] = [];
    for (const [name, sheet] of Object.entries(rules.tilesets ?? {})) {
      own.push(await openOwnTileset(name, sheet, { blobs, file, observer }));
    }
    // Rules name the game's classes, so sprites are looked up before classes change.
    new Retiler(level, own, book, file).run(blobs);
  }
  renameAll(level, book, file);
  level.images = blobs.images();
  validateLevel(level, blobs, { file });
  return { level, blobs, usedRules: [...book.used] };
}
