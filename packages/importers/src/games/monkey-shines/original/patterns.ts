import {
  ascending,
  attemptAsync,
  type Entry,
  listSome,
  Reporter,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import { mirrorScreen, readPortWorld } from '@levelport/core/formats/monkey-shines';
import type { LoadContext } from '../../../importer.js';
import { filesWithExtension } from '../../../shared/files.js';
import type { ScreenRecord } from './records.js';

/** What the game shows in place of a pattern that does not exist. */
export const DEFAULT_PATTERN = 1000;

/** By the id of a `ppat`, its index among the patterns. An index beyond them gets a stand-in. */
export type PatternIndices = ReadonlyMap<number, number>;

/** @param ids Those of the world's own patterns, in order. */
export function indexOwnPatterns(
  screens: readonly ScreenRecord[],
  ids: readonly number[],
  file: string,
  report: Reporter,
): PatternIndices {
  const fallback = ids.indexOf(DEFAULT_PATTERN);
  const indices = new Map(ids.map((id, index) => [id, index]));
  // This is common: early editors seem to have stored the screen's own id.
  const lacking = screens.filter(({ pattern }) => !indices.has(pattern));
  for (const { pattern } of lacking) indices.set(pattern, fallback < 0 ? ids.length : fallback);
  if (lacking.length > 0 && fallback >= 0) {
    const which = listSome(lacking.map(({ id }) => id));
    const message = `The pattern of screen ${which} does not exist, so ppat ${DEFAULT_PATTERN} is used, as in the game.`;
    report.info('dangling-reference', message, { file });
  }
  return indices;
}

/**
 * A pack keeps its patterns in the order of their ids, but not the ids. The port's world beside it
 * tells them. Else the order does, but only if the screens use as many as there are.
 * @param count How many patterns the pack has.
 */
export async function indexPackPatterns(
  screens: readonly ScreenRecord[],
  count: number,
  file: string,
  { assets, report }: LoadContext,
): Promise<PatternIndices> {
  const shown = count > 0 ? await patternsShownInPort(assets) : undefined;
  const used = ascending(screens.map(({ pattern }) => pattern));
  const indices = new Map(used.length === count ? used.map((id, index) => [id, index]) : []);
  for (const { id, pattern } of screens) {
    if (shown?.has(id)) indices.set(pattern, shown.get(id)!);
  }
  const unknown = used.filter((id) => !indices.has(id));
  for (const [rank, id] of unknown.entries()) indices.set(id, count + rank);
  if (unknown.length > 0 && count > 0) {
    const message = `Nothing tells which of the pack's ${count} patterns stands for ppat ${listSome(unknown)}.`;
    const hint = "Put the port's NAME.world beside NAME.zip, or choose the backgrounds in Tiled.";
    report.warn('missing-art', message, { file }, hint);
  }
  return indices;
}

/** By screen, the pattern that it has in the port's world that goes with a pack. */
async function patternsShownInPort(assets: readonly Entry[]) {
  for (const file of assets.flatMap(worldsWith)) {
    const world = await attemptAsync(async () =>
      readPortWorld(await file.reader(), new Reporter()),
    );
    const screens = world?.screens.filter(({ background }) => background.kind === 'pattern');
    if (screens?.length)
      return new Map(screens.map(({ id, background }) => [mirrorScreen(id), background.value]));
  }
  return undefined;
}

/** The files that may be the world of a pack: the asset itself, one in it, or one beside it. */
function worldsWith(asset: Entry): TreeFile[] {
  if (asset.kind === 'file') return /\.world$/i.test(asset.name) ? [asset] : [];
  const beside = asset.parent
    ? asset.parent.file(`${asset.name}.world`)
    : asset.archive?.parent.file(`${withoutExtension(asset.name)}.world`);
  return beside ? [beside] : filesWithExtension(asset, '.world');
}
