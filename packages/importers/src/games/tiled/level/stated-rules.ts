import {
  type Annotated,
  type FlatArea,
  type FlatEntity,
  mapById,
  type Rect,
} from '@levelport/core';
import { isRole } from '@levelport/core/document';
import {
  AREA_RULES,
  ENTITY_RULES,
  isRecord,
  type RuleClass,
  type RuleOwner,
  type RuleSetting,
  ruleOf,
  TILE_RULES,
  type TiledProperty,
  TileNames,
} from '@levelport/core/formats/tiled';
import type { LevelParts, LoadContext } from '../../../importer.js';
import { gameFacts } from '../../../shared/game-facts.js';
import { RuleKeeper } from '../../../shared/rule-keeper.js';
import { EMPTIED_RULES_HINT, emptiedRules } from '../read/reading.js';

type Rules = Pick<FlatEntity, 'lock' | 'arrival' | 'sounds'> & Partial<RuleOwner>;

const statesPlayer = (area: Annotated) => {
  const { player } = gameFacts(area);
  return isRecord(player) && ['width', 'anchorX', 'speed'].every((name) => name in player);
};

/** The box that an object's `range` points at. */
function rangeOf({ links }: FlatEntity, entities: Map<unknown, FlatEntity>): Rect | undefined {
  const { position, shape } =
    entities.get(links.find(({ label }) => label === 'range')?.entity) ?? {};
  if (!position || shape?.kind !== 'rectangle') return undefined;
  return { x: position[0], y: position[1], width: shape.width, height: shape.height };
}

/**
 * Merged maps come back as ordinary ones, with their rules as properties. Those stay the truth, and
 * the level's fields say the same, so that it plays as the level that it came from.
 */
export function takeStatedRules(level: LevelParts, context: LoadContext): void {
  const { tilesets = [], attachments = [] } = level;
  const areas = level.areas.filter(
    (area): area is FlatArea => 'grid' in area && statesPlayer(area),
  );
  for (const { id, properties } of level.areas) {
    if (!('toGame' in properties) || JSON.stringify(properties.player) !== '{}') continue;
    context.report.warn('not-imported', emptiedRules(`"${id}"`), { area: id }, EMPTIED_RULES_HINT);
  }
  if (areas.length === 0) return;
  const keeper = new RuleKeeper(context);
  const tiles = new TileNames(tilesets);
  const rulesOf = (types: RuleClass[], owner: Annotated, setting: RuleSetting): Rules => {
    const facts = gameFacts(owner);
    const rules = types.map((type) => {
      const stated = facts[`${type.name}Rule`] ?? facts[type.name];
      if (!isRecord(stated)) return [type.name, undefined];
      const members = Object.entries(stated).map(([name, value]) => ({ name, value }));
      return [type.name, ruleOf(type, members as TiledProperty[], setting).rule];
    });
    return Object.fromEntries(rules);
  };
  for (const { id: tileset, tiles: own } of tilesets) {
    for (const tile of own) {
      const rules = rulesOf(TILE_RULES, tile, { tiles, tileset });
      keeper.settle<RuleOwner>(tile, `tile ${tileset}:${tile.id}`, rules);
    }
  }

  // Rules name areas and entities by the ids that they were exported with.
  const areaIds = new Map(areas.map((area) => [gameFacts(area).areaId, area.id]));
  const refs = new Map(
    areas.flatMap((area) =>
      area.entities.map((entity) => [
        `${area.id} ${gameFacts(entity).entityId}`,
        { area: area.id, entity: entity.id },
      ]),
    ),
  );
  const files = new Set(attachments.map(({ file }) => file));
  for (const area of areas) {
    keeper.settle<RuleOwner>(area, `"${area.id}"`, rulesOf(AREA_RULES, area, { tiles }));
    const idOf = (stated?: string) => (stated === undefined ? area.id : areaIds.get(stated));
    const entities = mapById(area.entities);
    for (const entity of area.entities) {
      const { role } = gameFacts(entity);
      if (typeof role === 'string' && isRole(role)) entity.role = role;
      const { lock, arrival, sounds, ...others } = rulesOf(ENTITY_RULES, entity, { tiles });
      const keys = lock?.keys.flatMap((key) => refs.get(`${idOf(key.area)} ${key.entity}`) ?? []);
      const to = arrival && idOf(arrival.area);
      keeper.settle(entity, `"${entity.id}" on ${area.id}`, {
        ...(others as Partial<FlatEntity>),
        range: rangeOf(entity, entities),
        lock: lock && { ...lock, keys: keys! },
        arrival: arrival && to ? { ...arrival, area: to } : undefined,
        sounds:
          sounds && Object.fromEntries(Object.entries(sounds).filter(([, key]) => files.has(key))),
      });
    }
  }
  keeper.finish();
}
