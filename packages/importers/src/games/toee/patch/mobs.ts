// Creatures, containers and items, each of which is a file that others name by its GUID.
import {
  counted,
  type FlatEntity,
  foldName,
  groupBy,
  host,
  isSameBytes,
  type TreeFile,
} from '@levelport/core';
import { ID_BYTES, ID_KINDS, isRemoved, mobId, REMOVED } from '../records/object.js';
import { bytesOfHex, present, words } from './bytes.js';
import { type Change, type Draft, Refusal, tryOn } from './draft.js';
import { type Export, ObjectEdits, takeStored } from './object-edits.js';
import { ObjectRecord } from './object-record.js';
import type { EntityPair } from './origin.js';
import { placeOf } from './places.js';
import { arrivalOf } from './statics.js';
import { prototypeOf } from './values.js';

const GUID_IN_ID = 8;
const INVENTORIES = ['container', 'critter'].map((holder) => ({
  list: `${holder}_inventory_list_idx`,
  count: `${holder}_inventory_num`,
}));

interface Mob {
  path: string;
  record: ObjectRecord;
  /** Absent for a new one. */
  stored?: { file: TreeFile; bytes: Uint8Array };
}

const guidIn = (id: Uint8Array) =>
  id[0] === ID_KINDS.guid ? mobId(id.subarray(GUID_IN_ID)) : undefined;

/** An id that names `mob`, with the garbage of `old`. */
function idOf({ record }: Mob, old?: Uint8Array): Uint8Array {
  const id = new Uint8Array(ID_BYTES);
  id.set(old && guidIn(old) ? old : words(ID_KINDS.guid));
  id.set(record.guid, GUID_IN_ID);
  return id;
}

const inventoryOf = ({ record }: Mob) => INVENTORIES.find(({ list }) => record.typeOf(list));

function setInventory(holder: Mob, ids: Uint8Array[]): void {
  const { record } = holder;
  const { list, count } = inventoryOf(holder)!;
  const hasOtherLength = ids.length !== record.elements(list).length;
  if (ids.length > 0 || hasOtherLength) record.setElements(list, ID_BYTES, ids);
  if (hasOtherLength && record.get(count)) record.setNumber(count, ids.length);
}

export class Mobs {
  /** By the name of the file, folded. */
  readonly #mobs = new Map<string, Mob>();
  readonly #deleted = new Set<string | undefined>();
  /** What each holder carries in the edited level, and what it did in the files. */
  readonly #carried: Map<string | undefined, EntityPair[]>;
  readonly #wasCarried: Map<string | undefined, EntityPair[]>;

  constructor(
    private readonly pairs: EntityPair[],
    private readonly draft: Draft,
    private readonly source: Export,
  ) {
    this.#carried = groupBy(pairs, ({ after }) => after?.parent);
    this.#wasCarried = groupBy(pairs, ({ before }) => before?.parent);
  }

  async patch(): Promise<void> {
    const { draft } = this;
    for (const { file } of draft.records.mobs) {
      const bytes = await file.read();
      const [path, record] = [draft.folder + file.name, new ObjectRecord(bytes)];
      this.#mobs.set(foldName(file.name), { path, record, stored: { file, bytes } });
    }
    const byId = new Map(this.pairs.map((pair) => [pair.after?.id, pair]));
    for (const pair of this.pairs) {
      const { before, after } = pair;
      const holder = after?.parent === undefined ? undefined : byId.get(after.parent);
      pair.accept();
      tryOn(pair, () => {
        if (!after) this.#delete(pair);
        else if (before) this.#edit(pair, this.#fileOf(before)!);
        else if (after.parent === undefined) this.#add(pair);
        else if (!holder || holder.before) this.#putBack(pair, holder?.before);
      });
    }
    for (const mob of this.#mobs.values()) {
      const { path, record, stored } = mob;
      if (this.#deleted.size > 0 && !isRemoved(record.now)) this.#forgetDeleted(mob);
      const { bytes } = record;
      if (stored && isSameBytes(stored.bytes, bytes)) continue;
      draft.put(path, bytes);
      draft.consequences.add('mobs');
    }
    for (const pair of this.pairs) {
      if (!pair.before) pair.take('original');
      else if (pair.after) takeStored(pair, this.#fileOf(pair.before)!.record);
    }
  }

  #fileOf({ properties }: FlatEntity): Mob | undefined {
    return this.#mobs.get(foldName(String(properties.file)));
  }

  #note({ path }: Mob, { class: kind, role }: FlatEntity, ...changes: Change[]): void {
    this.draft.note(path, ...changes);
    if (!changes.some((change) => change.kind === 'moved' || change.kind === 'deleted')) return;
    if (kind === 'npc') this.draft.consequences.add('creature');
    if (role === 'exit') this.draft.consequences.add('exit');
  }

