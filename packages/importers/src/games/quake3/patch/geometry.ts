// A map's geometry cannot be edited, and so it also tells which map a level came from.
import {
  boxOfBoxes,
  boxOfPoints,
  groupBy,
  isSame,
  type LevelData,
  readCollider,
  readMesh,
  roundTo,
  type SpatialArea,
  sumOf,
  type Vec3,
} from '@levelport/core';
import { refuseOriginal } from '../../../patch/origin.js';
import type { Pair } from '../../../patch/pair.js';
import type { PatchContext } from '../../../patch/patcher.js';
import { isOfFirstRelease } from './first-release.js';

export const COMPILED =
  'Shapes are compiled into the map. Change them in its source, with Radiant.';

/** What neither the order of parts changes, nor the point that they are counted from. */
function measure(parts: readonly Float32Array[]) {
  const { min: low } = boxOfBoxes(parts.map(boxOfPoints));
  const sums = [0, 0, 0];
  const count = sumOf(parts, ({ length }) => length / 3);
  for (const points of parts)
    for (let at = 0; at < points.length; at++) sums[at % 3]! += points[at]!;
  return { count, low, sums: sums.map((sum, axis) => (count > 0 ? sum - count * low[axis]! : 0)) };
}

type Measure = ReturnType<typeof measure>;
type Shapes = Map<unknown, { solid: Measure; drawn: Measure }>;

const isAlike = (a: Measure, b: Measure) =>
  a.count === b.count && a.sums.every((sum, axis) => Math.abs(sum - b.sums[axis]!) < 0.5);

/** By the `model` key of their entity, which is `*0` for the world. */
async function shapesOf({ level, blobs }: LevelData, ofEntity: (id: string) => unknown) {
  const { colliders, meshes } = level.areas[0] as SpatialArea;
  const shapes: Shapes = new Map();
  for (const [id, parts] of groupBy([...colliders, ...meshes], ({ entity }) => entity)) {
    const [solid, drawn]: [Float32Array[], Float32Array[]] = [[], []];
    for (const part of parts) {
      if ('material' in part) drawn.push((await readMesh(blobs, part)).positions);
      else if (part.closed) solid.push(await readCollider(blobs, part));
    }
    shapes.set(id === undefined ? '*0' : ofEntity(id), {
      solid: measure(solid),
      drawn: measure(drawn),
    });
  }
  return shapes;
}

const ofWorld = ({ meshes, colliders }: SpatialArea) =>
  [...meshes, ...colliders].filter(({ entity }) => entity === undefined);

/** By `model` key: from the point that the original counts a shape from, to the export's. */
export type AnchorShifts = ReadonlyMap<unknown, Vec3>;

/** A brush model that a patch has given an `origin` may be taken for one built round that pivot. */
function anchorShifts(was: Shapes, is: Shapes): AnchorShifts {
  const shifts = new Map<unknown, Vec3>();
  for (const [model, now] of is) {
    const kind = now.solid.count > 0 ? 'solid' : 'drawn';
    const old = was.get(model)?.[kind];
    if (!old?.count || !isAlike(old, now[kind])) continue;
    const shift = old.low.map((low, axis) => roundTo(low - now[kind].low[axis]!, 3)) as Vec3;
    if (shift.some((step) => Math.abs(step) > 0.01)) shifts.set(model, shift);
  }
  return shifts;
}

/** Throws for the export of another map, and refuses an edit of its shapes. */
export async function checkGeometry(
  context: PatchContext,
  area: Pair<SpatialArea>,
  file: string,
): Promise<AnchorShifts> {
  const { original, edited, changes } = context;
  const modelsIn =
    ({ entities }: SpatialArea) =>
    (id: string) =>
      entities.find((entity) => entity.id === id)?.properties.model;
  const [was, is] = [
    await shapesOf(original, modelsIn(area.before!)),
    await shapesOf(edited, modelsIn(area.after!)),
  ];
  const pairs = changes.areas.flatMap(({ entities }) => entities);
  const [ours, theirs] = [was.get('*0'), is.get('*0')];
  const shared = pairs.filter(({ before, after }) =>
    isSame(before?.properties, after?.properties),
  ).length;
  const fewest = Math.min(area.before!.entities.length, area.after!.entities.length);
  // The first release read less of Call of Duty's geometry.
  const isLoose =
    !ours ||
    !theirs ||
    (isOfFirstRelease(context) && edited.level.source.game.startsWith('call-of-duty'));
  const isSameWorld = ours && theirs && isAlike(ours.solid, theirs.solid);
  if (!isSameWorld && (!isLoose || shared * 2 < fewest)) {
    const why = `its ${isLoose ? 'entities' : 'walls and floors'} are not those of the export`;
    refuseOriginal(edited.level.id, file, why, `Give the file that was converted. ${COMPILED}`);
  }
  // Which surfaces are drawn depends on the scripts at hand, and so only their shape is compared.
  const reshaped = [...is].find(([model, { drawn }]) => {
    const old = was.get(model)?.drawn;
    return (
      old?.count === drawn.count &&
      !(isAlike(old, drawn) && (model !== '*0' || isSame(old.low, drawn.low)))
    );
  });
  if (reshaped)
    area.refuse(
      `The surfaces of ${reshaped[0] === '*0' ? 'the world' : `the brush model ${reshaped[0]}`} were changed.`,
      COMPILED,
    );
  if (isSame(ofWorld(area.before!), ofWorld(area.after!))) area.take('meshes', 'colliders');
  return anchorShifts(was, is);
}
