import { counted, listSome, type Reporter, type SpatialEntity, type Vec3 } from '@levelport/core';
import { cellAt } from '../records/bsp-tree.js';
import type { Mission } from '../records/mission.js';
import type { ObjectTables } from '../records/objects.js';
import { areaRotation, isSane, tidy, toArea } from './axes.js';
import type { Inheritance } from './inheritance.js';
import { findStarts, linkObjects, type ObjectEntity } from './object-links.js';
import { decodeProperties, isDecoded } from './object-properties.js';
import { roleOf } from './roles.js';

const TEAMS = ['friendly', 'neutral'];
const BOX_PHYSICS = 0;
/** Some objects of every level are parked in the walls. More than this share is worth a warning. */
const USUAL_SHARE_OUTSIDE = 0.5;

function undecodedByObject(tables: ObjectTables): Map<number, string[]> {
  const names = new Map<number, string[]>();
  for (const name of tables.tags.namesAfter('P$').filter((name) => !isDecoded(name))) {
    for (const id of tables.property(name).keys()) {
      if (!names.get(id)?.push(name)) names.set(id, [name]);
    }
  }
  return names;
}

/** The size of the box that a door collides as, which is all that is known of it without its model. */
function halfExtentsOf(id: number, inheritance: Inheritance): Vec3 | undefined {
  const [type, dimensions] = ['PhysType', 'PhysDims'].map((name) => inheritance.valueOf(id, name));
  if (!type?.length || type.u8() !== BOX_PHYSICS || !dimensions || dimensions.length < 44) return;
  const size = dimensions.seek(32).vec3();
  const half = size.map((side) => side / 2) as Vec3;
  return isSane(size) && size.every((side) => side > 0) ? tidy(half) : undefined;
}

function warnIfPartlyBuilt(entities: ObjectEntity[], { world }: Mission, report: Reporter): void {
  const outside = entities.filter(({ properties }) => properties.cell === null);
  if (outside.length < 10 || outside.length <= entities.length * USUAL_SHARE_OUTSIDE) return;
  report.warn(
    'partly-built',
    `${outside.length} of ${entities.length} objects lie outside the world, so it was probably ` +
      'built for one area only.',
    world?.place,
    'Portalize the whole level in the editor and save it again.',
  );
  for (const entity of outside) entity.backdrop = entity.role !== 'start';
}

export function objectEntities(
  mission: Mission,
  inheritance: Inheritance,
  report: Reporter,
): SpatialEntity[] {
  const { objects: tables, world, brushes } = mission;
  const starts = findStarts(tables);
  const undecoded = undecodedByObject(tables);
  const withBrush = new Set(
    brushes.flatMap((brush) => (brush.kind === 'object' ? brush.subject : [])),
  );
  const entities = new Map<number, ObjectEntity>();
  const misplaced: number[] = [];

  for (const [id, { position, angles }] of tables.placements()) {
    const has = (property: string) => inheritance.valueOf(id, property) !== undefined;
    const archetypes = inheritance.archetypesOf(id);
    const metaproperties = inheritance.metapropertiesOf(id);
    const name = inheritance.nameOf(id);
    // Kinds of room and of water flow are objects too, parked at the origin without a brush.
    const isAbstract =
      position.every((value) => value === 0) &&
      !withBrush.has(id) &&
      !starts.has(id) &&
      (withBrush.size > 0 || /room|flow/i.test(archetypes.join()));
    const entity: ObjectEntity = {
      id: `object-${id}`,
      role: starts.has(id) ? 'start' : isAbstract ? 'group' : roleOf(archetypes, has),
      class: archetypes[0] ?? 'Object',
      ...(name && { name }),
      links: [],
      properties: {
        objectId: id,
        ...(archetypes.length > 1 && { archetypes }),
        ...(metaproperties.length > 0 && { metaproperties }),
        ...decodeProperties(id, inheritance, report),
        ...(undecoded.has(id) && { undecoded: undecoded.get(id) }),
      },
    };
    entities.set(id, entity);
    const { aiTeam } = entity.properties;
    if (entity.role === 'start') entity.team = 'player';
    if (entity.role === 'actor' && aiTeam !== undefined) entity.team = TEAMS[aiTeam] ?? 'hostile';
    if (!isSane(position)) misplaced.push(id);
    if (isAbstract || !isSane(position)) continue;

    entity.position = tidy(toArea(position));
    entity.rotation = areaRotation(angles);
    const halfExtents = entity.role === 'door' ? halfExtentsOf(id, inheritance) : undefined;
    if (halfExtents) entity.halfExtents = halfExtents;
    if (world?.tree) entity.properties.cell = cellAt(world.tree, world.cells, position) ?? null;
  }

  if (misplaced.length > 0) {
    const message = `Left ${counted(misplaced.length, 'object')} without a position, as the stored one is no place: ${listSome(misplaced)}.`;
    report.warn('damaged', message, {
      ...tables.tags.reader.origin,
      structure: 'chunk P$Position',
    });
  }
  linkObjects(tables, entities);
  warnIfPartlyBuilt(
    [...entities.values()].filter(({ position }) => position),
    mission,
    report,
  );
  return [...entities.values()];
}
