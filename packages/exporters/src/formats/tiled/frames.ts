import {
  boundsOf,
  cornersOf,
  type FlatArea,
  type Grid,
  type Numbering,
  pixelToCell,
} from '@levelport/core';
import { type Crop, cropTopLeft, isOnMap, ObjectSpace } from '@levelport/core/formats/tiled';

/** What must be known of every map before any is written, since maps point at one another. */
export interface MapFrame {
  area: FlatArea;
  file: string;
  crop?: Crop;
  /** Of the map, and so after the crop. */
  grid: Grid;
  space: ObjectSpace;
  /** For each entity that is on the map. */
  objectIds: Map<string, number>;
  ids: IdSeries;
}

/** Tiled's ids for layers or objects. A part keeps the number that it had, or that its id spells. */
export class IdSeries {
  readonly #known = new Map<string, number>();
  readonly #stated?: number;
  #next = 1;
  #hasAdded = false;

  constructor(parts: readonly { id: string }[], { numbers = {}, next }: Numbering = {}) {
    const taken = new Set([0]);
    for (const [id, number = 0] of [
      ...Object.entries(numbers),
      ...parts.map(({ id }) => [id, asNumber(id)] as const),
    ]) {
      if (taken.has(number) || this.#known.has(id)) continue;
      taken.add(number);
      this.#known.set(id, number);
      this.#next = Math.max(this.#next, number + 1);
    }
    this.#stated = next;
  }

  /** The number that Tiled is to give out next. */
  get next(): number {
    return Math.max(this.#stated ?? this.#next, this.#hasAdded ? this.#next : 0);
  }

  take(id = ''): number {
    this.#hasAdded ||= !this.#known.has(id);
    return this.#known.get(id) ?? this.#next++;
  }
}

const asNumber = (id: string) => (/^[1-9]\d{0,8}$/.test(id) ? Number(id) : undefined);

/** The cells that an area's view touches, if those are not all. */
function cropOf({ grid, viewBounds, tiled }: FlatArea): Crop | undefined {
  if (tiled?.infinite || !viewBounds || !['orthogonal', 'isometric'].includes(grid.orientation))
    return undefined;
  const corners = cornersOf(viewBounds).map((corner) => pixelToCell(grid, corner));
  const { x, y, width, height } = boundsOf(corners);
  const [column, row] = [Math.max(0, Math.floor(x)), Math.max(0, Math.floor(y))];
  const columns = Math.min(grid.columns, Math.ceil(x + width)) - column;
  const rows = Math.min(grid.rows, Math.ceil(y + height)) - row;
  const isPart = columns > 0 && rows > 0 && columns * rows < grid.columns * grid.rows;
  return isPart ? { column, row, columns, rows } : undefined;
}

export function frameArea(area: FlatArea, file: string): MapFrame {
  const crop = cropOf(area);
  const grid = crop ? { ...area.grid, columns: crop.columns, rows: crop.rows } : area.grid;
  const { infinite, objects } = area.tiled ?? {};
  const space = infinite
    ? ObjectSpace.ofInfinite(grid, infinite)
    : new ObjectSpace(grid, crop && cropTopLeft(area.grid, crop));
  const ids = new IdSeries(area.entities, objects);
  const objectIds = new Map(area.entities.filter(isOnMap).map(({ id }) => [id, ids.take(id)]));
  return { area, file, crop, grid, space, objectIds, ids };
}
