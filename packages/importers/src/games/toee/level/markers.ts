import { type FlatEntity, UniqueNames, type Vec2 } from '@levelport/core';
import { centreOfTile, sectorId, TILE_HEIGHT, TILE_WIDTH, tileOfSector } from '../coordinates.js';
import type { ToeeMarkerProperties } from '../properties.js';
import type { MapRecords, SectorPart } from '../records/map.js';
import type { PathNode } from '../records/map-files.js';
import type { Sector } from '../records/sector.js';
import type { JumpPoint } from '../tables/game-tables.js';
import type { ListedMap } from '../tables/map-list.js';
import type { Frame } from './frame.js';
import type { Terrain } from './terrain.js';

const START = { role: 'start', class: 'start', name: 'Start', layer: 'travel' } as const;
const JUMP_POINT = { role: 'marker', class: 'jump_point', layer: 'jump-points' } as const;
const PATH_NODE = { role: 'waypoint', class: 'path_node', layer: 'path-nodes' } as const;
const TILE_SCRIPT = { role: 'trigger', class: 'tile_script', layer: 'tile-scripts' } as const;

const TILE_OUTLINE: Vec2[] = [
  [0, -TILE_HEIGHT / 2],
  [TILE_WIDTH / 2, 0],
  [0, TILE_HEIGHT / 2],
  [-TILE_WIDTH / 2, 0],
];

export const jumpPointEntityId = (id: number) => `jump-point-${id}`;

type Marker = Pick<FlatEntity, 'id' | 'role' | 'class'> & Partial<FlatEntity>;

function place(frame: Frame, marker: Marker, properties: ToeeMarkerProperties): FlatEntity {
  return { ...marker, position: frame.pixelOf(properties), links: marker.links ?? [], properties };
}

/** The starts that `MapList.mes` gives, or else the editor's own, which the game does not use. */
export function startEntities(
  { isWhole, editorStart }: MapRecords,
  listed: readonly ListedMap[],
  frame: Frame,
): FlatEntity[] {
  const starts: ToeeMarkerProperties[] = listed.flatMap(({ id, start }) =>
    start && (isWhole || frame.cellOf(start) !== undefined)
      ? { ...centreOfTile(start), mapId: id }
      : [],
  );
  if (starts.length === 0 && editorStart) starts.push(centreOfTile(editorStart));
  const ids = new UniqueNames();
  return starts.map((start) => place(frame, { id: ids.take('start'), ...START }, start));
}

export function jumpPointEntity({ id, label, mapId, tile }: JumpPoint, terrain: Terrain) {
  const marker = { id: jumpPointEntityId(id), ...JUMP_POINT, name: label || `Jump point ${id}` };
  // Its table is of all maps, and so no part of this one's digest.
  const original = { tile: [...tile] };
  const properties: ToeeMarkerProperties = { ...centreOfTile(tile), jumpPoint: id, mapId };
  if (terrain.isOpenAt(tile)) properties.wasOpen = true;
  return place(terrain.frame, { ...marker, original }, properties);
}

/** The coarse network that creatures plan long walks on. */
export function pathNodeEntities(nodes: readonly PathNode[], frame: Frame): FlatEntity[] {
  const unique = new UniqueNames();
  const ids = nodes.map(({ id }) => unique.take(`path-node-${id}`));
  const idByNode = new Map(nodes.map(({ id }, index) => [id, ids[index]]));
  return nodes.map(({ id, neighbors, tile, offset }, index) => {
    const links = neighbors
      .filter((neighbor) => idByNode.has(neighbor))
      .map((neighbor) => ({ type: 'route' as const, entity: idByNode.get(neighbor) }));
    const dangling = links.length < neighbors.length && { original: { neighbors } };
    const marker = { id: ids[index]!, ...PATH_NODE, links, ...dangling };
    return place(frame, marker, { tile, offset, node: id });
  });
}

export function tileScriptEntities(
  { sector, data }: SectorPart<Sector>,
  frame: Frame,
): FlatEntity[] {
  return data.tileScripts.map(({ tileIndex, script, counters }, index) => {
    const marker: Marker = {
      id: `${sectorId(sector)}-script-${index}`,
      ...TILE_SCRIPT,
      name: `Script ${script}`,
      shape: { kind: 'polygon', points: TILE_OUTLINE },
    };
    const position = centreOfTile(tileOfSector(sector, tileIndex));
    return place(frame, marker, { ...position, script, counters });
  });
}
