import {
  type FlatArea,
  gridSize,
  identityAffine,
  isSame,
  listSome,
  type Rect,
  type Tileset,
  unionOf,
  type Vec2,
} from '@levelport/core';
import {
  affineThrough,
  remainder,
  shiftPoint,
  type TiledLayer,
  usualTilesets,
} from '@levelport/core/formats/tiled';
import { objectsOf, walkTiledLayers } from '../read/layers.js';
import type { Library } from '../read/library.js';
import type { ReadMap } from '../read/map.js';
import { toEntity } from './entity.js';
import { toLayer } from './layer.js';
import { annotate } from './properties.js';
import type { TileCatalog } from './tile-catalog.js';

/** The "game's own coordinates" of a Tiled map are those of its objects. */
export const toObjectCoordinates = ({ space }: ReadMap) =>
  affineThrough(identityAffine(), (point) => space.toMap(point));

function reportOverhang({ layers, grid, file, tiled }: ReadMap, library: Library): void {
  for (const layer of tiled?.infinite ? [] : walkTiledLayers(layers)) {
    if (layer.type !== 'tilelayer' || (layer.width <= grid.columns && layer.height <= grid.rows))
      continue;
    const isBeyond = (cell: number) =>
      cell % layer.width >= grid.columns || cell >= layer.width * grid.rows;
    if (layer.chunks[0]?.data.some((gid, cell) => gid !== 0 && isBeyond(cell)))
      library.lose('tiles beyond the edge of a map', file);
  }
}

/** Takes the list of tilesets out of each remainder where it goes without saying. */
export function dropUsualTilesetLists(level: { areas: FlatArea[]; tilesets: Tileset[] }): void {
  for (const area of level.areas) {
    const { tilesets = [], ...rest } = area.tiled ?? {};
    const isUsual = isSame(tilesets, usualTilesets(area, level));
    area.tiled = isUsual ? remainder(rest).tiled : { ...rest, tilesets };
    if (!area.tiled) delete area.tiled;
  }
}

export function toArea(map: ReadMap, id: string, catalog: TileCatalog): FlatArea {
  const gids = catalog.open(map);
  const { space } = map;
  const objectIds = new Set(objectsOf(map.layers).map((object) => object.id));
  const dangling = new Set<number>();
  const entityOf = (objectId: number) => {
    if (objectId !== 0 && !objectIds.has(objectId)) dangling.add(objectId);
    return objectIds.has(objectId) ? String(objectId) : undefined;
  };
  const entities = [...walkTiledLayers(map.layers)].flatMap((layer) =>
    (layer.type === 'objectgroup' ? layer.objects : []).map((object) => ({
      ...toEntity(object, gids.find(object.gid ?? 0), space, entityOf),
      layer: String(layer.id),
    })),
  );
  const layers = map.layers.map((layer) => toLayer(layer, map, gids, space.topLeft));
  gids.reportDangling();
  reportOverhang(map, catalog.library);
  if (dangling.size > 0) {
    const message = `A property points at object ${listSome([...dangling])}, which is not on the map.`;
    catalog.library.report.warn('dangling-reference', message, { file: map.file.location });
  }
  const { grid, backgroundColor, parallaxOrigin } = map;
  return {
    kind: 'flat',
    id,
    name: id,
    ...(map.class && { class: map.class }),
    toGame: toObjectCoordinates(map),
    grid,
    ...(backgroundColor && { backgroundColor }),
    ...(parallaxOrigin.some(Boolean) && { parallaxOrigin }),
    ...annotate(map.properties),
    ...remainder(map.tiled, { tilesets: gids.tilesetIds }),
    layers,
    entities,
  };
}

/** The map with room for each layer's offset, as Tiled frames its pictures, if that is larger. */
export function viewWithOffsets({ grid, layers }: ReadMap): Rect | undefined {
  const size = gridSize(grid);
  const boxes = (layer: TiledLayer, outer: Vec2 = [0, 0]): Rect[] => {
    const [x, y] = shiftPoint(outer, [layer.offsetx ?? 0, layer.offsety ?? 0]);
    if (layer.type === 'group') return layer.layers.flatMap((child) => boxes(child, [x, y]));
    return [Math.floor, Math.ceil].map((round) => ({ x: round(x), y: round(y), ...size }));
  };
  const view = unionOf([{ x: 0, y: 0, ...size }, ...layers.flatMap((layer) => boxes(layer))]);
  return view.width > size.width || view.height > size.height ? view : undefined;
}
