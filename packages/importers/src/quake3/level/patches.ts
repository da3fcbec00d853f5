import type { Surface, Vertices } from '../bsp/records.js';

/** Triangles with vertices of their own, or a run of the map's. */
export interface Piece {
  vertices: Vertices;
  firstVertex: number;
  vertexCount: number;
  /** Clockwise, counted from `firstVertex`. */
  indices: ArrayLike<number>;
}

/** One number for all patches keeps their shared edges closed. This one matches the game well. */
export const PATCH_STEPS = 6;

type Grid = Pick<Surface, 'vertices' | 'patchWidth' | 'patchHeight'>;

export function patchTriangleCount({ patchWidth, patchHeight }: Grid, steps: number): number {
  return ((patchWidth - 1) * (patchHeight - 1) * steps * steps) / 2;
}

/** For each sample along one side: its block's first control point, and the three weights. */
function samplesAlong(controlPoints: number, steps: number) {
  const blocks = (controlPoints - 1) / 2;
  return Array.from({ length: blocks * steps + 1 }, (_, sample) => {
    const block = Math.min(Math.floor(sample / steps), blocks - 1);
    const t = sample / steps - block;
    return { first: block * 2, weights: [(1 - t) ** 2, 2 * t * (1 - t), t * t] };
  });
}

/** One attribute of a patch, blended at each point of a grid with `steps` cells to a block. */
export function samplePatch(patch: Grid, values: ArrayLike<number>, width: number, steps: number) {
  const columns = samplesAlong(patch.patchWidth, steps);
  const rows = samplesAlong(patch.patchHeight, steps);
  const samples = new Float32Array(columns.length * rows.length * width);
  let out = 0;
  for (const row of rows) {
    for (const column of columns) {
      const corner = patch.vertices[0] + row.first * patch.patchWidth + column.first;
      for (let part = 0; part < width; part++) {
        let sum = 0;
        for (let down = 0; down < 3; down++) {
          const at = (corner + down * patch.patchWidth) * width + part;
          sum +=
            row.weights[down]! *
            (column.weights[0]! * values[at]! +
              column.weights[1]! * values[at + width]! +
              column.weights[2]! * values[at + 2 * width]!);
        }
        samples[out++] = sum;
      }
    }
  }
  return samples;
}

/** Clockwise, and without the triangles that vanish where a row collapses to a point. */
export function patchIndices(patch: Grid, positions: Float32Array, steps: number): number[] {
  const columns = ((patch.patchWidth - 1) / 2) * steps + 1;
  const coincide = (a: number, b: number) =>
    positions[a * 3] === positions[b * 3] &&
    positions[a * 3 + 1] === positions[b * 3 + 1] &&
    positions[a * 3 + 2] === positions[b * 3 + 2];
  const indices: number[] = [];
  const addTriangle = (a: number, b: number, c: number) => {
    if (!coincide(a, b) && !coincide(b, c) && !coincide(c, a)) indices.push(a, b, c);
  };
  for (let at = 0; at + columns < positions.length / 3; at++) {
    if (at % columns === columns - 1) continue;
    addTriangle(at, at + columns, at + 1);
    addTriangle(at + 1, at + columns, at + columns + 1);
  }
  return indices;
}

export function tessellate(patch: Grid, control: Vertices): Piece {
  const sample = (values: ArrayLike<number>, width: number) =>
    samplePatch(patch, values, width, PATCH_STEPS);
  const positions = sample(control.positions, 3);
  return {
    vertices: {
      positions,
      uvs: sample(control.uvs, 2),
      lightmapUvs: sample(control.lightmapUvs, 2),
      normals: sample(control.normals, 3),
      colors: new Uint8Array(new Uint8ClampedArray(sample(control.colors, 4)).buffer),
    },
    firstVertex: 0,
    vertexCount: positions.length / 3,
    indices: patchIndices(patch, positions, PATCH_STEPS),
  };
}
