import {
  ascending,
  counted,
  type FlatEntity,
  listSome,
  type Reporter,
  type Role,
  roundTo,
  UniqueNames,
  withoutExtension,
} from '@levelport/core';
import { headingDegrees, sectorId } from '../coordinates.js';
import type { ToeeObjectProperties } from '../properties.js';
import type { MapRecords } from '../records/map.js';
import { readStandpoints, readWaypoints } from '../records/npc-routes.js';
import { type GameObject, isRemoved, jumpPointOf, positionOf } from '../records/object.js';
import type { GameTables } from '../tables/game-tables.js';
import { AREA_ID } from './area.js';
import type { Frame } from './frame.js';
import { jumpPointEntityId } from './markers.js';
import { splitFields, traitsOf } from './object-properties.js';

type ObjectEntity = FlatEntity & { name: string; properties: ToeeObjectProperties };

type Kind = [role: Role, layer: string];
const KINDS_BY_TYPE: Readonly<Record<string, Kind>> = {
  portal: ['door', 'doors'],
  scenery: ['prop', 'scenery'],
  projectile: ['prop', 'scenery'],
  pc: ['actor', 'creatures'],
  npc: ['actor', 'creatures'],
  trap: ['hazard', 'scenery'],
};
const ITEM: Kind = ['item', 'items'];
const EXIT: Kind = ['exit', 'travel'];

/** Turns the objects of sectors and `.mob` files into entities. */
export class ObjectEntities {
  readonly #unnamed: number[] = [];

  constructor(
    private readonly tables: GameTables,
    private readonly frame: Frame,
    private readonly report: Reporter,
  ) {}

  build({ sectors, mobs: files, folder }: MapRecords): ObjectEntity[] {
    const mobs = files.filter(({ object }) => !isRemoved(object));
    if (mobs.length < files.length) {
      const message = `The map is without ${counted(files.length - mobs.length, 'mob')} marked as destroyed and off.`;
      this.report.info('file-skipped', message, { file: folder.location });
    }
    const stored = [
      ...sectors.flatMap(({ file, sector, data }) =>
        data.objects.map((object, index) => ({
          file,
          object,
          id: `${sectorId(sector)}-object-${index}`,
        })),
      ),
      ...mobs.map(({ file, object }) => ({
        file,
        object,
        id: object.id ?? withoutExtension(file.name),
      })),
    ];
    const names = new UniqueNames();
    const ids = new Map(stored.map(({ object, id }) => [object, names.take(id)]));
    const holders = findHolders([...ids.keys()]);
    const entities = stored.map(({ object, file }) => {
      const holder = holders.get(object);
      return this.#entity(object, ids.get(object)!, file.name, holder && ids.get(holder));
    });
    this.#reportUnnamed(folder.location);
    const exits = entities.filter(({ properties }) => properties.destination);
    if (exits.length > 0 && this.tables.jumpPoints.size === 0) {
      this.report.info(
        'missing-file',
        `There is no rules/jumppoint.tab to give the destination of ${counted(exits.length, 'exit')}.`,
        { file: folder.location },
        "Give the whole mod, or the game's folder with --assets.",
      );
    }
    return entities;
  }

  #entity(object: GameObject, id: string, file: string, parent?: string): ObjectEntity {
    const defaults = this.tables.prototypes.defaultsOf(object);
    const traits = traitsOf(object, defaults);
    const isHeld =
      Boolean(parent ?? object.fields.item_parent) || traits.flags.includes('inventory');
    const position = isHeld ? undefined : positionOf(object);
    const jumpPoint = jumpPointOf(object);
    const isExit = jumpPoint !== 0 || traits.typeFlags?.includes('use_open_worldmap');
    const [role, layer] = isExit ? EXIT : (KINDS_BY_TYPE[object.type] ?? ITEM);
    const { remapped, rest } = splitFields(object);

