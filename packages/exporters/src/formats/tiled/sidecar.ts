import {
  type Layer,
  type Level,
  mapById,
  type Properties,
  type TileLayer,
  walkLayers,
} from '@levelport/core';
import {
  markOfPaint,
  SIDECAR_FORMAT,
  type Sidecar,
  type SidecarLayer,
  type SidecarMap,
  type SidecarPicture,
  type SidecarTileset,
} from '@levelport/core/formats/tiled';
import type { ExportedTileset, FolderContext } from './context.js';
import type { MapFrame } from './frames.js';

function runsOutsideCrop({ cells }: TileLayer, { area, crop }: MapFrame): number[] | undefined {
  if (!crop) return undefined;
  const { columns } = area.grid;
  const runs: number[] = [];
  cells.forEach((value, index) => {
    const column = (index % columns) - crop.column;
    const row = Math.floor(index / columns) - crop.row;
    const cell = column >= 0 && column < crop.columns && row >= 0 && row < crop.rows ? 0 : value;
    if (runs.at(-1) === cell) runs[runs.length - 2]!++;
    else runs.push(1, cell);
  });
  return runs;
}

export function recordMap(
  frame: MapFrame,
  records: SidecarLayer[],
  facts?: Properties,
): SidecarMap {
  const { file, area, crop, objectIds } = frame;
  const byId = mapById([...walkLayers(area.layers)]);
  const layers = records.map((record) => {
    const layer = record.layer === undefined ? undefined : byId.get(record.layer);
    return layer?.kind === 'tiles' ? { ...record, outside: runsOutsideCrop(layer, frame) } : record;
  });
  return { file, area: area.id, crop, facts, layers, objects: [...objectIds] };
}

/** Adds what tells of a move to another storey, and of paint, which cannot come back. */
export function recordPlan(record: SidecarMap, { area }: MapFrame): SidecarMap {
  const byId = mapById([...walkLayers(area.layers)]);
  const layers = record.layers.map((each): SidecarLayer => {
    const layer = byId.get(each.layer as string);
    if (layer?.kind === 'tiles') {
      const gids = [0, ...layer.palette.map(({ tile }) => tile + 1)];
      const tiles = layer.cells.map((cell) => gids[cell]!);
      return { ...each, paint: markOfPaint(tiles, area.grid.columns, [0, 0]) };
    }
    const floorHeight = layer?.properties.floorHeight;
    if (typeof floorHeight === 'number') return { ...each, floorHeight };
    const own = area.entities.filter((entity) => entity.position && entity.layer === each.layer);
    return own.length > 0 ? { ...each, entities: own.map(({ id }) => id) } : each;
  });
  return { ...record, layers };
}

export function recordTileset({ document, tileset, tiles }: ExportedTileset): SidecarTileset {
  const numbers = [...tiles.values()].map(({ number }) => number);
  const isRenumbered = tileset.tiles.some(({ id }, index) => id !== numbers[index]);
  return { name: document.name, tileset: tileset.id, ...(isRenumbered && { numbers }) };
}

function recordPictures({ frames }: FolderContext, digests: Map<string, string>): SidecarPicture[] {
  const pieces = new Map<string, SidecarPicture['piece']>();
  for (const { area } of frames.values()) {
    for (const layer of walkLayers(area.layers)) {
      for (const { image, x, y } of layer.kind === 'images' ? layer.pieces : []) {
        if (!pieces.has(image)) pieces.set(image, { area: area.id, layer: layer.id, x, y });
      }
    }
  }
  return [...digests].map(([file, digest]) => ({ file, digest, piece: pieces.get(file) }));
}

function withoutCells(layer: Layer): Layer {
  if (layer.kind === 'group') return { ...layer, layers: layer.layers.map(withoutCells) };
  return layer.kind === 'tiles' ? { ...layer, cells: [], chunks: undefined } : layer;
}

/** @param level As it was before its art was cut for Tiled. */
export function describeSidecar(
  level: Level,
  folder: FolderContext,
  { worlds, maps, project }: Pick<Sidecar, 'worlds' | 'maps' | 'project'>,
  digests: Map<string, string>,
): Sidecar {
  const areas = level.areas.map((area) =>
    area.kind === 'flat' ? { ...area, layers: area.layers.map(withoutCells) } : area,
  );
  return {
    format: SIDECAR_FORMAT,
    version: 1,
    worlds,
    maps,
    tilesets: [...folder.tilesets.values()].map(recordTileset),
    pictures: recordPictures(folder, digests),
    project,
    sparesHazards: true,
    level: { ...level, areas },
  };
}
