import { add, groupBy, type Player, type SpatialEntity, type Vec3 } from '@levelport/core';
import type { Floors } from './floors.js';
import { LEAP, type Walk } from './walk.js';

/** Counted in the time that the way up takes. */
const LONGEST_FLIGHT = 8;
const STEPS_TO_TOP = 32;

/** One who steers aims for a floor at most this far below the top of the arc, in heights of the player. */
const DEEPEST_AIM = 3;

/** One moment of a flight, and the floor that is beneath it. */
interface Moment {
  point: Vec3;
  over: number;
}

/** Where a launch that points at nothing has the top of its arc. */
export function topOfArc({ position, launch }: SpatialEntity, { gravity }: Player) {
  if (!position || !launch || !gravity || launch[2] <= 0) return undefined;
  const seconds = launch[2] / gravity;
  return add(position, [launch[0] * seconds, launch[1] * seconds, (launch[2] * seconds) / 2]);
}

/** The way down from the top of an arc, until it meets ground or a wall. */
export function descentOf(floors: Floors, pad: Vec3, top: Vec3): Moment[] {
  const rise = Math.max(top[2] - pad[2], floors.player.height);
  const [east, north] = [top[0] - pad[0], top[1] - pad[1]];
  const descent: Moment[] = [];
  for (let time = 1, ground = -Infinity; time < LONGEST_FLIGHT; time += 1 / STEPS_TO_TOP) {
    const z = top[2] - rise * (time - 1) ** 2;
    const point: Vec3 = [pad[0] + east * time, pad[1] + north * time, z];
    const over = floors.under(point);
    if (z < ground) break;
    if (over !== undefined) descent.push({ point, over });
    else if (!isInOpenAir(floors, point, descent.at(-1))) break;
    ground = over === undefined ? -Infinity : floors.level[over]!;
  }
  return descent;
}

/** A point with no floor beneath it is in a wall, unless the level has no bottom or the arc starts in a ceiling. */
function isInOpenAir(floors: Floors, [x, y]: Vec3, last?: Moment): boolean {
  return !last || (floors.ceiling[last.over] === Infinity && floors.at(x, y).length === 0);
}

/** Where a launched player comes down. One who is thrown straight up steers onto a floor nearby. */
export function landingOf(walk: Walk, pad: Vec3, top: Vec3, descent: readonly Moment[]) {
  const { floors } = walk;
  const last = descent.findLast(({ over }) => floors.isSafe(over));
  const own: Vec3 | undefined = last && [last.point[0], last.point[1], floors.level[last.over]!];
  const leap = LEAP * floors.player.height;
  const getsAway =
    own &&
    (own[2] > pad[2] + floors.player.jumpHeight ||
      Math.hypot(own[0] - pad[0], own[1] - pad[1]) > 2 * leap);
  return getsAway ? own : (ledgeNear(walk, top, pad[2], leap) ?? own);
}

/** The nearest point of the widest floor that is within reach of the top of an arc, and above `least`. */
function ledgeNear(walk: Walk, [x, y, z]: Vec3, least: number, reach: number): Vec3 | undefined {
  const { floors } = walk;
  const { lattice, player, level } = floors;
  const lowest = Math.max(least + player.jumpHeight, z - DEEPEST_AIM * player.height);
  const steps = Math.min(STEPS_TO_TOP, Math.ceil(reach / lattice.side));
  const found: { place: Vec3; patch: number; away: number }[] = [];
  for (let down = -steps; down <= steps; down++) {
    for (let across = -steps; across <= steps; across++) {
      const point: Vec3 = [x + across * lattice.side, y + down * lattice.side, z];
      const floor = floors.under(point);
      if (floor === undefined || !walk.reached[floor] || !floors.isSafe(floor)) continue;
      if (level[floor]! < lowest) continue;
      const place: Vec3 = [point[0], point[1], level[floor]!];
      found.push({ place, patch: walk.patchOf(floor), away: Math.hypot(across, down) });
    }
  }
  const [widest] = [...groupBy(found, ({ patch }) => patch).values()].sort(
    (a, b) => b.length - a.length,
  );
  return widest?.sort((a, b) => a.away - b.away)[0]?.place;
}
