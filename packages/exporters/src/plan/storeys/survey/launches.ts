import type { Vec3 } from '@levelport/core';
import type { Floor, Floors } from './floors.js';
import { cellAt } from './lattice.js';

/** One moment of a flight, and the floor that is beneath it. */
interface Moment {
  point: Vec3;
  over: Floor;
}

/** A launch points at the top of its arc. This is the way down from there, until it meets ground. */
export function descentOf(floors: Floors, pad: Vec3, top: Vec3): Moment[] {
  const rise = Math.max(top[2] - pad[2], floors.player.height);
  const descent: Moment[] = [];
  for (let time = 1; time < 2.5; time += 1 / 32) {
    const along = (axis: 0 | 1) => pad[axis] + (top[axis] - pad[axis]) * time;
    const point: Vec3 = [along(0), along(1), top[2] - rise * (time - 1) ** 2];
    const over = floors.under(cellAt(floors.soundings.lattice, point[0], point[1]), point[2]);
    if (!over || point[2] < (descent.at(-1)?.over.level ?? -Infinity)) break;
    descent.push({ point, over });
  }
  return descent;
}

/** The last place of a descent that has safe ground beneath it. */
export function landingOf(descent: readonly Moment[]): Vec3 | undefined {
  const last = descent.findLast(({ over }) => over.kind === 'floor' || over.kind === 'liquid');
  return last && [last.point[0], last.point[1], last.over.level];
}
