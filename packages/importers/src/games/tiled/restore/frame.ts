import { type FlatEntity, type Grid, tally, type Vec2 } from '@levelport/core';
import {
  type Crop,
  cropTopLeft,
  entityGeometry,
  isOnMap,
  ObjectSpace,
} from '@levelport/core/formats/tiled';
import { objectsOf } from '../read/layers.js';
import type { Enrolled, FolderContext, Frame } from './context.js';
import { storedId, takeEdit } from './edits.js';

/** The map's grid, but for what only the exported one can tell. */
function restoreGrid(found: Grid, exported: Grid, isCropped: boolean): Grid {
  const grid = { ...exported };
  for (const key of ['orientation', 'cellWidth', 'cellHeight'] as const)
    takeEdit(grid, key, found[key]);
  if (!isCropped) Object.assign(grid, { columns: found.columns, rows: found.rows });
  takeEdit(grid, 'renderOrder', found.renderOrder, 'right-down');
  takeEdit(grid, 'staggerAxis', found.staggerAxis, 'y');
  takeEdit(grid, 'staggerIndex', found.staggerIndex, 'odd');
  takeEdit(grid, 'hexSideLength', found.hexSideLength, 0);
  return grid;
}

/** Resize Map may have shifted everything by whole cells. Most objects show by how many. */
function resizeShift({ map, model }: Enrolled, shown: Crop): Vec2 | undefined {
  const { grid, entities } = model.area;
  const space = new ObjectSpace({ ...grid, ...shown }, cropTopLeft(grid, shown));
  const byId = new Map<unknown, FlatEntity>(entities.map((entity) => [entity.id, entity]));
  const width = grid.orientation === 'isometric' ? grid.cellHeight : grid.cellWidth;
  const shifts = objectsOf(map.layers).flatMap((object) => {
    const entity = byId.get(storedId(object));
    if (!entity || !isOnMap(entity) || entity.sprite) return [];
    const { x, y } = entityGeometry(entity, space);
    return `${Math.round((object.x - x) / width)} ${Math.round((object.y - y) / grid.cellHeight)}`;
  });
  const [commonest] = [...tally(shifts)].sort((a, b) => b[1] - a[1]);
  return commonest?.[0].split(' ').map(Number) as Vec2 | undefined;
}

/** Where a game numbers its cells, each keeps its number, whatever is done to the map's edges. */
function numberedFrame(enrolled: Enrolled, { library }: FolderContext): Frame {
  const { map, model } = enrolled;
  const { grid: exported } = model.area;
  const { columns, rows } = map.statedGrid;
  const shown = model.record.crop ?? {
    column: 0,
    row: 0,
    columns: exported.columns,
    rows: exported.rows,
  };
  const isResized = columns !== shown.columns || rows !== shown.rows;
  const shift = isResized ? resizeShift(enrolled, shown) : [0, 0];
  if (!shift) {
    const message =
      'The map was resized, and has no object to show how far its tiles were shifted. Its first cell is taken to be the same.';
    const hint = 'To paint before the first row or column, make the map infinite instead.';
    library.report.warn('tolerant-reading', message, { file: map.file.location }, hint);
  }
  const [across = 0, down = 0] = shift ?? [];
  const crop = { column: shown.column - across, row: shown.row - down, columns, rows };
  const grid = restoreGrid(map.statedGrid, exported, true);
  return {
    grid,
    crop,
    space: new ObjectSpace(map.statedGrid, cropTopLeft(grid, crop)),
    isResized,
    beyond: [],
  };
}

/** Which cells of the area the map shows, and where its objects lie. */
export function frameOf(
  enrolled: Enrolled,
  folder: FolderContext,
): Frame & { infinite?: Pick<Grid, 'columns' | 'rows'> } {
  const { map, model, kinship } = enrolled;
  const { crop } = model.record;
  const exported = model.area.grid;
  if (kinship !== 'new' && exported.origin && folder.dialect.addsFacts)
    return numberedFrame(enrolled, folder);
  if (kinship === 'new' || (map.tiled?.infinite && !crop))
    return { grid: map.grid, space: map.space, infinite: map.tiled?.infinite };
  if (map.tiled?.infinite)
    folder.library.lose('the open edges of a map that is a part of a grid', map.file);
  const grid = restoreGrid(map.statedGrid, exported, crop !== undefined);
  if (model.area.tiled?.infinite) delete grid.origin;
  const topLeft = crop && cropTopLeft(grid, { ...crop, rows: map.statedGrid.rows });
  return { grid, crop, space: new ObjectSpace(map.statedGrid, topLeft) };
}
