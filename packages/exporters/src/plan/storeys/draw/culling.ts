import { countIds, type ProjectedPart } from '../../../render/raster/visibility.js';
import type { Cutaway } from './cutaway.js';
import type { PixelCells } from './pixel-cells.js';

/** By id, the triangles that lie wholly above a storey's cut, or below the one before. Most do. */
export function outsideCut(
  parts: readonly ProjectedPart[],
  cells: PixelCells,
  { heights }: Cutaway,
  below?: Cutaway,
): Uint8Array {
  const outside = new Uint8Array(countIds(parts));
  const floor = below?.heights ?? new Float32Array(heights.length).fill(-Infinity);
  for (const part of parts) markOutside(outside, part, cells, floor, heights);
  return outside;
}

function markOutside(
  outside: Uint8Array,
  { part: { indices }, projected, firstId }: ProjectedPart,
  cells: PixelCells,
  least: Float32Array,
  most: Float32Array,
): void {
  const { min, max } = Math;
  const { columns } = cells.lattice;
  for (let first = 0, id = firstId; first < indices.length; first += 3, id++) {
    const a = indices[first]! * 4;
    const b = indices[first + 1]! * 4;
    const c = indices[first + 2]! * 4;
    const west = cells.columnNear(min(projected[a]!, projected[b]!, projected[c]!));
    const east = cells.columnNear(max(projected[a]!, projected[b]!, projected[c]!));
    const north = cells.rowNear(min(projected[a + 1]!, projected[b + 1]!, projected[c + 1]!));
    const south = cells.rowNear(max(projected[a + 1]!, projected[b + 1]!, projected[c + 1]!));
    const low = min(projected[a + 3]!, projected[b + 3]!, projected[c + 3]!) - 0.01;
    const high = max(projected[a + 3]!, projected[b + 3]!, projected[c + 3]!) + 0.01;
    let isOutside = true;
    for (let row = north; row <= south && isOutside; row++) {
      for (let cell = row * columns + west; cell <= row * columns + east && isOutside; cell++) {
        isOutside = low > most[cell]! || high <= least[cell]! || most[cell] === least[cell];
      }
    }
    if (isOutside) outside[id] = 1;
  }
}
