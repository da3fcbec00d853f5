// What goes between two places: doors, buttons and plats.
import {
  add,
  type Box,
  boxOfBoxes,
  dot,
  groupBy,
  magnitude,
  type SpatialEntity,
  type Starter,
  scale,
  subtract,
  type Travel,
  type Vec3,
} from '@levelport/core';
import {
  directionOf,
  firesTargets,
  hasFlag,
  kindOf,
  numberOf,
  originOf,
  sane,
  saneVector,
  textOf,
} from './keys.js';
import type { World } from './world.js';

const STILL: Vec3 = [0, 0, 0];
const START_OPEN = 1;
/** How far in front of a door the player opens it. */
const DOOR_REACH = 120;
/** How far from its edge the player must stand to start a plat. */
const PLAT_MARGIN = 32;

interface Shuttle {
  entity: SpatialEntity;
  /** As stored. */
  box: Box;
  rest: Vec3;
  far: Vec3;
  seconds: number;
  /** Negative where it never returns. */
  wait: number;
}

/** The engine adds 1 to each side of a box as it loads it. */
const sizeOf = ({ min, max }: Box) => add(subtract(max, min), [2, 2, 2]);

const moved = ({ min, max }: Box, by: Vec3): Box => ({ min: add(min, by), max: add(max, by) });

/** Its own length along its direction, less the `lip` that stays in sight. */
function slideOf(entity: SpatialEntity, box: Box, lip: number): Vec3 {
  const direction = directionOf(entity);
  const length = dot(direction.map(Math.abs) as Vec3, sizeOf(box));
  return scale(direction, length - numberOf(entity, 'lip', lip));
}

function shuttleOf(entity: SpatialEntity, box: Box): Shuttle | undefined {
  const between = (rest: Vec3, far: Vec3, speed: number, wait: number): Shuttle => {
    const seconds = Math.max(0, magnitude(subtract(far, rest)) / speed);
    return { entity, box, rest, far, seconds, wait };
  };
  const [speed, wait] = [numberOf(entity, 'speed'), numberOf(entity, 'wait')];
  switch (kindOf(entity)) {
    case 'func_door': {
      const open = slideOf(entity, box, 8);
      const [rest, far] = hasFlag(entity, START_OPEN) ? [open, STILL] : [STILL, open];
      return between(rest, far, speed || 400, wait || 2);
    }
    case 'func_button':
      return between(STILL, slideOf(entity, box, 4), speed || 40, wait || 1);
    case 'func_plat': {
      const height = numberOf(entity, 'height', sizeOf(box)[2] - numberOf(entity, 'lip', 8));
      return between([0, 0, -height], STILL, numberOf(entity, 'speed', 200) || 100, 1);
    }
    default:
      return undefined;
  }
}

const boxAtRest = ({ entity, box, rest }: Shuttle) => moved(box, add(originOf(entity), rest));

function doorZone(team: readonly Shuttle[]): Box {
  const { min, max } = boxOfBoxes(team.map(boxAtRest));
  const size = subtract(max, min);
  const thinnest = size.indexOf(Math.min(...size));
  const margin = size.map((_, axis) => (axis === thinnest ? 2 + DOOR_REACH : 2)) as Vec3;
  return { min: subtract(min, margin), max: add(max, margin) };
}

function platZone(plat: Shuttle): Box {
  const { min, max } = boxAtRest(plat);
  const narrowed = (axis: 0 | 1): [number, number] => {
    const middle = (min[axis] + max[axis]) / 2;
    const reach = max[axis] - middle - PLAT_MARGIN;
    return reach > 0 ? [middle - reach, middle + reach] : [middle, middle + 1];
  };
  const [x, y] = [narrowed(0), narrowed(1)];
  return { min: [x[0], y[0], min[2] - 1], max: [x[1], y[1], max[2] + 9] };
}

/** The leader's keys decide this for all of a team. The zone is in the area's coordinates. */
function startOf(team: readonly Shuttle[]): { startedBy: Starter[]; zone?: Box } {
  const leader = team[0]!;
  const isNamed = ({ entity }: Shuttle) => Boolean(textOf(entity, 'targetname'));
  const byLink: Starter[] = team.some(isNamed) ? ['link'] : [];
  const kind = kindOf(leader.entity);
  if (kind !== 'func_plat' && numberOf(leader.entity, 'health'))
    return { startedBy: ['use', ...byLink] };
  if (kind === 'func_button') return { startedBy: ['touch', ...byLink] };
  if (isNamed(leader)) return { startedBy: byLink };
  return kind === 'func_plat'
    ? { startedBy: ['approach', ...byLink], zone: platZone(leader) }
    : { startedBy: ['approach', 'use', ...byLink], zone: doorZone(team) };
}

/** All of a team turn back together, when their leader has waited. */
function stopsOf({ entity, rest, far, seconds }: Shuttle, leader: Shuttle): Travel['stops'] {
  const travelSeconds = sane(seconds);
  const waitSeconds = sane(Math.max(0, leader.seconds + leader.wait - seconds));
  return [
    { offset: saneVector(rest), travelSeconds },
    {
      offset: saneVector(far),
      ...(leader.wait >= 0 && { waitSeconds }),
      travelSeconds,
      ...(firesTargets(entity) && { fires: true }),
    },
  ];
}

export function moveDoors(world: World): void {
  const shuttles = world.entities.flatMap((entity) => {
    const box = world.boxOf(entity);
    return (box && shuttleOf(entity, box)) ?? [];
  });
  for (const team of groupBy(shuttles, (one) => textOf(one.entity, 'team') || one).values()) {
    const { startedBy, zone } = startOf(team);
    const isTeam = team.length > 1 && world.affords(team.length ** 2);
    for (const member of team) {
      const { entity } = member;
      const fromEntity = (point: Vec3) => saneVector(subtract(point, entity.position!));
      entity.motion = {
        kind: 'travel',
        stops: stopsOf(member, team[0]!),
        startedBy: [...startedBy],
        ...(zone && { zone: { min: fromEntity(zone.min), max: fromEntity(zone.max) } }),
        ...(isTeam && { team: team.flatMap((other) => (other === member ? [] : other.entity.id)) }),
      };
    }
  }
}
