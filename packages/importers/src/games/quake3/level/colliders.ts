import {
  addColliderBuffer,
  appendTo,
  type Blobs,
  type Collider,
  groupBy,
  type Touch,
} from '@levelport/core';
import type { Flag } from '../bsp/flags.js';
import type { Geometry, Surface } from '../bsp/records.js';
import { brushCorners } from './brushes.js';
import { patchIndices, samplePatch } from './patches.js';
import { type PlacedModel, turnPoints } from './placement.js';

/** Each liquid that hurts is a collider of its own. */
type Kind = Collider['kind'] | keyof typeof BURNS;

/** For a player who wades. It is twice as much up to the waist, and three times under the surface. */
const BURNS = {
  lava: { damage: 30, repeatSeconds: 0.7 },
  slime: { damage: 10, repeatSeconds: 0.7 },
} satisfies Record<string, Touch>;

/** The game, too, collides with a coarser curve than it draws. */
const COLLISION_STEPS = 3;

const KIND_BY_CONTENTS: readonly [Flag, Kind][] = [
  ['lava', 'lava'],
  ['slime', 'slime'],
  ['water', 'liquid'],
  ['trigger', 'trigger'],
  ['solid', 'solid'],
  ['playerclip', 'clip'],
];

/** A trigger is known by its class, since some games store its brushes as solid. */
function kindOf(flags: ReadonlySet<Flag>, { entity }: PlacedModel): Kind | undefined {
  if (entity?.role === 'hazard') return 'hazard';
  if (entity && /^trigger_/i.test(entity.class)) return 'trigger';
  return KIND_BY_CONTENTS.find(([flag]) => flags.has(flag))?.[1];
}

function trianglesOf(sheet: Surface, { collision, vertices, indices }: Geometry) {
  const all = (collision ?? vertices).positions;
  if (sheet.type === 'patch') {
    const positions = samplePatch(sheet, all, 3, COLLISION_STEPS);
    return { positions, order: patchIndices(sheet, positions, COLLISION_STEPS) };
  }
  const [first, count] = sheet.indices;
  return {
    positions: all.subarray(sheet.vertices[0] * 3),
    order: (collision?.indices ?? indices).slice(first, first + count),
  };
}

export function sheetCorners(sheets: readonly Surface[], geometry: Geometry): Float32Array {
  const corners: number[] = [];
  for (const sheet of sheets) {
    const { positions, order } = trianglesOf(sheet, geometry);
    // Read backwards, clockwise triangles turn counter-clockwise.
    for (const index of order.reverse()) {
      corners.push(positions[index * 3]!, positions[index * 3 + 1]!, positions[index * 3 + 2]!);
    }
  }
  return new Float32Array(corners);
}

/**
 * A model's brushes and its sheets, each gathered by kind. They are cut only when asked for.
 * @param isQuake3 Other games' liquids do other harm.
 */
export function collidersOf(
  model: PlacedModel,
  geometry: Geometry,
  blobs: Blobs,
  isQuake3: boolean,
): Collider[] {
  const { entity, shift, turn } = model;
  const gather = <Part extends { shader: number }>(
    parts: readonly Part[],
    closed: boolean,
    cornersOf: (parts: readonly Part[], geometry: Geometry) => Float32Array,
  ) => {
    const byKind = new Map<Kind, Part[]>();
    for (const [shader, members] of groupBy(parts, (part) => part.shader)) {
      const kind = kindOf(geometry.shaders[shader]!.flags, model);
      // A curved sheet of water holds no volume.
      if (!kind || !(closed || kind === 'solid' || kind === 'clip')) continue;
      for (const member of members) appendTo(byKind, kind, member);
    }
    return [...byKind].map(([kind, members]): Collider => {
      const name = `${entity?.id ?? 'world'}-${kind}${closed ? '' : '-curves'}`;
      const buffer = addColliderBuffer(blobs, name, () => {
        const corners = cornersOf(members, geometry);
        if (!entity) return corners;
        const shifted = corners.map((value, at) => value + shift[at % 3]!);
        return turnPoints(shifted, turn);
      });
      const shape = { ...(entity && { entity: entity.id }), closed, buffer };
      if (kind !== 'lava' && kind !== 'slime') return { kind, ...shape };
      return { kind: 'hazard', ...shape, ...(isQuake3 && { touch: { ...BURNS[kind] } }) };
    });
  };
  return [
    ...gather(model.brushes, true, brushCorners),
    ...gather(model.sheets, false, sheetCorners),
  ];
}
