import {
  appendTo,
  checkLimit,
  distance,
  type SpatialEntity,
  type Stop,
  subtract,
  tidyFloat,
} from '@levelport/core';
import type { LevelObjects, ObjectEntity } from '../object-links.js';
import { readNumber } from '../object-properties.js';
import { rounded } from './doors.js';

/** The way from a point of a path to the next. */
interface Leg {
  to: number;
  /** Feet a second. */
  speed: number;
  /** Before it sets out. */
  pauseSeconds: number;
}

/** For a leg that has none. */
export const USUAL_SPEED = 5;
/** Over all of a level's lifts, any number of which may share a path. */
export const MOST_STOPS = 2 ** 18;

function readLegs({ tables }: LevelObjects): Map<number, Leg> {
  const data = tables.linkData('TPath', (leg) => ({ speed: readNumber(leg), pauseMs: leg.i32() }));
  return new Map(
    tables
      .links('TPath')
      .reverse()
      .map(({ id, source, destination }) => {
        const { speed = 0, pauseMs = 0 } = data.get(id) ?? {};
        const pauseSeconds = Math.max(0, pauseMs / 1000);
        const leg = { to: destination, speed: speed > 1e-3 ? speed : USUAL_SPEED, pauseSeconds };
        return [source, leg];
      }),
  );
}

/** Up to the first point that comes again. A path with an end is then followed back. */
export function pointsFrom<Id>(
  first: Id | undefined,
  after: (point: Id) => Id | undefined,
  entities: ReadonlyMap<Id, SpatialEntity>,
): Id[] {
  const points = new Set<Id>();
  for (let next = first; next !== undefined && entities.get(next)?.position; next = after(next)) {
    if (points.has(next)) return [...points];
    points.add(next);
  }
  return [...points, ...[...points].slice(1, -1).reverse()];
}

/** The switches that are linked to each entity, by its id. */
function findCallers({ entities }: LevelObjects): Map<string, ObjectEntity[]> {
  const callers = new Map<string, ObjectEntity[]>();
  for (const entity of entities.values()) {
    for (const link of entity.links)
      if (link.type === 'target') appendTo(callers, link.entity!, entity);
  }
  return callers;
}

/** Gives whatever rides a path its travel. A button that calls a lift to a point is linked to the lift. */
export function routeLifts(objects: LevelObjects): void {
  const { entities, tables, inheritance } = objects;
  const [legs, callers] = [readLegs(objects), findCallers(objects)];
  let work = 0;
  for (const { source, destination } of tables.links('TPathInit')) {
    const lift = entities.get(source);
    if (!lift?.position || lift.motion) continue;
    const ids = pointsFrom(destination, (id) => legs.get(id)?.to, entities);
    const points = ids.map((id) => entities.get(id)!);
    const buttons = points.flatMap(({ id }) => callers.get(id) ?? []);
    work += points.length + buttons.length;
    checkLimit('records', work, tables.placeOf('L$TPath'), MOST_STOPS);
    if (points.length < 2) continue;

    const isRunning = Boolean(inheritance.integerOf(source, 'MovingTer'));
    const stops = points.map(({ id, position }, index): Stop => {
      const next = (index + 1) % points.length;
      const { speed = USUAL_SPEED, pauseSeconds = 0 } =
        legs.get(ids[index]!) ?? legs.get(ids[next]!) ?? {};
      const stays =
        !isRunning &&
        (index === 0 || buttons.length === 0 || callers.has(id) || points.length === 2);
      return {
        offset: rounded(subtract(position!, lift.position!)),
        ...(!stays && { waitSeconds: pauseSeconds }),
        travelSeconds: tidyFloat(distance(position!, points[next]!.position!) / speed),
      };
    });
    lift.motion = { kind: 'travel', stops, startedBy: isRunning ? ['always'] : [] };
    if (lift.role === 'prop' || lift.role === 'door') lift.role = 'mover';
    const direct = new Set(callers.get(lift.id));
    for (const button of new Set(buttons)) {
      if (!direct.has(button))
        button.links.push({ type: 'target', entity: lift.id, label: 'Call' });
    }
  }
}
