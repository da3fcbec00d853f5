import { groupBy, hullOf, type SpatialArea, type Vec2 } from '@levelport/core';
import { boxAround, type Part } from '../../../render/raster/scene.js';
import type { Survey } from '../survey/index.js';
import { cellAt, type Lattice, stridesOf } from '../survey/lattice.js';

/** Where a piece of furniture stands. */
export interface Footprint {
  cells: number[];
  base: number;
}

function cellsUnder(parts: readonly Part[], lattice: Lattice): number[] {
  const { min, max } = boxAround(parts);
  const { left, top, side, columns, rows } = lattice;
  const hull = hullOf(
    parts.flatMap(({ positions }) =>
      Array.from(
        { length: positions.length / 3 },
        (_, at): Vec2 => [positions[3 * at]!, positions[3 * at + 1]!],
      ),
    ),
  );
  const holds = (x: number, y: number) =>
    hull.every(([ax, ay], at) => {
      const [bx, by] = hull[(at + 1) % hull.length]!;
      return (bx - ax) * (y - ay) >= (by - ay) * (x - ax);
    });
  const span = (from: number, to: number, count: number) => {
    const first = Math.max(0, Math.floor(from / side));
    const length = Math.min(count, Math.ceil(to / side)) - first;
    return Array.from({ length }, (_, at) => (first + at + 0.5) * side);
  };
  return span(top - max[1], top - min[1], rows).flatMap((down) =>
    span(min[0] - left, max[0] - left, columns)
      .filter((across) => holds(left + across, top - down))
      .map((across) => cellAt(lattice, left + across, top - down)),
  );
}

export function footprintsOf(
  area: SpatialArea,
  parts: readonly Part[],
  lattice: Lattice,
): Footprint[] {
  const partsByEntity = groupBy(parts, ({ entity }) => entity);
  return area.entities.flatMap(({ id, role, model, backdrop }) => {
    const own = role === 'prop' && model && !backdrop && partsByEntity.get(id);
    return own ? { cells: cellsUnder(own, lattice), base: boxAround(own).min[2] } : [];
  });
}

/**
 * Nobody walks inside furniture, so the cut would sink there to a floor below, and leave a hole.
 * It is raised to that of the floor on which the piece stands.
 */
export function openFurniture(
  heights: Float32Array,
  footprints: readonly Footprint[],
  { lattice, player }: Survey,
): void {
  const strides = stridesOf(lattice);
  for (const { cells, base } of footprints) {
    let head = -Infinity;
    for (const cell of cells) {
      for (const stride of strides) {
        const beside = heights[cell + stride]!;
        if (beside > head && Math.abs(beside - base - player.height) < player.height / 2)
          head = beside;
      }
    }
    for (const cell of cells)
      if (heights[cell]! < base) heights[cell] = Math.max(heights[cell]!, head);
  }
}
