import { type FlatEntity, isSame, type Json, type Properties } from '@levelport/core';
import { headingDegrees, type Position } from '../coordinates.js';
import {
  FLAG_FIELDS_BY_TYPE,
  LOCKING_FLAGS,
  MEASURES,
  traitsOf,
} from '../level/object-properties.js';
import { type FlagField, flagNames } from '../records/flags.js';
import { jumpPointOf, positionOf } from '../records/object.js';
import { present, referenceTo, words } from './bytes.js';
import { type Change, type Draft, Refusal } from './draft.js';
import type { ObjectRecord } from './object-record.js';
import type { EntityPair } from './origin.js';
import {
  isSameHeading,
  isSamePlace,
  moveOf,
  placeOf,
  rotationFor,
  snap,
  turnOf,
} from './places.js';
import { editStandpoints, editWaypoints } from './routes.js';
import { recordIn, wantedJumpPoint, wantedLock } from './stated-rules.js';
import { changeOf, flagsIn, isLocked, numberIn, prototypeOf, withLock } from './values.js';

/** Fields that no prototype has a value for. */
const ZERO_UNLESS_STORED = ['offset_x', 'offset_y', 'scenery_teleport_to'];

/** What is known of the export that an entity was read from. */
export interface Export {
  entities: ReadonlyMap<string, FlatEntity>;
  /** As they were before any edit. Only a Tiled export remembers them. */
  unedited?: ReadonlyMap<string, FlatEntity>;
  /** Of a release that gave prototypes fewer flags, and read the last of their rows. */
  isOld: boolean;
}

/** Edits the record of a static object or a mob. */
export class ObjectEdits {
  readonly changes: Change[] = [];
  /** None for what is carried. */
  position?: Position;
  readonly #entity: FlatEntity;
  readonly #defaults: Properties;
  /** The fields that the object stored when it was exported. */
  readonly #exportedFields: Properties;
  readonly #unedited?: FlatEntity;

  constructor(
    private readonly pair: EntityPair,
    private readonly record: ObjectRecord,
    private readonly draft: Draft,
    private readonly source: Export,
  ) {
    this.#entity = pair.after!;
    this.#defaults = draft.tables.prototypes.defaultsOf(record.before);
    this.#exportedFields = { ...Object(this.#entity.properties.fields), ...this.#entity.original };
    this.#unedited = source.unedited?.get((pair.model ?? this.#entity).id);
  }

  apply(): this {
    const { pair, record, draft } = this;
    const entity = this.#entity;
    const { prototype = record.before.prototype } = entity.properties;
    this.#move();
    this.#turn();
    if (prototype !== record.before.prototype) {
      record.prototype = prototypeOf(entity, draft);
      this.changes.push(changeOf(pair.label, 'prototype', record.before.prototype, prototype));
    }
    this.#editFlags('flags', 'flags');
    const typeFlags = FLAG_FIELDS_BY_TYPE[entity.class];
    if (record.typeOf(`${entity.class}_lock_dc`)) this.#editLock();
    else if (typeFlags) this.#editFlags('typeFlags', typeFlags);
    for (const [name, field] of MEASURES) this.#editNumber(name, field, (of) => of[name]);
    this.#editOtherFields();
    if (entity.class === 'scenery') this.#editDestination();
    if (entity.class === 'npc' && this.position) {
      if (pair.before?.path?.closed && entity.path && !entity.path.closed)
        throw new Refusal(
          `The patrol of ${pair.label} must be closed, as the game walks it round.`,
        );
      pair.take('path', 'properties.standpoints', 'properties.waypoints');
      this.changes.push(
        ...editStandpoints(entity, record, this.position, draft),
        ...editWaypoints(entity, record, draft),
      );
    }
    this.#takeTheRest();
    return this;
  }

  #valueOf(field: string): number {
    return Number(this.record.now.fields[field] ?? this.#defaults[field] ?? 0);
  }

  /** A value that the object has anyway is not stored, unless it was when it was exported. */
  #store(field: string, value: number): void {
    const { record, draft } = this;
    const isKnown =
      ZERO_UNLESS_STORED.includes(field) || draft.tables.prototypes.has(record.before);
    const isPlain = isSame(value, this.#defaults[field] ?? 0);
    const exported = this.#exportedFields[field];
    const undoes = exported === undefined && field in record.before.fields;
    if (isPlain && (isKnown || undoes) && !isSame(exported, value)) record.set(field);
    else record.setNumber(field, value);
  }