    const entity: ObjectEntity = {
      id,
      role,
      class: object.type,
      name: this.#nameOf(object),
      ...(parent && { parent }),
      ...(position && { layer, position: this.frame.pixelOf(position) }),
      links: [],
      properties: { file, ...position, ...traits, ...(isHeld && !parent && { orphan: true }) },
      original: remapped,
    };
    const rotation = object.fields.rotation ?? defaults.rotation;
    if (position && !isExit && (role === 'actor' || rotation !== undefined)) {
      entity.headingDegrees = roundTo(headingDegrees(Number(rotation ?? 0)), 2);
    }
    if (object.type === 'npc') this.#addHabits(entity, object);
    if (jumpPoint !== 0) this.#addDestination(entity, jumpPoint);
    if (Object.keys(rest).length > 0) entity.properties.fields = rest;
    return entity;
  }

  #nameOf(object: GameObject): string {
    const names = this.tables.prototypes.namesOf(object);
    if (names[0] === undefined) this.#unnamed.push(object.prototype);
    return names.find(Boolean) ?? `${object.type} ${object.prototype}`;
  }

  #addHabits(entity: ObjectEntity, npc: GameObject): void {
    const { properties } = entity;
    const flags = properties.typeFlags ?? [];
    if (flags.includes('kos') && !flags.includes('kos_override')) entity.team = 'hostile';
    const standpoints = readStandpoints(npc);
    if (standpoints.length > 0) properties.standpoints = standpoints;
    const waypoints = this.report.salvage('The patrol route is left out.', () =>
      readWaypoints(npc),
    );
    if (!waypoints?.length) return;
    properties.waypoints = waypoints;
    // A patrol starts over after its last waypoint.
    entity.path = { points: waypoints.map((point) => this.frame.pixelOf(point)), closed: true };
  }

  #addDestination(entity: ObjectEntity, jumpPoint: number): void {
    const to = this.tables.jumpPoints.get(jumpPoint);
    const map = to && this.tables.mapList.withId(to.mapId);
    const level = map && this.tables.levelIdOf(map.folder);
    const title = map?.title ?? level;
    entity.properties.destination = {
      jumpPoint,
      ...(to && { label: to.label, mapId: to.mapId, tile: to.tile }),
      ...(!to && this.tables.jumpPoints.size > 0 && { dangling: true }),
      ...(level && { map: level, title }),
    };
    if (!level) return;
    const arrival = jumpPointEntityId(jumpPoint);
    entity.links.push({ type: 'exit', level, area: AREA_ID, entity: arrival, label: title });
  }

  #reportUnnamed(file: string): void {
    if (this.#unnamed.length === 0) return;
    const prototypes = listSome(ascending(this.#unnamed));
    this.report.info(
      'missing-file',
      `No table at hand has a name for ${counted(this.#unnamed.length, 'object')} (prototype ${prototypes}). The prototype's name stands in, or its type and number.`,
      { file },
      "Names are in mes/description.mes and mes/gamedesc.mes. Give the game's folder with --assets.",
    );
  }
}

const NOT_ITEMS = new Set(['portal', 'container', 'scenery', 'projectile', 'pc', 'npc', 'trap']);

const isItem = ({ type }: GameObject) => !NOT_ITEMS.has(type);

/**
 * Who holds each item. An item names its holder, and a holder lists its items; either will do.
 * Holders are creatures and containers, which are never held, so there can be no loop.
 */
function findHolders(objects: readonly GameObject[]): Map<GameObject, GameObject> {
  const holderById = new Map<unknown, GameObject>();
  const holderByItemId = new Map<unknown, GameObject>();
  for (const holder of objects.filter((object) => !isItem(object))) {
    const { id, fields } = holder;
    if (id) holderById.set(id, holder);
    const items = fields.container_inventory_list_idx ?? fields.critter_inventory_list_idx ?? {};
    for (const itemId of Object.values(items)) if (itemId) holderByItemId.set(itemId, holder);
  }
  const holders = new Map<GameObject, GameObject>();
  for (const item of objects.filter(isItem)) {
    const holder = holderById.get(item.fields.item_parent) ?? holderByItemId.get(item.id);
    if (holder) holders.set(item, holder);
  }
  return holders;
}
