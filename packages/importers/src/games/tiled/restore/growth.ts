import {
  boundsOf,
  cellTopLeft,
  composeAffine,
  type FlatArea,
  type FlatEntity,
  groupBy,
  kept,
  type Layer,
  packCells,
  shifted,
  unionOf,
  type Vec2,
} from '@levelport/core';
import { tidy } from '@levelport/core/formats/tiled';
import type { MapContext, StrayCell } from './context.js';

/** The area with a grid that holds what was painted beyond it. Pixels count from its new corner. */
export function growArea(
  area: FlatArea,
  beyond: StrayCell[],
  { library, map }: MapContext,
): FlatArea {
  const old = area.grid;
  const box = boundsOf([[0, 0], [old.columns - 1, old.rows - 1], ...beyond.map(({ at }) => at)]);
  const [columns, rows] = [box.width + 1, box.height + 1];
  const grid = { ...old, columns, rows, origin: shifted([old.origin!], [box.x, box.y])[0]! };
  const cornerOf = ([column, row]: Vec2) => cellTopLeft(grid, column - box.x, row - box.y);
  const [from, to] = [cellTopLeft(old, 0, 0), cornerOf([0, 0])];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const movePoint = ([x, y]: Vec2): Vec2 => [tidy(x + dx), tidy(y + dy)];
  const move = <Thing extends { x: number; y: number }>(thing: Thing) => ({
    ...thing,
    x: thing.x + dx,
    y: thing.y + dy,
  });

  const strays = groupBy(beyond, ({ layer }) => layer);
  const growLayer = (layer: Layer): Layer => {
    if (layer.kind === 'group') return { ...layer, layers: layer.layers.map(growLayer) };
    if (layer.kind === 'images') return { ...layer, pieces: layer.pieces.map(move) };
    if (layer.kind !== 'tiles') return layer;
    library.reserveCells(columns * rows, {
      file: map.file.location,
      structure: `layer "${layer.name}"`,
    });
    const cells = new Uint32Array(columns * rows);
    const numbers = new Map(layer.palette.map((tile, index) => [JSON.stringify(tile), index + 1]));
    const palette = [...layer.palette];
    const put = (column: number, row: number, cell: number) => {
      cells[(row - box.y) * columns + column - box.x] = cell;
    };
    for (const [index, cell] of layer.cells.entries())
      put(index % old.columns, Math.floor(index / old.columns), cell);
    for (const { at, tile } of strays.get(layer.id) ?? []) {
      const cell = kept(numbers, JSON.stringify(tile), () => palette.push(tile));
      put(...at, cell);
    }
    return { ...layer, ...packCells(cells, (cell) => palette[cell - 1]) };
  };
  const moveEntity = (entity: FlatEntity): FlatEntity => {
    const { position, path, range, arrival } = entity;
    return {
      ...entity,
      ...(position && { position: movePoint(position) }),
      ...(path && { path: { ...path, points: path.points.map(movePoint) } }),
      ...(range && { range: move(range) }),
      ...(arrival &&
        !arrival.area && { arrival: { ...arrival, position: movePoint(arrival.position) } }),
    };
  };
  const corners = beyond.map(({ at }) => cornerOf(at));
  const painted = boundsOf([...corners, ...shifted(corners, [grid.cellWidth, grid.cellHeight])]);
  const { viewBounds, toGame } = area;
  return {
    ...area,
    grid,
    ...(viewBounds && { viewBounds: unionOf([move(viewBounds), painted]) }),
    ...(toGame && { toGame: composeAffine(toGame, [1, 0, 0, -dx, 0, 1, 0, -dy, 0, 0, 1, 0]) }),
    layers: area.layers.map(growLayer),
    entities: area.entities.map(moveEntity),
  };
}