  /** Whether a value that differs from the record's may do so only because the tables differ. */
  #isOfOtherTables(field: string, read: (entity: FlatEntity) => unknown): boolean {
    if (field in this.record.before.fields || field in this.#exportedFields) return false;
    const value = read(this.#entity);
    if (value === undefined) return true;
    if (this.#unedited) return isSame(read(this.#unedited), value);
    const { before } = this.pair;
    if (!before || 'model' in before.properties === 'model' in this.#entity.properties)
      return false;
    throw new Refusal(
      `${this.pair.label} was exported with other tables of prototypes than are at hand now.`,
      'Give the --assets that the export was made with.',
    );
  }

  #move(): void {
    const { pair, record } = this;
    const entity = this.#entity;
    const [before, to] = [pair.before ?? pair.model, placeOf(entity)];
    pair.take('position', 'properties.tile', 'properties.offset');
    if (!pair.before) pair.take('properties.file');
    if (
      before &&
      (Boolean(before.position) !== Boolean(to) || (pair.before && before.parent !== entity.parent))
    )
      throw new Refusal(`${pair.label} cannot be put into an inventory, or taken out of one.`);
    if (!to) return;
    const from = positionOf(record.before);
    this.position = snap(to, from);
    if (from && isSamePlace(from, this.position)) return;
    this.draft.checkOnMap(this.position.tile);
    record.set('location', present(words(...this.position.tile)));
    for (const [axis, inches] of this.position.offset.entries())
      if (inches !== (from?.offset[axis] ?? 0)) this.#store(ZERO_UNLESS_STORED[axis]!, inches);
    if (from) this.changes.push(moveOf(pair.label, from, this.position));
  }

  /** In Tiled an object is turned by its `headingDegrees`, or by its own rotation. */
  #turn(): void {
    const { pair, record } = this;
    const { headingDegrees: stated, rotationDegrees = 0, role } = this.#entity;
    pair.take('headingDegrees', 'rotationDegrees');
    const isRemoved =
      stated === undefined && (this.#unedited ?? pair.before)?.headingDegrees !== undefined;
    // Without its heading, it faces as its prototype does.
    const exported = isRemoved && !this.source.isOld ? undefined : this.#exportedFields.rotation;
    // An exit shows no heading, though it has one.
    const unstated =
      this.position && role !== 'exit' && this.#entity.original
        ? (exported ?? this.#defaults.rotation ?? 0)
        : (exported ?? this.#valueOf('rotation'));
    const from = headingDegrees(this.#valueOf('rotation'));
    const to = (stated ?? headingDegrees(Number(unstated))) + rotationDegrees;
    if (isSameHeading(from, to)) return;
    if (!rotationDegrees && this.#isOfOtherTables('rotation', (of) => of.headingDegrees)) return;
    const rotation = rotationFor(to, exported, this.#defaults.rotation);
    if (stated === undefined && !rotationDegrees && exported === undefined) record.set('rotation');
    else this.#store('rotation', rotation);
    this.changes.push(turnOf(pair.label, from, to));
  }

  /** The flags that the entity lists, or those of the record if it has no say. */
  #statedFlags(name: string, field: FlagField): number {
    const [names, stored] = [this.#entity.properties[name], this.#valueOf(field)];
    this.pair.takeStated(`properties.${name}`);
    if (names === undefined) return stored;
    let stated = flagsIn(names, field, `${name} of ${this.pair.label}`);
    if (this.source.isOld && field === 'flags' && !(field in this.#exportedFields))
      stated |= stored;
    return stated === stored || this.#isOfOtherTables(field, (of) => of.properties[name])
      ? stored
      : stated;
  }

  #editFlags(name: string, field: FlagField, to = this.#statedFlags(name, field)): void {
    const { label } = this.pair;
    const from = this.#valueOf(field);
    if (to === from) return;
    this.#store(field, to);
    const change = changeOf(label, name, flagNames(field, from), flagNames(field, to));
    const isLock = flagNames(field, from ^ to).every((flag) => LOCKING_FLAGS.includes(flag));
    if (isLock && isLocked(field, from) !== isLocked(field, to))
      change.text = `${isLocked(field, to) ? 'locked' : 'unlocked'} ${label}`;
    this.changes.push(change);
  }

  /** @param read Gives nothing for a property that is left out, as one of 0 is. */
  #editNumber(
    name: string,
    field: string,
    read: (of: Properties) => Json | undefined,
    stated = read(this.#entity.properties),
  ): void {
    const { pair, record } = this;
    pair.take(`properties.${name.split('.')[0]}`);
    const from = this.#valueOf(field);
    const isAsRead = stated === read(this.#entity.properties);
    if (
      isSame(from, stated ?? 0) ||
      (isAsRead && this.#isOfOtherTables(field, (of) => read(of.properties)))
    )
      return;
    const to = numberIn(stated ?? 0, record.typeOf(field), `${name} of ${pair.label}`);
    if (stated === undefined && this.#exportedFields[field] !== 0) record.set(field);
    else this.#store(field, to);
    this.changes.push(changeOf(pair.label, name, from, this.#valueOf(field)));
  }

  #editLock(): void {
    const { pair } = this;
    const type = this.#entity.class;
    const lock = wantedLock(pair, this.source.entities);
    const editPart = (name: string, field: string) =>
      this.#editNumber(
        `lock.${name}`,
        `${type}_${field}`,
        (of) => Object(of.lock)[name],
        lock[name],
      );
    editPart('dc', 'lock_dc');
    editPart('key', 'key_id');

    const field = FLAG_FIELDS_BY_TYPE[type]!;
    const { locked = false } = lock;
    if (typeof locked !== 'boolean')
      throw new Refusal(`The lock.locked of ${pair.label} must be true or false.`);
    // `typeFlags` says it too. Of the two, the one that was edited counts.
    const flags = this.#statedFlags('typeFlags', field);
    const exported = this.#unedited?.properties.typeFlags;
    const were = exported
      ? flagsIn(exported, field, 'typeFlags')
      : Number(this.#exportedFields[field] ?? this.#defaults[field] ?? 0);
    const isEdited =
      locked !== isLocked(field, were) &&
      locked !== isLocked(field, flags) &&
      (locked || Object.keys(lock).length > 0 || field in this.#exportedFields || exported);
    this.#editFlags('typeFlags', field, isEdited ? withLock(field, flags, locked) : flags);
  }

  #editOtherFields(): void {
    const { pair, record } = this;
    const were: Properties = Object((pair.before ?? pair.model)?.properties.fields);
    const fields = recordIn(pair, 'fields');
    pair.take('properties.fields');
    for (const field of Object.keys({ ...were, ...fields })) {
      const [from, to, type] = [record.before.fields[field], fields[field], record.typeOf(field)];
      if (isSame(from, to) || isSame(were[field], to)) continue;
      const what = `fields.${field} of ${pair.label}`;
      if (!type) throw new Refusal(`The game has no ${what}.`);
      if (field.endsWith('_inventory_num')) {
        this.#checkItemCount(field, to, what);
        continue;
      }
      if (to === undefined) record.set(field);
      else if (type === 'i32' || type === 'f32') record.setNumber(field, numberIn(to, type, what));
      else if (type === 'ref' && this.#isMob(to)) record.set(field, referenceTo(String(to)));
      else
        throw new Refusal(
          `The ${what} is neither a plain number nor a mob of this map, and cannot be written.`,
        );
      this.changes.push(changeOf(pair.label, field, from, to));
    }
  }

  /** It is written with the list that it counts, so it may be that of the export, or of now. */
  #checkItemCount(field: string, count: Json | undefined, what: string): void {
    const { id, original } = this.#entity;
    const listed = Object.values(original?.[field.replace(/num$/, 'list_idx')] ?? {});
    const carried = [...this.source.entities.values()].filter(({ parent }) => parent === id);
    if (count === listed.length || count === carried.length) return;
    throw new Refusal(`The ${what} counts its items.`, 'Delete an item, and it follows.');
  }

  #isMob(id: Json): boolean {
    return /^G(_[\dA-F]+){5}$/.test(String(id)) && this.source.entities.has(String(id));
  }

  #editDestination(): void {
    const { pair, record, draft } = this;
    const from = jumpPointOf(record.before);
    const to = wantedJumpPoint(pair, this.#unedited, this.source.entities, draft.tables);
    pair.take('properties.destination', 'properties.destination.jumpPoint');
    if (from === to) return;
    pair.take('links');
    this.#store('scenery_teleport_to', to);
    const label = draft.tables.jumpPoints.get(to)?.label;
    const where = to === 0 ? 'nowhere' : `to jump point ${to}${label ? ` (${label})` : ''}`;
    const details = { property: 'destination.jumpPoint', from, to };
    this.changes.push({ kind: 'changed', text: `made ${pair.label} lead ${where}`, details });
  }

  /** What the record says by itself needs no writing, and neither do rules that follow from it. */
  #takeTheRest(): void {
    const { pair, record, draft } = this;
    const { properties, byHand = [] } = this.#entity;
    const { now } = record;
    const traits = traitsOf(now, draft.tables.prototypes.defaultsOf(now));
    for (const [name, value] of Object.entries(traits))
      if (isSame(value, properties[name])) pair.take(`properties.${name}`);
    pair.take('lock', ...['touch', 'barrier', 'arrival'].filter((rule) => !byHand.includes(rule)));
    // The game names an object by its prototype, so the name of a new one is only a label.
    if (!pair.before || pair.before.id !== this.#entity.id) pair.take('name', 'role');
    if (this.source.isOld && !this.#unedited) pair.take('name', 'team', 'properties.secretDoor');
  }
}

/** `original` only tells what a record stores. It may be edited along with what is written, but not alone. */
export function takeStored(pair: EntityPair, record: ObjectRecord): void {
  const [was = {}, is = {}] = [pair.before?.original, pair.after!.original];
  const edited = Object.keys({ ...was, ...is }).filter((name) => !isSame(was[name], is[name]));
  const isWritten = (name: string) => !isSame(record.before.fields[name], record.now.fields[name]);
  if (!pair.before || edited.every(isWritten)) pair.take('original');
}
