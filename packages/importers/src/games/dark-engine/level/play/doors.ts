import {
  AXES,
  type ByteReader,
  DEGREE,
  rotate,
  roundTo,
  type Stop,
  scale,
  subtract,
  type Travel,
  tidyFloat,
  tidyVector,
  type Vec3,
} from '@levelport/core';
import { readAngles } from '../../records/brushes.js';
import { areaRotation, toArea } from '../axes.js';
import type { Inheritance } from '../inheritance.js';
import type { LevelObjects, ObjectEntity } from '../object-links.js';
import { readNumber, readVector } from '../object-properties.js';

const OPEN = 1;
/** In feet or radians a second, for a door that has none. */
const USUAL_SPEED = 2;

/** Turning a vector leaves dust where there should be zeros. */
export const rounded = (vector: Vec3) =>
  tidyVector(vector.map((value) => roundTo(value, 5)) as Vec3);

function readDoor(data: ByteReader, turns: boolean) {
  const [closed, open, speed] = [readNumber(data.seek(4)), readNumber(data), readNumber(data)];
  const axisNumber = data.i32();
  const axis = AXES[axisNumber] ?? data.fail('an axis from 0 to 2', axisNumber, 16);
  const whenShut = data.i32() === OPEN && {
    position: toArea(readVector(data.seek(64))),
    rotation: areaRotation(readAngles(data)),
  };
  const isClockwise = turns && data.seek(94).i32() !== 0;
  return {
    axis,
    /** Feet, or degrees counter-clockwise. */
    reach: open - closed - (isClockwise && open > closed ? 360 : 0),
    speed: speed > 1e-3 ? speed : USUAL_SPEED,
    /** Set for a door that was saved open. */
    whenShut,
  };
}

function doorTravel(
  id: number,
  entity: ObjectEntity,
  inheritance: Inheritance,
): Travel | undefined {
  const turns = inheritance.valueOf(id, 'RotDoor') !== undefined;
  const door = inheritance.read(id, turns ? 'RotDoor' : 'TransDoor', (data) =>
    readDoor(data, turns),
  );
  if (!door?.reach) return undefined;
  const { position, rotation } = door.whenShut || entity;
  const axis = rounded(rotate(rotation!, door.axis));
  const reach = door.whenShut ? -door.reach : door.reach;
  const travelSeconds = tidyFloat((Math.abs(reach) * (turns ? DEGREE : 1)) / door.speed);
  const rest: Stop = { offset: [0, 0, 0], travelSeconds };
  const moved: Stop = turns
    ? { offset: [0, 0, 0], turnDegrees: tidyFloat(reach), travelSeconds }
    : { offset: rounded(scale(axis, reach)), travelSeconds };

  const open = door.whenShut ? rest : moved;
  const closesAfter = inheritance.integerOf(id, 'DoorTimer') ?? 0;
  if (closesAfter > 0) open.waitSeconds = closesAfter;
  if (entity.links.some(({ type, label }) => type === 'target' && label !== 'Lock'))
    open.fires = true;
  const travel: Travel = { kind: 'travel', stops: [rest, moved], startedBy: [] };
  if (!turns) return travel;
  // The hinge lies opposite to where the centre of gravity is said to be.
  const weight = inheritance.read(id, 'PhysAttr', (data) => readVector(data.seek(20))) ?? [0, 0, 0];
  const point = subtract(subtract(position!, entity.position!), rotate(rotation!, weight));
  return { ...travel, hinge: { point: rounded(point), axis } };
}

/** Gives doors their travel, and the leaves of a double door each other. */
export function hangDoors({ entities, tables, inheritance }: LevelObjects): void {
  const travels = new Map<number, Travel>();
  for (const [id, entity] of entities) {
    const travel = entity.position && doorTravel(id, entity, inheritance);
    if (!travel) continue;
    entity.motion = travel;
    travels.set(id, travel);
  }
  const words = tables.linkData('ScriptPar', (data) => data.text(data.length).toLowerCase());
  for (const { id, source, destination } of tables.links('ScriptPar')) {
    const [one, other] = [travels.get(source), travels.get(destination)];
    if (words.get(id) !== 'double' || !one || !other || one === other) continue;
    one.team = [entities.get(destination)!.id];
    other.team = [entities.get(source)!.id];
  }
}
