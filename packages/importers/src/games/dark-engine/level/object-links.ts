import type { LinkType, SpatialEntity } from '@levelport/core';
import type { DarkEngineObjectProperties } from '../properties.js';
import type { ObjectTables } from '../records/objects.js';
import type { Inheritance } from './inheritance.js';

/** By the name of the link's chunk, less its `L$`: our type, and the editor's name in full. */
const LINK_TYPES = new Map<string, [LinkType, string]>([
  ['ControlDe', ['target', 'ControlDevice']],
  ['SwitchLin', ['target', 'SwitchLink']],
  ['Lock', ['target', 'Lock']],
  ['LandingPo', ['target', 'LandingPoint']],
  ['AIPatrol', ['route', 'AIPatrol']],
  ['TPath', ['route', 'TPath']],
  ['TPathInit', ['route', 'TPathInit']],
  ['Route', ['route', 'Route']],
]);

export type ObjectEntity = SpatialEntity & { properties: DarkEngineObjectProperties };

/** A level's placed objects, by their ids in the engine. */
export interface LevelObjects {
  entities: Map<number, ObjectEntity>;
  tables: ObjectTables;
  inheritance: Inheritance;
}

/** Links from a flame, a glow or a part to the object that it stays on. */
const ATTACHMENTS = ['ParticleA', 'DetailAtt'];

/** A purse in a chest is two deep. */
const MOST_HOLDERS = 8;

/** Where Thief's player appears, and where Shock 2's arrives from another level. */
export function findStarts(tables: ObjectTables): Set<number> {
  const arrivals = tables.links('LandingPo').map(({ destination }) => destination);
  return new Set([...tables.links('PlayerFac').map(({ source }) => source), ...arrivals]);
}

/**
 * Gives each entity its links. What is carried or boxed gets its holder as parent, and the holder's
 * place, since its own is wherever the author first made it. What is attached to it goes along.
 */
export function linkObjects(tables: ObjectTables, entities: Map<number, ObjectEntity>): void {
  const holders = new Map<ObjectEntity, ObjectEntity>();
  const outermost = (entity: ObjectEntity, depth = 0): ObjectEntity | undefined => {
    const holder = holders.get(entity);
    if (!holder) return entity;
    return depth < MOST_HOLDERS ? outermost(holder, depth + 1) : undefined;
  };
  for (const kind of tables.tags.namesAfter('L$').filter((name) => name !== 'MetaProp')) {
    const [type, label] = LINK_TYPES.get(kind) ?? [];
    for (const { source, destination } of tables.links(kind)) {
      const [from, to] = [entities.get(source), entities.get(destination)];
      if (!from) continue;
      if (type && to) {
        from.links.push({ type, entity: to.id, label });
      } else if (kind === 'Contains' && to && !to.parent && (outermost(from) ?? to) !== to) {
        holders.set(to, from);
        to.parent = from.id;
      } else {
        from.properties.otherLinks ??= [];
        from.properties.otherLinks.push({ kind, to: destination });
      }
    }
  }
  for (const { source, destination } of ATTACHMENTS.flatMap((kind) => tables.links(kind))) {
    const [part, whole] = [entities.get(source), entities.get(destination)];
    if (!part || part.parent || !whole?.parent || (outermost(whole) ?? part) === part) continue;
    holders.set(part, whole);
    part.parent = whole.id;
  }
  for (const held of holders.keys()) {
    const { position } = outermost(held) ?? held;
    if (held.position) held.properties.storedPosition = held.position;
    if (position) held.position = [...position];
    else delete held.position;
  }
}
