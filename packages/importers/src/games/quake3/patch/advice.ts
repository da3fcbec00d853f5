// What the map can hold, but may not do what its editor meant.
import {
  type LevelData,
  listSome,
  type Reporter,
  type SpatialArea,
  type SpatialEntity,
} from '@levelport/core';
import { Ground } from '../../../shared/ground.js';
import { isBrush } from '../edits/keys.js';
import { isSuspended } from '../models/place-models.js';
import { kindOf } from '../play/keys.js';
import type { Change } from './changes.js';

const isBaked = (entity: SpatialEntity) =>
  entity.role === 'light' || kindOf(entity) === 'misc_model';
const isRoute = (entity: SpatialEntity) =>
  /teleport|_push$|^func_(plat|door|bobbing|train|static)$|^(target_position|info_notnull|path_corner)$/.test(
    kindOf(entity),
  );

/** @param edited Those that have changed. */
export function staleThings(edited: readonly Change[], hasBots: boolean): string[] {
  const named = (test: (entity: SpatialEntity, change: Change) => boolean) => {
    const isNamed = (change: Change) =>
      [change.pair.before, change.result].some((entity) => entity && test(entity, change));
    return listSome([...new Set(edited.filter(isNamed).map(({ label }) => label))]);
  };
  const baked = named(isBaked);
  const shapes = named(
    (entity, { old, keys = old, changed }) =>
      isBrush(keys) &&
      !/^trigger_/.test(kindOf(entity)) &&
      changed.some((key) => key === 'origin' || key === 'model'),
  );
  const routes = hasBots && named(isRoute);
  return [
    baked &&
      `The compiler baked lights and misc_model shapes into the map, so the edits to ${baked} will not show until it is compiled again.`,
    shapes && `The light on ${shapes}, and any shadow cast, stay as they were compiled.`,
    routes &&
      `The bots' routes are those of the old map. For them to know of the edits to ${routes}, make the .aas anew with bspc.`,
  ].flatMap((step) => step || []);
}

export async function warnOfSurprises(
  changes: readonly Change[],
  { level, blobs }: LevelData,
  report: Reporter,
): Promise<void> {
  const area = level.areas[0] as SpatialArea;
  const names = new Set(changes.map(({ keys }) => keys?.get('targetname')?.toLowerCase()));
  const oldNames = new Set(changes.map(({ old }) => old.get('targetname')?.toLowerCase()));
  let ground: Ground | undefined;
  for (const { pair, label, keys, result, changed } of changes) {
    if (!keys || !result) continue;
    const target = keys.get('target')?.toLowerCase();
    if (
      target &&
      !names.has(target) &&
      result.role !== 'light' &&
      (oldNames.has(target) || changed.includes('target'))
    )
      report.warn(
        'dangling-reference',
        `No entity answers to the target "${target}" of ${label}.`,
        pair.place,
      );
    const { name } = pair.after!;
    if (name && !result.name && name !== pair.before?.name && !changed.includes('targetname')) {
      const message = `The name of this ${result.class} cannot be written, as with a targetname it would wait to be fired.`;
      const hint = 'If you mean that, give it the property targetname.';
      // The name of a new object is only a label.
      if (pair.before) pair.refuse(message, hint);
      else report.warn('not-exported', message, pair.place, hint);
    }
    const { role, position } = result;
    if (
      !changed.includes('origin') ||
      !position ||
      !['item', 'start'].includes(role) ||
      area.colliders.length === 0
    )
      continue;
    ground ??= await Ground.of(area, blobs);
    const outcome = role === 'item' ? 'the game leaves it out' : 'players will be stuck';
    if (!ground.hasRoom(position))
      report.warn(
        'blocked-start',
        `${label} touches a wall, floor or ceiling, so ${outcome}.`,
        pair.place,
        'Keep it 16 units clear.',
      );
    else if (!isSuspended(result) && ground.floorUnder(position) === undefined)
      report.warn('stray-start', `${label} has no floor beneath it.`, pair.place);
  }
}
