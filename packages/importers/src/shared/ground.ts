// What lies above and below a point of a spatial area: its floors, and what is solid.
import {
  type LevelData,
  readCollider,
  readMesh,
  roundTo,
  type SpatialArea,
  type Vec2,
  type Vec3,
} from '@levelport/core';

/** Triangles, relative to their entity's position. */
interface Part {
  kind: 'volume' | 'sheet' | 'drawn';
  entity?: string;
  shift: Vec3;
  positions: Float32Array;
  indices?: Uint32Array;
}

interface Triangle {
  kind: Part['kind'];
  corners: [Vec3, Vec3, Vec3];
}

/** Keeps a plumb line off the edges of triangles, which lie at round numbers. */
const NUDGE: Vec2 = [0.00131, 0.00071];
const CORNERS: Vec2[] = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];
const TOUCHING = 0.01;

function trianglesNear(
  { kind, shift, positions, indices }: Part,
  x: number,
  y: number,
  reach: number,
) {
  const near: Triangle[] = [];
  const count = indices?.length ?? positions.length / 3;
  const start = (corner: number) => (indices ? indices[corner]! : corner) * 3;
  const isAside = (corner: number, axis: number, middle: number) => {
    const a = positions[start(corner) + axis]!;
    const b = positions[start(corner + 1) + axis]!;
    const c = positions[start(corner + 2) + axis]!;
    return Math.min(a, b, c) > middle + reach || Math.max(a, b, c) < middle - reach;
  };
  for (let at = 0; at < count; at += 3) {
    if (isAside(at, 0, x - shift[0]) || isAside(at, 1, y - shift[1])) continue;
    const corner = (step: number) =>
      shift.map((by, axis) => by + positions[start(at + step) + axis]!) as Vec3;
    near.push({ kind, corners: [corner(0), corner(1), corner(2)] });
  }
  return near;
}

/** Where a plumb line meets them, from the top down. */
function crossings(triangles: readonly Triangle[], atX: number, atY: number) {
  const [x, y] = [atX + NUDGE[0], atY + NUDGE[1]];
  const side = (from: Vec3, to: Vec3) => (from[0] - x) * (to[1] - y) - (from[1] - y) * (to[0] - x);
  const met = triangles.flatMap(({ kind, corners: [a, b, c] }) => {
    const [u, v, w] = [side(b, c), side(c, a), side(a, b)];
    const facesUp = u > 0 && v > 0 && w > 0;
    if (!facesUp && !(u < 0 && v < 0 && w < 0)) return [];
    return { kind, facesUp, z: roundTo((u * a[2] + v * b[2] + w * c[2]) / (u + v + w), 2) };
  });
  return met.sort((a, b) => b.z - a.z || Number(b.facesUp) - Number(a.facesUp));
}

/** The open stretches of a plumb line. The last has no floor. */
function gapsAt(triangles: readonly Triangle[], x: number, y: number) {
  const gaps: { floor: number; ceiling: number }[] = [];
  let [depth, ceiling] = [0, Infinity];
  for (const { kind, facesUp, z } of crossings(triangles, x, y)) {
    if (kind === 'drawn') continue;
    if (facesUp && depth === 0) gaps.push({ floor: z, ceiling });
    if (kind === 'volume') depth = Math.max(0, depth + (facesUp ? 1 : -1));
    ceiling = z;
  }
  return [...gaps, { floor: -Infinity, ceiling }];
}

export class Ground {
  private constructor(
    private readonly parts: readonly Part[],
    readonly radius: number,
    readonly headroom: number,
  ) {}

  static async of(area: SpatialArea, blobs: LevelData['blobs']): Promise<Ground> {
    const positions = new Map(area.entities.map(({ id, position }) => [id, position]));
    const held = ({ entity }: { entity?: string }) => ({
      entity,
      shift: positions.get(entity as string) ?? ([0, 0, 0] as Vec3),
    });
    const parts: Part[] = [];
    for (const collider of area.colliders.filter(({ kind }) => kind === 'solid')) {
      const kind = collider.closed ? 'volume' : 'sheet';
      parts.push({ kind, ...held(collider), positions: await readCollider(blobs, collider) });
    }
    for (const mesh of area.meshes)
      parts.push({ kind: 'drawn', ...(await readMesh(blobs, mesh)), ...held(mesh) });
    const { radius = 0.4 / area.metresPerUnit, height = 1.5 / area.metresPerUnit } =
      area.player ?? {};
    return new Ground(parts, radius, height / 2);
  }

  #near(x: number, y: number, without?: string): Triangle[] {
    return this.parts.flatMap((part) =>
      without !== undefined && part.entity === without
        ? []
        : trianglesNear(part, x, y, this.radius),
    );
  }

  #gapsAround(triangles: readonly Triangle[], x: number, y: number) {
    const reach = this.radius - TOUCHING;
    return CORNERS.map(([dx, dy]) => gapsAt(triangles, x + dx * reach, y + dy * reach));
  }

  /**
   * The heights at which a body of the player's width rests, highest first. On stairs and slopes that
   * is above the floor under its middle.
   * @param without The entity that is to rest there, which is no floor to itself.
   */
  floorsAt(x: number, y: number, without?: string): number[] {
    const triangles = this.#near(x, y, without);
    const roomy = gapsAt(triangles, x, y).filter(
      ({ floor, ceiling }) => floor > -Infinity && ceiling - floor >= this.headroom,
    );
    // The outside of a level's shell is solid too, but is not drawn.
    const drawn = crossings(triangles, x, y).filter(
      ({ kind, facesUp }) => kind === 'drawn' && facesUp,
    );
    const seen = roomy.filter(({ floor }) =>
      drawn.some(({ z }) => Math.abs(z - floor) <= this.radius),
    );
    const around = this.#gapsAround(triangles, x, y).flat();
    return (seen.length > 0 ? seen : roomy.filter(({ ceiling }) => ceiling < Infinity)).map(
      ({ floor }) => {
        const steps = around.filter(
          (gap) => gap.floor <= floor + 2 * this.radius && gap.ceiling - gap.floor >= this.headroom,
        );
        return Math.max(floor, ...steps.map((gap) => gap.floor));
      },
    );
  }

  floorUnder([x, y, z]: Vec3, without?: string): number | undefined {
    return this.floorsAt(x, y, without).find((floor) => floor <= z + this.radius);
  }

  /** Whether a cube of the player's width around the point is clear of all that is solid. */
  hasRoom([x, y, z]: Vec3): boolean {
    const triangles = this.#near(x, y);
    const reach = this.radius - TOUCHING;
    return [gapsAt(triangles, x, y), ...this.#gapsAround(triangles, x, y)].every((gaps) =>
      gaps.some(({ floor, ceiling }) => floor <= z - reach && ceiling >= z + reach),
    );
  }
}
