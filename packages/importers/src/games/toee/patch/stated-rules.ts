// A level says locks and destinations twice: in the game's words, and as rules and links.
import { type FlatEntity, isSame, type Properties } from '@levelport/core';
import { jumpPointEntityId } from '../level/markers.js';
import type { GameTables } from '../tables/game-tables.js';
import { Refusal } from './draft.js';
import type { EntityPair } from './origin.js';
import { numberIn } from './values.js';

type Entities = ReadonlyMap<string, FlatEntity>;

/** A record among the properties. What is added to it in Tiled comes as `lock.key` or the like. */
export function recordIn(pair: EntityPair, name: string): Partial<Properties> {
  const { properties } = pair.after!;
  const record = { ...Object(properties[name]) };
  for (const key of Object.keys(properties).filter((each) => each.startsWith(`${name}.`))) {
    record[key.slice(name.length + 1)] = properties[key];
    pair.take(`properties.${key}`);
  }
  return record;
}

/** `locked`, `dc` and `key`. A rule that was edited by hand wins. */
export function wantedLock(pair: EntityPair, entities: Entities): Partial<Properties> {
  const { lock: rule, byHand } = pair.after!;
  const lock = recordIn(pair, 'lock');
  const stray = Object.keys(lock).find((name) => !['locked', 'dc', 'key'].includes(name));
  if (stray)
    throw new Refusal(`${pair.label} has lock.${stray}, but a lock has locked, dc and key.`);
  if (!byHand?.includes('lock')) return lock;
  if (!rule) return { ...lock, locked: false };
  const keys = rule.keys.map(
    ({ entity }) => Object(entities.get(entity)?.properties.fields).key_key_id,
  );
  if (
    keys.includes(undefined) ||
    new Set(keys).size > 1 ||
    (rule.needs === 'all' && keys.length > 1)
  ) {
    const message = `The lock of ${pair.label} can only be opened by any key with one key_key_id.`;
    throw new Refusal(message, 'Set its lock.key to the number of the key.');
  }
  const hadKeys = (pair.before ?? pair.model)?.lock?.keys.length;
  return { ...lock, locked: true, key: keys[0] ?? (hadKeys ? 0 : lock.key) };
}

const DESTINATION = ['jumpPoint', 'dangling', 'label', 'mapId', 'tile', 'map', 'title'];
const DESTINATION_HINT = 'Set its destination.jumpPoint, or move that jump point on its own map.';

const exitLinkOf = (entity?: FlatEntity) => entity?.links.find(({ type }) => type === 'exit');

/** The jump point that scenery leads to, or 0. @param unedited The exit as it was exported. */
export function wantedJumpPoint(
  pair: EntityPair,
  unedited: FlatEntity | undefined,
  entities: Entities,
  { jumpPoints, mapList }: GameTables,
): number {
  const { label } = pair;
  const before = unedited ?? pair.before ?? pair.model;
  const [was, is] = [Object(before?.properties.destination), recordIn(pair, 'destination')];
  const stray = Object.keys(is).find((name) => !DESTINATION.includes(name));
  if (stray)
    throw new Refusal(`The game has no destination.${stray} for ${label}.`, DESTINATION_HINT);
  const checked = (id: number) => {
    const stored = (pair.before ?? pair.model)?.original?.scenery_teleport_to;
    const isOld = id === 0 || id === stored || id === pair.after!.original?.scenery_teleport_to;
    if (isOld || (id > 0 && (jumpPoints.size === 0 || jumpPoints.has(id)))) return id;
    throw new Refusal(
      `${label} leads to jump point ${id}, which is not in rules/jumppoint.tab.`,
      'Choose a row of that table, or add one to it.',
    );
  };
  const stated = numberIn(is.jumpPoint ?? 0, 'i32', `destination.jumpPoint of ${label}`);
  if (stated === 0 || stated !== was.jumpPoint) return checked(stated);

  const renamed = DESTINATION.find((name) =>
    name in is
      ? ['label', 'title'].includes(name) && name in was && is[name] !== was[name]
      : unedited && name in was,
  );
  if (renamed)
    throw new Refusal(
      `The destination.${renamed} of ${label} is that of its jump point.`,
      DESTINATION_HINT,
    );
  const [linkBefore, link] = [exitLinkOf(before), exitLinkOf(pair.after)];
  const rows = [...jumpPoints.values()];
  if (
    link &&
    linkBefore &&
    (link.entity !== linkBefore.entity || link.level !== linkBefore.level)
  ) {
    const row = rows.find(({ id }) => jumpPointEntityId(id) === link.entity);
    const isOnThatMap = mapList.inFolder(link.level ?? '').some(({ id }) => id === row?.mapId);
    if (row && (isOnThatMap || link.level === linkBefore.level || !link.level)) return row.id;
    throw new Refusal(`The link of ${label} leads to no jump point.`, DESTINATION_HINT);
  }
  // On its own map, the tile follows the jump point.
  const names = ['mapId', 'map', ...(entities.has(jumpPointEntityId(stated)) ? [] : ['tile'])];
  const edited = names.filter((name) => name in was && name in is && !isSame(was[name], is[name]));
  if (edited.length === 0) return checked(stated);
  const mapIds = edited.includes('map')
    ? mapList.inFolder(String(is.map)).map(({ id }) => id)
    : [is.mapId];
  const row = rows.find(({ mapId, tile }) => mapIds.includes(mapId) && isSame(tile, is.tile));
  if (row) return row.id;
  throw new Refusal(
    `${label} leads to tile ${is.tile} of map ${mapIds[0] ?? is.map}, where no jump point is.`,
    DESTINATION_HINT,
  );
}
