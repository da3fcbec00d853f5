import type { Vec2 } from '@levelport/core';
import { MapList } from './map-list.js';
import { Prototypes } from './prototypes.js';
import { integerIn, type TextTables } from './text-tables.js';

/** What the rest of the game says about a map and its objects. */
export interface GameTables {
  mapList: MapList;
  jumpPoints: ReadonlyMap<number, JumpPoint>;
  prototypes: Prototypes;
  /** A map folder's name as it is spelled on disk, if it is there. */
  levelIdOf(folder: string): string;
}

export async function readGameTables(tables: TextTables): Promise<GameTables> {
  return {
    mapList: await MapList.read(tables),
    jumpPoints: await readJumpPoints(tables),
    prototypes: await Prototypes.read(tables),
    levelIdOf: (folder) => tables.tree.folder('maps')?.named(folder)[0]?.name ?? folder,
  };
}

/** A named tile: where an exit leads, or where a creature stands by day or night. */
export interface JumpPoint {
  id: number;
  label: string;
  mapId: number;
  tile: Vec2;
}

export const JUMP_POINTS_FILE = 'rules/jumppoint.tab';

async function readJumpPoints(tables: TextTables): Promise<Map<number, JumpPoint>> {
  const points = new Map<number, JumpPoint>();
  for (const line of await tables.lines(JUMP_POINTS_FILE)) {
    const cells = line.split('\t');
    const [id, mapId, x, y] = [0, 2, 3, 4].map((column) => integerIn(cells[column]));
    // Jump point 0 is a dummy.
    if (!id || mapId === undefined || x === undefined || y === undefined) continue;
    points.set(id, { id, label: cells[1]!.trim(), mapId, tile: [x, y] });
  }
  return points;
}
