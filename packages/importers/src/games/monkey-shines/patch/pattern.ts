import type { Layer, Level } from '@levelport/core';
import { isSameBlob } from '../../../patch/art.js';
import type { AreaChanges } from '../../../patch/compare.js';
import type { PatchContext } from '../../../patch/patcher.js';
import { DEFAULT_PATTERN } from '../original/patterns.js';
import { type Work, wholeOf } from './work.js';

export interface Patterns {
  /** Those of the world's own patterns, in order. A world without art has none. */
  ids: readonly number[];
  /** By rank, what the export's images stand for. */
  shownIds: readonly number[];
}

/** The same screens may have been exported with other art or none, whose ranks say nothing here. */
export async function patternsOf(
  ids: readonly number[],
  { original, edited }: PatchContext,
): Promise<Patterns> {
  for (const [key, { properties }] of Object.entries(edited.level.images)) {
    if (properties?.part !== 'pattern') continue;
    if (!original.blobs.has(key) || !(await isSameBlob(key, true, original.blobs, edited.blobs)))
      return { ids, shownIds: [] };
  }
  return { ids, shownIds: ids };
}

/** The rank among the world's patterns of the one that a layer shows. */
function rankShown({ images }: Level, layer?: Layer): number | undefined {
  const [piece, ...others] = layer?.kind === 'images' ? layer.pieces : [];
  const { part, index } = (piece && images[piece.image]?.properties) ?? {};
  return `${part}`.endsWith('pattern') && others.length === 0 ? wholeOf(index) : undefined;
}

/**
 * A screen's pattern can be said twice, by its property and by its background's image. The one
 * that was changed counts.
 */
export function patternOf(
  { area, layers }: AreaChanges,
  stored: number | undefined,
  { ids, shownIds }: Patterns,
  work: Work,
): number {
  const { original, edited, report } = work;
  const isRestated = area.takeStated('properties.pattern');
  const { pattern: property } = area.after!.properties;
  const stated = wholeOf(property);
  const fallback = ids.includes(DEFAULT_PATTERN) ? DEFAULT_PATTERN : (ids[0] ?? DEFAULT_PATTERN);
  const background = layers.find(({ after }) => rankShown(edited, after) !== undefined);
  const rank = rankShown(edited, background?.after);
  const shown = shownIds[rank ?? -1];
  const isRepainted = rank !== rankShown(original, background?.before);
  if (shown !== undefined || isRestated || !area.before) {
    background?.accept();
    background?.take('purpose');
    if (isRepainted || isRestated || !background?.before) background?.take('pieces');
  }
  if (stored !== undefined && !isRestated) return (isRepainted ? shown : undefined) ?? stored;
  if (property === undefined) return shown ?? fallback;

  const exists = stated !== undefined && (ids.length === 0 || ids.includes(stated));
  // The game shows its default in place of a pattern that it lacks, as a copied screen may name.
  const isDefault = stated !== undefined && isRepainted && shown === DEFAULT_PATTERN;
  if (!exists && isDefault && stored !== undefined) return stated;
  if (
    !exists &&
    original.areas.some(({ properties }) => properties.pattern === stated) &&
    !area.before
  )
    return shown ?? fallback;
  if (!exists)
    area.refuse(
      `The world has no pattern ${property}.`,
      ids.length > 0 ? `It has ${ids.join(', ')}.` : undefined,
    );
  else if (isRepainted && shown !== undefined && shown !== stated) {
    const message = `The screen gets pattern ${stated}, as its property says, though its background shows ${shown}.`;
    report.warn('overridden', message, area.place);
  }
  return stated ?? fallback;
}
