import {
  appendTo,
  counted,
  listSome,
  type Reporter,
  scale,
  tidyVector,
  type Vec3,
} from '@levelport/core';
import { cellAt } from '../records/bsp-tree.js';
import type { Mission } from '../records/mission.js';
import type { ObjectTables } from '../records/objects.js';
import { areaRotation, isSane, toArea } from './axes.js';
import type { Inheritance } from './inheritance.js';
import { physicsBoxOf } from './models/boxes.js';
import { findStarts, linkObjects, type ObjectEntity } from './object-links.js';
import { decodeProperties, isDecoded } from './object-properties.js';
import { findArrivals } from './play/exits.js';
import { roleOf } from './roles.js';

const TEAMS = ['friendly', 'neutral'];
/** Some objects of every level are parked in the walls. More than this share is worth a warning. */
const USUAL_SHARE_OUTSIDE = 0.5;

function undecodedByObject(tables: ObjectTables): Map<number, string[]> {
  const names = new Map<number, string[]>();
  for (const name of tables.tags.namesAfter('P$').filter((name) => !isDecoded(name))) {
    for (const id of tables.property(name).keys()) appendTo(names, id, name);
  }
  return names;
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

/** All about an object but its place and links. */
function describeObject(id: number, inheritance: Inheritance): ObjectEntity {
  const archetypes = inheritance.archetypesOf(id);
  const metaproperties = inheritance.metapropertiesOf(id);
  const name = inheritance.nameOf(id);
  const role = roleOf(archetypes, (property) => inheritance.valueOf(id, property) !== undefined);
  const decoded = decodeProperties(id, inheritance);
  const aiTeam = role === 'actor' ? decoded.aiTeam : undefined;
  const size = role === 'door' ? physicsBoxOf(id, inheritance)?.size : undefined;
  return {
    id: `object-${id}`,
    role,
    class: archetypes[0] ?? 'Object',
    ...(name && { name }),
    ...(aiTeam !== undefined && { team: TEAMS[aiTeam] ?? 'hostile' }),
    ...(size && { halfExtents: tidyVector(scale(size, 0.5)) }),
    links: [],
    properties: {
      objectId: id,
      ...(archetypes.length > 1 && { archetypes }),
      ...(metaproperties.length > 0 && { metaproperties }),
      ...decoded,
    },
  };
}

export function objectEntities(
  mission: Mission,
  inheritance: Inheritance,
  report: Reporter,
): Map<number, ObjectEntity> {
  const { objects: tables, world, brushes } = mission;
  const arrivals = findArrivals(tables);
  const starts = new Set([...findStarts(tables), ...arrivals.keys()]);
  const placements = tables.placements();
  const held = new Set(
    tables
      .links('Contains')
      .filter(({ source }) => placements.has(source))
      .map(({ destination }) => destination),
  );
  const undecoded = undecodedByObject(tables);
  const withBrush = new Set(
    brushes.filter(({ kind }) => kind === 'object').map(({ subject }) => subject),
  );
  const cellOf = (position: Vec3) =>
    world?.tree && (cellAt(world.tree, world.cells, position) ?? null);
  // Kinds of room and of water flow are objects too, parked at the origin without a brush. So are
  // the shots that Shock 2's monsters copy, which have one.
  const hasNoPlace = (id: number, position: Vec3) => {
    if (position.some(Boolean)) return false;
    const archetypes = inheritance.archetypesOf(id).join();
    if (withBrush.size === 0) return /room|flow/i.test(archetypes);
    return !withBrush.has(id) || cellOf(position) === null || /projectile/i.test(archetypes);
  };
  const entities = new Map<number, ObjectEntity>();
  const misplaced: number[] = [];

  for (const [id, { position, angles }] of placements) {
    const entity = describeObject(id, inheritance);
    entity.id = arrivals.get(id) ?? entity.id;
    entities.set(id, entity);
    if (undecoded.has(id)) entity.properties.undecoded = undecoded.get(id);
    if (starts.has(id)) Object.assign(entity, { role: 'start', team: 'player' });
    if (!isSane(position)) misplaced.push(id);
    else if (!starts.has(id) && !held.has(id) && hasNoPlace(id, position)) entity.role = 'group';
    else {
      entity.position = tidyVector(toArea(position));
      entity.rotation = areaRotation(angles);
      if (world?.tree) entity.properties.cell = cellOf(position);
    }
  }

  if (misplaced.length > 0) {
    const what = `${counted(misplaced.length, 'object')} (${listSome(misplaced)})`;
    const message = `The position of ${what} is not a number or far out of range, and is left out.`;
    report.warn('damaged', message, tables.placeOf('P$Position'));
  }
  linkObjects(tables, entities);
  const placed = [...entities.values()].filter(({ position, parent }) => position && !parent);
  warnIfPartlyBuilt(placed, mission, report);
  return entities;
}
