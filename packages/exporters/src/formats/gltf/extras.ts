import { boxOfPoints, type Motion, type SpatialEntity, type Vec3 } from '@levelport/core';
import { yUpPoint, yUpRotation, yUpScale } from '../../engines/y-up.js';

const axisOf = (direction: Vec3) => yUpPoint(direction, 1);

function motionExtras(motion: Motion, inMetres: (point: Vec3) => Vec3): Motion {
  if (motion.kind === 'spin') return { ...motion, axis: axisOf(motion.axis) };
  if (motion.kind === 'swing') {
    const { offset, turn } = motion;
    return {
      ...motion,
      offset: offset && inMetres(offset),
      turn: turn && { ...turn, axis: axisOf(turn.axis) },
    };
  }
  const { stops, hinge, zone } = motion;
  return {
    ...motion,
    stops: stops.map((stop) => ({ ...stop, offset: inMetres(stop.offset) })),
    hinge: hinge && { point: inMetres(hinge.point), axis: axisOf(hinge.axis) },
    zone: zone && boxOfPoints([...inMetres(zone.min), ...inMetres(zone.max)]),
  };
}

/** What an entity's node does not say by its place, with points and directions in the file's terms. */
export function entityExtras(entity: SpatialEntity, metresPerUnit: number) {
  const { position, rotation: _, original: __, ...facts } = entity;
  const { halfExtents, path, motion, launch, arrival, model } = facts;
  const inMetres = (point: Vec3) => yUpPoint(point, metresPerUnit);
  const light = model?.light;
  return {
    ...facts,
    halfExtents: halfExtents && inMetres(halfExtents).map(Math.abs),
    path: path && { ...path, points: path.points.map(inMetres) },
    // A mover's node is where it rests, which need not be where its offsets count from.
    position: motion && position && inMetres(position),
    motion: motion && motionExtras(motion, inMetres),
    launch: launch && inMetres(launch),
    arrival: arrival && {
      ...arrival,
      position: inMetres(arrival.position),
      velocity: arrival.velocity && inMetres(arrival.velocity),
    },
    model: model && {
      ...model,
      scale: model.scale && yUpScale(model.scale),
      rotation: model.rotation && yUpRotation(model.rotation),
      offset: model.offset && inMetres(model.offset),
      light: light && { ...light, direction: light.direction && axisOf(light.direction) },
    },
  };
}
