// What follows from the places of objects, once a plan has been edited.
import {
  checkLimit,
  distance,
  groupBy,
  isSame,
  type Level,
  type SpatialArea,
  type SpatialEntity,
  type Stop,
  subtract,
  tidyFloat,
} from '@levelport/core';
import { rounded } from './level/play/doors.js';
import { MOST_STOPS, pointsFrom, USUAL_SPEED } from './level/play/lifts.js';

type Entities = ReadonlyMap<string, SpatialEntity>;

const entitiesOf = ({ areas }: Pick<Level, 'areas'>): Entities =>
  new Map((areas[0] as SpatialArea).entities.map((entity) => [entity.id, entity]));

const linked = ({ links }: SpatialEntity, label: string) =>
  links.find((link) => link.label === label)?.entity;

/** Each point with the length of the leg that leaves it. */
function routeOf(lift: SpatialEntity, entities: Entities) {
  const after = (id: string) => linked(entities.get(id)!, 'TPath');
  const ids = pointsFrom(linked(lift, 'TPathInit'), after, entities);
  const placeOf = (index: number) => entities.get(ids[index % ids.length]!)!.position!;
  return ids.map((id, index) => ({
    id,
    position: placeOf(index),
    length: distance(placeOf(index), placeOf(index + 1)),
  }));
}

type Route = ReturnType<typeof routeOf>;

/** A point keeps its pause and its speed, and a new one has those of the last. */
function stopsAlong(route: Route, former: Route, stops: readonly Stop[], lift: SpatialEntity) {
  const indexOf = new Map(former.map(({ id }, index) => [id, index]));
  let at = 0;
  return route.map(({ id, position, length }, index): Stop => {
    at = former[index]?.id === id ? index : (indexOf.get(id) ?? at);
    const stop = stops[at]!;
    const speed = former[at]!.length / stop.travelSeconds || USUAL_SPEED;
    const offset = rounded(subtract(position, lift.position!));
    return { ...stop, offset, travelSeconds: tidyFloat(length / speed) };
  });
}

/** Stops that were edited themselves stay as they are. */
function rerouteLifts(now: Entities, before: Entities): void {
  let work = 0;
  for (const lift of now.values()) {
    const [was, { motion }] = [before.get(lift.id), lift];
    if (!lift.position || motion?.kind !== 'travel' || was?.motion?.kind !== 'travel') continue;
    const [route, former] = [routeOf(lift, now), routeOf(was, before)];
    work += route.length + former.length;
    checkLimit('records', work, {}, 2 * MOST_STOPS);
    const isFromRoute =
      former.length === motion.stops.length && isSame(motion.stops, was.motion.stops);
    if (!isFromRoute || isSame(route, former)) continue;
    if (route.length < 2) delete lift.motion;
    else motion.stops = stopsAlong(route, former, motion.stops, lift);
  }
}

/** What is held has its holder's place, unless it was moved itself. */
function carryAlong(now: Entities, before: Entities): void {
  const isUnmoved = ({ id, position }: SpatialEntity) => isSame(position, before.get(id)?.position);
  const moved = [...now.values()].filter((entity) => !isUnmoved(entity));
  const heldBy = groupBy([...now.values()].filter(isUnmoved), ({ parent }) => parent);
  for (const holder of moved) {
    for (const held of heldBy.get(holder.id) ?? []) {
      if (!holder.position || !isSame(held.position, before.get(holder.id)?.position)) continue;
      held.position = [...holder.position];
      moved.push(held);
    }
    heldBy.delete(holder.id);
  }
}

export function followEdits(level: Pick<Level, 'areas'>, original: Level): void {
  const [now, before] = [entitiesOf(level), entitiesOf(original)];
  carryAlong(now, before);
  rerouteLifts(now, before);
}
