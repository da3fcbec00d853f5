// Lights and static objects, which lie in the file of their sector.

import type { FlatEntity } from '@levelport/core';
import { indexOfTile, type Position, sectorId, sectorOfTile } from '../coordinates.js';
import { type Change, type Draft, Refusal } from './draft.js';
import { blankLight, LightEdits } from './light-edits.js';
import { type Export, ObjectEdits, takeStored } from './object-edits.js';
import { ObjectRecord } from './object-record.js';
import { type EntityPair, slotOf } from './origin.js';
import { placeOf } from './places.js';
import type { SectorFile, Slot } from './sector-file.js';
import { prototypeOf } from './values.js';

const STATIC_CLASSES = ['light', 'portal', 'scenery', 'trap'];

/** A door or scenery may be a mob too, and then so is its copy. */
export function isStatic({ before, model, after }: EntityPair): boolean {
  const stored = before ?? model;
  if (stored) return slotOf(stored) !== undefined;
  return STATIC_CLASSES.includes(after!.class) && !after!.id.startsWith('G_');
}

function listOf(sector: SectorFile, { class: kind }: FlatEntity) {
  if (kind === 'light') return sector.lights;
  if (sector.isWhole) return sector.objects;
  throw new Refusal(`The objects of ${sector.path} are damaged, so they cannot be edited.`);
}

/** Where an entity is stored. */
interface Home {
  sector: SectorFile;
  slot: Slot;
}

function homeOf(entity: FlatEntity, draft: Draft): Home {
  const { sector: id, place } = slotOf(entity)!;
  const sector = draft.sectorWithId(id)!;
  const { before } = entity.class === 'light' ? sector.lights : sector.objects;
  return { sector, slot: before[place]! };
}

export function arrivalOf(kind: 'added' | 'deleted', label: string, at?: Position): Change {
  const text = `${kind} ${label}${at ? ` at ${at.tile}` : ''}`;
  return { kind, text, details: { name: label, ...(at && { tile: at.tile }) } };
}

export function patchStatic(pair: EntityPair, draft: Draft, source: Export): void {
  const { before, model, after, label } = pair;
  const home = (before ?? model) && homeOf((before ?? model)!, draft);
  pair.accept();
  if (!after) {
    listOf(home!.sector, before!).remove(home!.slot);
    draft.note(home!.sector.path, arrivalOf('deleted', label, placeOf(before!)));
    return;
  }
  const { bytes, position, changes } = editRecord(pair, draft, source, home);
  if (before && changes.length === 0) return;
  if (!position) throw new Refusal(`${label} needs a position.`);
  const isMoved = !before || changes.some(({ kind }) => kind === 'moved');
  const sector = isMoved ? draft.sectorAt(position.tile) : home!.sector;
  if (sector.path.endsWith(`/${after.properties.file}`)) pair.take('properties.file');
  const list = listOf(sector, after);
  const rank = after.class === 'light' ? 0 : indexOfTile(position.tile);
  if (before && sector === home!.sector && (rank === home!.slot.rank || !list.isSorted)) {
    home!.slot.bytes = bytes;
  } else {
    if (before) listOf(home!.sector, before).remove(home!.slot);
    const once = slotOf(after);
    const isBack = once?.sector === sectorId(sectorOfTile(position.tile));
    list.add({ bytes, rank }, isBack ? once.place : undefined);
  }
  draft.note(sector.path, ...(before ? changes : [arrivalOf('added', label, position)]));
  if (isMoved && after.role === 'exit') draft.consequences.add('exit');
}

function editRecord(pair: EntityPair, draft: Draft, source: Export, home?: Home) {
  const [entity, stored] = [pair.after!, home?.slot.bytes];
  if (entity.class === 'light') {
    const at = placeOf(entity);
    if (!at) throw new Refusal('A light needs a position.');
    const isUnmoved = pair.before && !pair.take('properties.tile');
    const { sizeOfLight } = isUnmoved ? home!.sector : draft.sectorAt(at.tile);
    const unedited = source.unedited?.get((pair.model ?? entity).id);
    return new LightEdits(pair, stored ?? blankLight(), sizeOfLight, unedited);
  }
  const record = stored
    ? new ObjectRecord(stored)
    : ObjectRecord.blank(entity.class, prototypeOf(entity, draft));
  const { position, changes } = new ObjectEdits(pair, record, draft, source).apply();
  takeStored(pair, record);
  return { bytes: record.bytes, position, changes };
}