  #edit(pair: EntityPair, mob: Mob): void {
    const { changes } = new ObjectEdits(pair, mob.record, this.draft, this.source).apply();
    if (isRemoved(mob.record.now))
      throw new Refusal(`${pair.label} is both destroyed and off.`, 'Delete it instead.');
    this.#note(mob, pair.after!, ...changes);
  }

  #delete({ before, label }: EntityPair): void {
    const mob = this.#fileOf(before!)!;
    const { record, stored } = mob;
    const { flags = this.draft.tables.prototypes.defaultsOf(record.before).flags } =
      record.before.fields;
    record.setNumber('flags', Number(flags) | REMOVED);
    this.#deleted.add(record.before.id ?? undefined).delete(undefined);
    this.draft.removed.push(stored!.file);
    const holder = this.pairs.find((pair) => pair.before && pair.before.id === before!.parent);
    const name = holder ? `${label} from ${holder.label}` : label;
    this.#note(mob, before!, arrivalOf('deleted', name, placeOf(before!)));
  }

  #forgetDeleted(mob: Mob): void {
    const { record, path } = mob;
    for (const field of Object.keys(record.before.fields)) {
      const [type, bytes] = [record.typeOf(field)!, record.get(field)];
      if (!type.startsWith('ref') || !bytes?.[0]) continue;
      const ids = type === 'ref' ? [bytes.subarray(1)] : record.elements(field);
      const kept = ids.filter((id) => !this.#deleted.has(guidIn(id)));
      if (kept.length === ids.length) continue;
      if (field === inventoryOf(mob)?.list) {
        setInventory(mob, kept);
        continue;
      }
      if (type === 'ref') record.set(field, Uint8Array.of(0));
      else record.setElements(field, ID_BYTES, kept);
      const name =
        this.draft.tables.prototypes.namesOf(record.before).find(Boolean) ?? record.before.id;
      this.draft.note(path, {
        kind: 'changed',
        text: `cleared what was deleted from the ${field} of ${name}`,
      });
    }
  }

  /** The file of an entity that an earlier patch deleted. */
  #removedFileOf(entity: FlatEntity): Mob | undefined {
    const mob = this.#fileOf(entity);
    return mob?.record.before.id === entity.id && isRemoved(mob.record.before) ? mob : undefined;
  }

  /** Gives a deleted mob the flags of its entity again, and so all that it had. */
  #revive(pair: EntityPair, mob: Mob): void {
    const { flags } = pair.after!.original ?? {};
    if (typeof flags === 'number') mob.record.setNumber('flags', flags);
    else mob.record.set('flags');
    mob.record = new ObjectRecord(mob.record.bytes);
    pair.model = pair.after;
    new ObjectEdits(pair, mob.record, this.draft, this.source).apply();
  }

  #putBack(pair: EntityPair, holderEntity?: FlatEntity): void {
    const mob = this.#removedFileOf(pair.after!);
    const holder = holderEntity && this.#fileOf(holderEntity);
    if (!holder || !inventoryOf(holder) || (!mob && !pair.model))
      throw new Refusal(
        `${pair.label} cannot be put into an inventory.`,
        'Copy an item that is in one.',
      );
    if (!mob)
      throw new Refusal(
        `${pair.label} cannot be added to an inventory.`,
        'Copy its holder instead.',
      );
    this.#revive(pair, mob);
    if (isRemoved(mob.record.now)) return;
    const { list } = inventoryOf(holder)!;
    const ids = holder.record.elements(list);
    const place = Object.values(
      this.source.entities.get(holderEntity!.id)?.original?.[list] ?? {},
    ).indexOf(pair.after!.id);
    if (!ids.some((id) => guidIn(id) === pair.after!.id))
      setInventory(holder, ids.toSpliced(place < 0 ? ids.length : place, 0, idOf(mob, ids[0])));
    this.#note(mob, pair.after!, arrivalOf('added', pair.label));
  }

  /** A file for a new mob. The same edit always gives it the same GUID. */
  #create(record: ObjectRecord, ...seed: unknown[]): Mob {
    const text = JSON.stringify([foldName(this.draft.records.folder.name), ...seed]);
    const digest = host.digest('sha1', text);
    const guid = Uint8Array.from(bytesOfHex(digest).slice(0, 16));
    // The marks of a GUID that is made from a name.
    guid[7] = (guid[7]! & 0x0f) | 0x50;
    guid[8] = (guid[8]! & 0x3f) | 0x80;
    const name = `${mobId(guid)}.mob`;
    if (this.#mobs.has(foldName(name)) || this.draft.records.folder.file(name))
      return this.#create(record, digest);
    record.guid = guid;
    const mob = { path: this.draft.folder + name, record };
    this.#mobs.set(foldName(name), mob);
    return mob;
  }

  #copyOf(model: FlatEntity): ObjectRecord {
    return new ObjectRecord(this.#fileOf(model)!.stored!.bytes);
  }

  /** A new file, or the one that an earlier patch has deleted. */
  #make(pair: EntityPair): Mob {
    const [entity, { model }] = [pair.after!, pair];
    const removed = this.#removedFileOf(entity);
    if (removed) {
      this.#revive(pair, removed);
      return removed;
    }
    const record = model
      ? this.#copyOf(model)
      : ObjectRecord.blank(entity.class, prototypeOf(entity, this.draft));
    new ObjectEdits(pair, record, this.draft, this.source).apply();
    return this.#create(record, entity.id, record.before.id);
  }

  #add(pair: EntityPair): void {
    const [entity, { model, label }] = [pair.after!, pair];
    if (!this.draft.records.isWhole)
      throw new Refusal(
        `${label} needs a file of its own, beside this one sector.`,
        "Convert and patch the map's folder instead.",
      );
    const mob = this.#make(pair);
    if (isRemoved(mob.record.now)) return;
    if (!entity.position && !mob.stored) throw new Refusal(`${label} needs a position.`);
    // Tiled shows nothing that is carried, so a copy comes without it.
    const own = this.#carried.get(entity.id)?.filter(({ before }) => !before);
    const inherited = own || mob.stored ? [] : ((model && this.#wasCarried.get(model.id)) ?? []);
    const items = [
      ...(own ?? []).map((item) => this.#make(item)),
      ...inherited.map(({ before }) => this.#create(this.#copyOf(before!), entity.id, before!.id)),
    ];
    if (items.some(({ stored }) => !stored)) this.#handOver(items, mob, label);
    else if (!mob.stored && inventoryOf(mob)) setInventory(mob, []);
    if (!mob.stored && mob.record.before.fields.npc_substitute_inventory)
      this.draft.consequences.add('shop');
    const name = `${model && !mob.stored ? 'a copy of ' : ''}${label}${items.length > 0 ? ` with ${counted(items.length, 'item')}` : ''}`;
    this.#note(mob, entity, arrivalOf('added', name, placeOf(entity)));
  }

  /** Makes new items name their holder, and it them, in the order that their models had. */
  #handOver(items: Mob[], holder: Mob, label: string): void {
    const inventory = inventoryOf(holder);
    if (!inventory || items.some(({ record }) => !record.typeOf('item_parent')))
      throw new Refusal(
        `${label} cannot carry that: only creatures and containers hold, and only items.`,
      );
    const old = holder.record.elements(inventory.list);
    const placeIn = ({ record }: Mob) =>
      (old.findIndex((id) => guidIn(id) === record.before.id) + 1 || old.length + 1) - 1;
    const sorted = items.toSorted((a, b) => placeIn(a) - placeIn(b));
    for (const { record } of items)
      record.set('item_parent', present(idOf(holder, record.get('item_parent')?.subarray(1))));
    if (old.length === 0) holder.record.setNumber(inventory.count, 0);
    const ids = sorted.map((item) => idOf(item, old[placeIn(item)]));
    setInventory(holder, ids);
  }
}
