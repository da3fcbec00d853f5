// Finds what each part of an edited map was in the game's files.
import { type FlatArea, type FlatEntity, isSame, type Vec2 } from '@levelport/core';
import { type AreaChanges, matchBy } from '../../../patch/compare.js';
import { refuseOriginal } from '../../../patch/origin.js';
import { Pair } from '../../../patch/pair.js';
import type { PatchContext } from '../../../patch/patcher.js';
import { isNumbers, listIn } from '../../../shared/game-facts.js';
import { sectorId } from '../coordinates.js';
import { OBJECT_TYPES } from '../records/object.js';
import { JUMP_POINTS_FILE } from '../tables/game-tables.js';
import { labelOf } from './draft.js';

export type EntityPair = Pair<FlatEntity>;

/** The sector of a light or a static object, and its place in that sector's list, as exported. */
export function slotOf({ id }: FlatEntity): { sector: number; place: number } | undefined {
  const match = /^(\d+)-(?:light|object)-(\d+)$/.exec(id);
  return match ? { sector: Number(match[1]), place: Number(match[2]) } : undefined;
}

export const isObject = (entity: FlatEntity) => OBJECT_TYPES.includes(entity.class);

export function listedSectors({ properties }: Pick<FlatArea, 'properties'>): Set<number> {
  const sectors = listIn(properties.sectors).map((each) => Object(each).sector);
  return new Set(sectors.filter((each): each is Vec2 => isNumbers(each, 2)).map(sectorId));
}

const keyOf = (...parts: unknown[]) => JSON.stringify(parts);
/** In whole inches, since Tiled rounds. A move of whole tiles keeps it. */
const offsetOf = ({ properties }: FlatEntity) =>
  listIn(properties.offset).map((inches) => Math.round(Number(inches)));
const spotOf = (entity: FlatEntity) => keyOf(entity.properties.tile, offsetOf(entity));

/** What tells one from another of its class, wherever it stands. */
function lookOf({ class: kind, properties }: FlatEntity): string {
  const { prototype, type, color, rangeInches, heightInches, particleHash, night } = properties;
  if (kind !== 'light') return keyOf(kind, prototype);
  return keyOf(type, color, rangeInches, heightInches, particleHash, Object(night).color);
}

/** Its look, and all that it stores but its place. */
function natureOf(entity: FlatEntity): string {
  const { location, offset_x, offset_y, ...stored } = entity.original ?? {};
  return keyOf(lookOf(entity), stored, entity.properties.fields, entity.properties.direction);
}

/** A key that only what is no mob has: a mob is known by its GUID alone. */
const inSector = (key: (entity: FlatEntity) => string) => (entity: FlatEntity) =>
  /\.mob$/i.test(String(entity.properties.file)) ? entity : key(entity);

/** A key that a copy does not have. */
const numbered = (key: (entity: FlatEntity) => unknown) => (entity: FlatEntity) =>
  slotOf(entity) ? key(entity) : entity;

/** A key that only a light has. All of a light is shown, so any one can be made into another. */
const ofLights = (key: (entity: FlatEntity) => string) => (entity: FlatEntity) =>
  entity.class === 'light' ? key(entity) : entity;

/** The entity that a new one is a copy of. A copy keeps its model's `file` and stored fields. */
function modelOf(copy: FlatEntity, candidates: readonly FlatEntity[]): FlatEntity | undefined {
  const { file } = copy.properties;
  const kin = candidates.filter(
    (each) => each.class === copy.class && each.properties.file === file && file !== undefined,
  );
  const alike = kin.filter((each) => lookOf(each) === lookOf(copy));
  const isStoredAlike = (each: FlatEntity) => isSame(each.original, copy.original);
  const isTwin = (each: FlatEntity) => isStoredAlike(each) && natureOf(each) === natureOf(copy);
  return alike.find(isTwin) ?? alike.find(isStoredAlike) ?? alike[0] ?? kin.find(isStoredAlike);
}

/**
 * Pairs the entities anew. The id of a light or a static object counts places in a list, which an
 * earlier patch may have shifted, so its prototype and its stored fields come first.
 */
export function pairEntities(changes: AreaChanges, { editedFile, report }: PatchContext) {
  const { before, after } = changes.area as Pair<FlatArea>;
  const matches = matchBy<FlatEntity>(
    before!.entities,
    after!.entities,
    (entity) => keyOf(entity.id, lookOf(entity), spotOf(entity)),
    (entity) => (entity.original ? keyOf(entity.id, entity.class, entity.original) : entity),
    inSector((entity) =>
      keyOf(
        entity.class,
        lookOf(entity),
        spotOf(entity),
        entity.properties.jumpPoint,
        entity.properties.node,
      ),
    ),
    (entity) => keyOf(entity.id, natureOf(entity), offsetOf(entity)),
    numbered((entity) => keyOf(natureOf(entity), offsetOf(entity))),
    (entity) => keyOf(entity.id, natureOf(entity)),
    (entity) => keyOf(entity.id, entity.class, spotOf(entity)),
    numbered(natureOf),
    (entity) => keyOf(entity.id, lookOf(entity)),
    numbered(lookOf),
    numbered(ofLights(spotOf)),
    (entity) => keyOf(entity.id, entity.class),
    numbered(ofLights(() => '')),
  );
  const pairs = matches.map(([was, is]) => {
    const entity = (is ?? was)!;
    const place = { file: editedFile, area: after!.id, entity: entity.id };
    const pair = new Pair(was, is, labelOf(entity), place, report);
    if (!was) pair.model = modelOf(is!, before!.entities);
    return pair;
  });
  changes.entities = pairs;
  return pairs;
}

/** What shows another version where the digest cannot: in a table, or to the first release. */
export function checkOrigin({ original, edited }: PatchContext, pairs: EntityPair[], file: string) {
  const [was, is] = [original.level, edited.level];
  const hasMoved = ({ before, after }: EntityPair) =>
    before?.class === 'jump_point' && after?.original && !isSame(before.original, after.original);
  if (pairs.some(hasMoved)) refuseOriginal(is.id, file, `its ${JUMP_POINTS_FILE} is another`);
  if (is.source.digest) return;
  const sectors = listedSectors(was.areas[0]!);
  const lacking = [...listedSectors(is.areas[0]!)].find((id) => !sectors.has(id));
  const isOther = (name: string) =>
    [was, is].every(({ properties }) => name in properties) &&
    !isSame(was.properties[name], is.properties[name]);
  const why =
    (lacking !== undefined && `it has no sector ${lacking}.sec that can be read`) ||
    (sectors.size > listedSectors(is.areas[0]!).size && 'it has sectors that were not exported') ||
    (isOther('groundArt') && 'it has other ground art') ||
    (isOther('mapSize') && 'it has another size');
  if (why) refuseOriginal(is.id, file, why);
}
