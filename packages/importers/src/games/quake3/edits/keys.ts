// An entity says much twice: in its keys, and in the fields that are read from them. Whichever of
// the two was edited counts, and the keys are what the game gets.
import {
  add,
  anglesToward,
  DEGREE,
  distance,
  dot,
  isSame,
  type Json,
  parseColor,
  type Quaternion,
  type Reporter,
  rotate,
  rotationFromAngles,
  roundTo,
  type SpatialEntity,
  subtract,
  UniqueNames,
  type Vec3,
} from '@levelport/core';
import { entityOf } from '../level/entities.js';
import { originOf } from '../play/keys.js';
import { blockOf } from '../text/blocks.js';
import { parseNumber, parseVector } from '../text/tokens.js';

/** By key in lower case. */
export type Keys = Map<string, string>;

export interface Edited {
  entity: SpatialEntity;
  /** Absent for one that was added. */
  before?: SpatialEntity;
}

/** With a `targetname` these wait to be fired, which nobody means by naming an object. */
const WAITING_ROLES = ['item', 'door', 'mover'];

const colorText = (color: string) =>
  parseColor(color as `#${string}`)
    .slice(0, 3)
    .map((part) => roundTo(part / 255, 3))
    .join(' ');

function spell(value: Json, type?: string): string {
  if (typeof value === 'boolean') return value ? '1' : '0';
  if (type === 'color' && /^#[\da-f]{6,8}$/i.test(`${value}`))
    return colorText(`#${`${value}`.slice(-6)}`);
  return Array.isArray(value) ? value.join(' ') : String(value);
}

export const keysOf = ({ properties, propertyTypes }: SpatialEntity): Keys =>
  new Map(
    Object.entries(properties).map(([key, value]) => [
      key.toLowerCase(),
      spell(value, propertyTypes?.[key]?.type),
    ]),
  );

export const isBrush = (keys: Keys) => keys.get('model')?.startsWith('*') ?? false;

export const isAimed = ({ camera, light, links }: SpatialEntity) =>
  Boolean(camera || light) && links.length > 0;

export const isSameTurn = (a?: Quaternion, b?: Quaternion) =>
  a && b
    ? [1, -1].some((sign) => a.every((part, at) => Math.abs(part - sign * b[at]!) < 1e-5))
    : a === b;

/** The entity that has each brush model. */
export const ownersOf = (entities: readonly SpatialEntity[]) =>
  new Map(
    entities.flatMap((entity) =>
      isBrush(keysOf(entity)) && entity.position
        ? [[String(entity.properties.model), entity] as const]
        : [],
    ),
  );

/** From a brush model's `origin` to the position of its entity. */
export const anchorOf = (owner?: SpatialEntity): Vec3 =>
  owner ? subtract(owner.position!, originOf(owner)) : [0, 0, 0];

/** Numbers that stay keep their spelling, and the others their decimals. */
function respell(old: string | undefined, numbers: readonly number[]): string {
  const words = old?.trim().split(/\s+/) ?? [];
  const spelt = numbers.map((number, at) => {
    const word = words[at];
    if (word !== undefined && Math.abs(parseNumber(word) - number) < 1e-5) return word;
    return /\.\d{6}$/.test(word ?? '') ? number.toFixed(6) : String(roundTo(number, 6));
  });
  return spelt.join(' ');
}

function takePosition(
  keys: Keys,
  position: Vec3,
  before: SpatialEntity | undefined,
  owner?: SpatialEntity,
): void {
  const old = keys.get('origin');
  const origin = parseVector(old ?? '');
  const isAt = (place?: Vec3) => place !== undefined && distance(position, place) < 1e-4;
  if (isAt(before?.position) || (isBrush(keys) ? !owner : old !== undefined && isAt(origin)))
    return;
  // The first release put each brush model that has an origin there.
  if (owner && (isAt(add(origin, anchorOf(owner))) || (origin.some(Boolean) && isAt(origin))))
    return;
  const moved = subtract(position, anchorOf(owner));
  if (owner && distance(moved, [0, 0, 0]) < 1e-4) keys.delete('origin');
  else keys.set('origin', respell(old, moved));
}

function takeRotation(keys: Keys, rotation: Quaternion | undefined): void {
  if (!rotation) return void ['angle', 'angles'].map((key) => keys.delete(key));
  const [yaw, pitch] = anglesToward(rotate(rotation, [1, 0, 0]));
  const left = rotate(rotation, [0, 1, 0]);
  const level = (axis: Vec3) => dot(left, rotate(rotationFromAngles(yaw, pitch), axis));
  const found = [pitch, yaw, Math.atan2(level([0, 0, 1]), level([0, 1, 0])) / DEGREE];
  const old = keys.get('angles') ?? `0 ${keys.get('angle') ?? 0} 0`;
  const angles = parseVector(old).map((was, at) => {
    const degrees = roundTo(found[at]!, 3);
    if (Math.abs((degrees - was + 0.002) % 360) < 0.004) return was;
    if (at !== 1) return degrees;
    return was < 0 ? roundTo((degrees - 360) % 360, 3) : roundTo((degrees + 360) % 360, 3);
  });
  if (keys.has('angles') || angles[0] || angles[2]) keys.set('angles', respell(old, angles));
  else keys.set('angle', respell(keys.get('angle'), [angles[1]!]));
}

function setKey(keys: Keys, key: string, value: string | undefined): void {
  if (value === undefined) keys.delete(key);
  else keys.set(key, value);
}

function settle(
  entity: SpatialEntity,
  model: SpatialEntity | undefined,
  owners: Map<string, SpatialEntity>,
): Keys {
  const keys = keysOf(entity);
  if (entity.class && (entity.class !== model?.class || !keys.has('classname')))
    keys.set('classname', entity.class);
  const stated = entityOf(blockOf(keys), entity.id, undefined);
  const isEdited = (read: (each: SpatialEntity) => unknown) =>
    !isSame(read(entity), read(stated)) && !isSame(read(entity), model && read(model));
  const { position, rotation, name, team, light } = entity;

  if (position) takePosition(keys, position, model, owners.get(keys.get('model') as string));
  const isTurned = !isSameTurn(rotation, stated.rotation) && !isSameTurn(rotation, model?.rotation);
  if (isTurned && !isBrush(keys) && !isAimed(entity)) takeRotation(keys, rotation);
  if (isEdited((each) => each.name)) {
    if (stated.class.toLowerCase() === 'target_location') setKey(keys, 'message', name);
    else if (stated.name || !WAITING_ROLES.includes(stated.role)) setKey(keys, 'targetname', name);
  }
  if (team && isEdited((each) => each.team) && (!stated.team || keys.has('team')))
    setKey(keys, 'team', team);
  if (light && stated.light) {
    const spelt = (usual: string, other: string) =>
      keys.has(other) && !keys.has(usual) ? other : usual;
    if (isEdited((each) => each.light?.color))
      keys.set(spelt('_color', 'color'), colorText(light.color));
    if (isEdited((each) => each.light?.intensity))
      setKey(keys, spelt('light', '_light'), light.intensity?.toString());
  }
  return keys;
}

/** A link that was pointed elsewhere, added or removed changes the key that it stands for. */
function takeLinks(
  all: readonly Edited[],
  models: Map<SpatialEntity, SpatialEntity | undefined>,
  settled: Map<SpatialEntity, Keys>,
) {
  const byId = new Map(all.map((each) => [each.entity.id, each]));
  const survivors = new Map(all.map(({ entity, before }) => [before?.id, entity]));
  const names = new UniqueNames(
    [...settled.values()].flatMap((keys) => keys.get('targetname') ?? []),
  );
  const keyOf = (label = 'target') => (/^(target\d?|killtarget)$/.test(label) ? label : 'target');
  for (const { entity } of all) {
    const [keys, model] = [settled.get(entity)!, models.get(entity)];
    const had = model?.links ?? [];
    const isNamed = (key: string, target?: SpatialEntity) =>
      target &&
      keys.has(key) &&
      settled.get(target)!.get('targetname')?.toLowerCase() === keys.get(key)!.toLowerCase();
    for (const link of had) {
      const key = keyOf(link.label);
      const isCut = !entity.links.some(({ label }) => keyOf(label) === key);
      if (
        isCut &&
        keys.get(key) === model!.properties[key] &&
        isNamed(key, survivors.get(link.entity))
      )
        keys.delete(key);
    }
    for (const link of entity.links) {
      const [key, target] = [keyOf(link.label), byId.get(link.entity as string)];
      const isOld = had.some(
        (old) => keyOf(old.label) === key && old.entity === target?.before?.id,
      );
      if (!target || isOld || isNamed(key, target.entity)) continue;
      const own = settled.get(target.entity)!;
      if (!own.get('targetname'))
        own.set('targetname', names.take(target.entity.name ?? target.entity.id));
      keys.set(key, own.get('targetname')!);
    }
  }
}

/** A copy still has the place of its model, as its position or among its keys. */
export function modelOf({ entity, before }: Edited, originals: readonly SpatialEntity[]) {
  if (before) return before;
  const { origin, model, classname } = entity.properties;
  return originals.find(
    ({ properties, position, class: kind }) =>
      (kind === classname || kind === entity.class) &&
      properties.model === model &&
      (properties.origin === origin || isSame(position, entity.position)),
  );
}

/** A key that was typed loses to its field, if that was edited too. */
function warnOfOverruled(
  entity: SpatialEntity,
  model: SpatialEntity | undefined,
  settled: Keys,
  report: Reporter,
): void {
  const old = model && keysOf(model);
  for (const [key, typed] of keysOf(entity)) {
    const value = settled.get(key);
    if (value === typed || old?.get(key) === typed) continue;
    const outcome = value === undefined ? 'no such key' : `"${value}"`;
    const message = `The ${key} of this ${entity.class} says "${typed}", but the object itself counts, which gives it ${outcome}.`;
    report.warn('overridden', message, { entity: entity.id }, 'Edit only one of the two.');
  }
}

/** The keys of each edited entity, with what was done to its fields. */
export function settleKeys(
  all: readonly Edited[],
  originals: readonly SpatialEntity[],
  report: Reporter,
): Map<SpatialEntity, Keys> {
  const owners = ownersOf(originals);
  const models = new Map(all.map((each) => [each.entity, modelOf(each, originals)]));
  const settled = new Map(
    all.map(({ entity }) => [entity, settle(entity, models.get(entity), owners)]),
  );
  takeLinks(all, models, settled);
  for (const [entity, keys] of settled) warnOfOverruled(entity, models.get(entity), keys, report);
  return settled;
}

export const areSameKeys = (a: Keys, b: Keys) =>
  a.size === b.size && [...a].every(([key, value]) => b.get(key) === value);
