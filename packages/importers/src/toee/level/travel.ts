import type { Vec2 } from '@levelport/core';
import { type Position, sectorId, sectorOfTile } from '../coordinates.js';
import type { MapRecords } from '../records/map.js';
import { type GameObject, positionOf } from '../records/object.js';
import type { JumpPoint } from '../tables/jump-points.js';
import type { ListedMap } from '../tables/map-list.js';

/** The way back in is usually put this close to the exit, in tiles. */
const BESIDE_EXIT = 8;

export interface Start {
  tile: Vec2;
  /** Absent for the editor's own start, which the game does not use. */
  mapId?: number;
}

export interface Exit {
  object: GameObject;
  position: Position;
  jumpPoint: number;
  to?: JumpPoint;
  staysOnMap: boolean;
}

/** The ways onto a map and off it. */
export interface Travel {
  starts: Start[];
  exits: Exit[];
  /** Every jump point that names this map. Mods leave many from the map whose id they took over. */
  jumpPoints: JumpPoint[];
}

export function objectsOf({ sectors, mobs }: Pick<MapRecords, 'sectors' | 'mobs'>): GameObject[] {
  return [...sectors.flatMap(({ data }) => data.objects), ...mobs.map(({ object }) => object)];
}

/** The jump point that an exit leads to, or 0 for any other object. */
export const jumpPointOf = ({ fields }: GameObject) => Number(fields.scenery_teleport_to ?? 0);

export function findTravel(
  records: MapRecords,
  listed: readonly ListedMap[],
  jumpPoints: ReadonlyMap<number, JumpPoint>,
): Travel {
  const isHere = (point?: JumpPoint) => listed.some(({ id }) => id === point?.mapId);
  const isInView = (tile: Vec2) =>
    records.isWhole ||
    records.sectors.some(({ sector }) => sectorId(sector) === sectorId(sectorOfTile(tile)));
  const starts: Start[] = listed.flatMap(({ id, start }) =>
    start && isInView(start) ? { tile: start, mapId: id } : [],
  );
  if (starts.length === 0 && records.editorStart) starts.push({ tile: records.editorStart });
  const exits = objectsOf(records).flatMap((object): Exit[] => {
    const jumpPoint = jumpPointOf(object);
    const position = jumpPoint !== 0 && positionOf(object);
    const to = jumpPoints.get(jumpPoint);
    return position ? [{ object, position, jumpPoint, to, staysOnMap: isHere(to) }] : [];
  });
  return { starts, exits, jumpPoints: [...jumpPoints.values()].filter(isHere) };
}

/** Where a party probably comes back in, for when the maps beyond the exits are not read. */
export function likelyArrivals({ jumpPoints }: Travel, exits: readonly Exit[]): JumpPoint[] {
  return exits.flatMap(({ position: { tile }, staysOnMap }) => {
    const distance = (point: JumpPoint) =>
      Math.hypot(point.tile[0] - tile[0], point.tile[1] - tile[1]);
    const near = jumpPoints.filter((point) => !staysOnMap && distance(point) <= BESIDE_EXIT);
    return near.sort((a, b) => distance(a) - distance(b)).slice(0, 1);
  });
}
