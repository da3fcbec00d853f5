// The edits that a map cannot hold, or that would stop the game as it loads the map.
import { isSame, type SpatialEntity } from '@levelport/core';
import { isRecord } from '@levelport/core/formats/tiled';
import { isCoordinate } from '../bsp/records.js';
import { isBrush } from '../edits/keys.js';
import { kindOf } from '../play/keys.js';
import { parseVector } from '../text/tokens.js';
import type { Change } from './changes.js';
import { COMPILED } from './geometry.js';

export type Fault = [message: string, hint?: string];

export interface MapFacts {
  /** With the world. */
  modelCount: number;
  /** Whether the limits of Quake 3's own engine hold. */
  isQuake3: boolean;
  canSpell(text: string): boolean;
}

const MOST_TOKEN_CHARACTERS = 1023;
const MOST_KEYS = 64;
const MOST_CHARACTERS = 4096;
/** The game has 1,024 slots, of which 64 are for players and two for itself. */
const MOST_ENTITIES = 958;

const NEEDS_BRUSHES =
  /^(func_(door|plat|button|static|rotating|bobbing|pendulum|train)|trigger_(multiple|push|teleport|hurt))$/;
const TAKES_NO_SLOT = /^(light|misc_model|info_null|func_group|worldspawn)$/;

function textFault(text: string, { canSpell, isQuake3 }: MapFacts): string | undefined {
  if (text.includes('"')) return 'has a double quote, for which a map has no escape';
  if ([...text].some((character) => character < ' ' && character !== '\t'))
    return 'has a line break or another control character';
  if (text.startsWith('}'))
    return 'starts with a brace, which the game takes for the end of the entity';
  if (!canSpell(text)) return "has a character that the map's encoding lacks";
  const isLong = isQuake3 && text.length > MOST_TOKEN_CHARACTERS;
  return isLong ? `is longer than the game's ${MOST_TOKEN_CHARACTERS} characters` : undefined;
}

function shapeFault({ pair: { after, before }, keys, result, label }: Change): Fault | undefined {
  if (!after || !keys || !isBrush(keys)) return undefined;
  if (after.rotation)
    return [
      `${label} is a brush model, which cannot be turned.`,
      `Its key angle is the way that it moves. ${COMPILED}`,
    ];
  const isReshaped =
    after.halfExtents &&
    [result!, before].every((other) => !isSame(after.halfExtents, other?.halfExtents));
  return isReshaped && result!.halfExtents
    ? [`${label} is a brush model, whose size cannot change.`, COMPILED]
    : undefined;
}

export function faultOf(change: Change, map: MapFacts): Fault | undefined {
  const { pair, keys, old, changed, result, label } = change;
  const wasWorld = pair.before !== undefined && kindOf(pair.before) === 'worldspawn';
  if (wasWorld !== (result !== undefined && kindOf(result) === 'worldspawn'))
    return [
      `A map has one worldspawn, which comes first, so it cannot be ${wasWorld ? 'taken away' : 'added'}.`,
    ];
  if (!keys || !result || changed.length === 0) return shapeFault(change);
  if (!result.class)
    return [
      'This object has no class.',
      'Give it one, such as weapon_railgun, as its Class (before Tiled 1.9, its Type).',
    ];
  for (const key of changed.filter((each) => keys.has(each))) {
    const value = pair.after!.properties[key];
    const fault =
      isRecord(value) || value === null
        ? 'is neither text nor a number'
        : key === ''
          ? 'has no name'
          : (textFault(key, map) ?? textFault(keys.get(key)!, map));
    if (fault) return [`The key ${JSON.stringify(key)} of ${label} ${fault}.`];
  }
  if (
    map.isQuake3 &&
    (keys.size > MOST_KEYS || [...keys].flat().join(' ').length >= MOST_CHARACTERS)
  )
    return [
      `${label} has more than the game reads of one entity: ${MOST_KEYS} keys, of ${MOST_CHARACTERS} characters in all.`,
    ];
  const model = keys.get('model');
  const number = /^\*\d+$/.test(model ?? '') ? Number(model!.slice(1)) : 0;
  if (isBrush(keys) && model !== old.get('model') && !(number > 0 && number < map.modelCount)) {
    const held = map.modelCount > 1 ? `those from *1 to *${map.modelCount - 1}` : 'none';
    return [`${label} names the brush model ${model}, but the map has ${held}.`, COMPILED];
  }
  if (
    map.isQuake3 &&
    NEEDS_BRUSHES.test(kindOf(result)) &&
    !isBrush(keys) &&
    changed.some((key) => key === 'model' || key === 'classname')
  )
    return [
      `A ${result.class} needs a brush model, and ${label} has none.`,
      `Copy one that is there. ${COMPILED}`,
    ];
  if (changed.includes('origin') && keys.has('origin')) {
    const origin = keys.get('origin')!;
    const isThreeNumbers =
      origin.trim().split(/\s+/).map(Number).filter(Number.isFinite).length === 3;
    if (!isThreeNumbers || !parseVector(origin).every(isCoordinate))
      return [`The origin "${origin}" of ${label} is no point of a map.`];
    if (kindOf(result) === 'func_train')
      return [
        `${label} cannot be moved, as the game puts a train on its path.`,
        'Move its path_corner objects.',
      ];
  }
  return shapeFault(change);
}

/** Each with the edit that is to blame. */
export function* faultsOfWhole(
  changes: readonly Change[],
  map: MapFacts,
): Generator<[Change, Fault]> {
  for (const isStart of [
    (entity: Change['result']) => /^info_player_(deathmatch|start)$/i.test(entity?.class ?? ''),
    (entity: Change['result']) => entity?.role === 'start',
  ]) {
    const last = changes.findLast(({ pair }) => isStart(pair.before));
    if (!last || changes.some(({ result }) => isStart(result) && result!.position)) continue;
    if (!last.pair.before!.position && last.result) continue;
    const message = `${last.label} is the last spawn point, without which nobody can join.`;
    return yield [last, [message, 'Keep one, or add another.']];
  }
  const takesSlot = (entity?: SpatialEntity) => entity && !TAKES_NO_SLOT.test(kindOf(entity));
  const count = changes.filter(({ result }) => takesSlot(result)).length;
  const had = changes.filter(({ pair }) => takesSlot(pair.before)).length;
  const added = changes.findLast(({ pair }) => !pair.before);
  if (!map.isQuake3 || !added || count <= MOST_ENTITIES || had > MOST_ENTITIES) return;
  const message = `The map would have ${count} entities, and the game has room for ${MOST_ENTITIES}.`;
  yield [added, [message]];
}
