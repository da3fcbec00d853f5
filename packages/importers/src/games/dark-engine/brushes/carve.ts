import {
  type Box,
  boxOfPoints,
  checkLimit,
  counted,
  cross,
  dot,
  listSome,
  normalize,
  type Place,
  type Reporter,
  scale,
  type Vec3,
} from '@levelport/core';
import { isSane } from '../level/axes.js';
import { type Surface, WATER_FROM_AIR, WATER_FROM_BELOW } from '../level/surface.js';
import type { Brush } from '../records/brushes.js';
import { distanceTo } from '../records/planes.js';
import { type Face, facesOf } from './shapes.js';
import { clipToVolume, TOLERANCE } from './split.js';

const [SOLID, AIR, WATER] = [0, 1, 2];

/** What each operation makes of solid, of air and of water. */
const OPERATIONS = [
  [SOLID, SOLID, SOLID], // Fill solid
  [AIR, AIR, AIR], // Fill air
  [WATER, WATER, WATER], // Fill water
  [SOLID, WATER, WATER], // Flood
  [SOLID, AIR, AIR], // Evaporate
  [WATER, AIR, WATER], // Solid to water
  [AIR, AIR, WATER], // Solid to air
  [SOLID, SOLID, WATER], // Air to solid
  [SOLID, AIR, SOLID], // Water to solid
];
/** It marks where a door may stand, and changes no medium. */
const BLOCKABLE = 9;
const USUAL_SCALE = 16;
const FEET_PER_STEP = 4;

interface Volume {
  brush: Brush;
  faces: Face[];
  bounds: Box;
  operation: number[];
}

/** Part of a face, with the medium on each side of it. */
interface Piece {
  corners: Vec3[];
  front: number;
  back: number;
}

const touches = ({ min, max }: Box, other: Box) =>
  min[0] <= other.max[0] + TOLERANCE &&
  min[1] <= other.max[1] + TOLERANCE &&
  min[2] <= other.max[2] + TOLERANCE &&
  max[0] >= other.min[0] - TOLERANCE &&
  max[1] >= other.min[1] - TOLERANCE &&
  max[2] >= other.min[2] - TOLERANCE;

/** Plays the brushes near a face in their order, and follows what each does to either side of it. */
function carveFace(face: Face, owner: Volume, near: Volume[], spend: (steps: number) => void) {
  const bounds = boxOfPoints(face.corners.flat());
  let pieces: Piece[] = [{ corners: face.corners, front: SOLID, back: SOLID }];
  let isLater = false;
  for (const volume of near) {
    const { operation } = volume;
    if (volume === owner) {
      for (const piece of pieces) piece.back = operation[piece.back]!;
      isLater = true;
      continue;
    }
    if (!touches(bounds, volume.bounds)) continue;
    spend((pieces.length + 1) * volume.faces.length);
    const all = volume.faces.map(({ plane }) => plane);
    // A brush with a face in the same plane lies on one side only.
    const shared = all.find((plane) =>
      face.corners.every((corner) => Math.abs(distanceTo(plane, corner)) <= TOLERANCE),
    );
    const facing = shared ? dot(shared.normal, face.plane.normal) : 0;
    const planes = all.filter((plane) => plane !== shared);
    // Where two faces coincide, the later brush's is the one that is drawn.
    const isReplaced = shared !== undefined && isLater;
    pieces = pieces.flatMap((piece) => {
      const front = facing > 0 ? piece.front : operation[piece.front]!;
      const back = facing < 0 ? piece.back : operation[piece.back]!;
      if (!isReplaced && front === piece.front && back === piece.back) return piece;
      const parts = clipToVolume(piece.corners, planes);
      if (!parts) return piece;
      const outside = parts.outside.map((corners) => ({ ...piece, corners }));
      return isReplaced ? outside : [...outside, { corners: parts.inside, front, back }];
    });
  }
  return pieces.filter(({ front, back }) => front !== back);
}

/** Lays the texture flat on the face at the brush's scale. Its turn and offset are not applied. */
function surfaceOf(corners: Vec3[], normal: Vec3, texture: number, power: number): Surface {
  const across: Vec3 =
    Math.abs(normal[2]) > 0.999 ? [0, 1, 0] : normalize(cross([0, 0, 1], normal));
  const down = cross(across, normal);
  const feet = FEET_PER_STEP * 2 ** (Math.abs(power - USUAL_SCALE) < 12 ? power - USUAL_SCALE : 0);
  const st: Surface['st'] = corners.map((at) => [dot(at, across) / feet, dot(at, down) / feet]);
  return { corners, normal, texture, st };
}

/** A piece is drawn on each side that is not solid. */
function surfacesOf(piece: Piece, { plane }: Face, brush: Brush, faceIndex: number): Surface[] {
  const { texture = -1, scale: power = USUAL_SCALE } = brush.faces[faceIndex] ?? {};
  const side = (medium: number, beyond: number, corners: Vec3[], normal: Vec3): Surface[] => {
    if (medium === SOLID) return [];
    if (beyond === SOLID) {
      return [surfaceOf(corners, normal, texture < 0 ? Math.max(0, brush.number) : texture, power)];
    }
    const id = medium === AIR ? WATER_FROM_AIR : WATER_FROM_BELOW;
    const water = medium === AIR ? 'from air' : 'from below';
    return [{ ...surfaceOf(corners, normal, id, USUAL_SCALE), water }];
  };
  return [
    ...side(piece.front, piece.back, piece.corners, plane.normal),
    ...side(piece.back, piece.front, piece.corners.toReversed(), scale(plane.normal, -1)),
  ];
}

function volumeOf(brush: Brush): Volume | undefined {
  const { center, halfExtents } = brush;
  const operation = OPERATIONS[brush.operation];
  const isSound = isSane([...center, ...halfExtents]) && halfExtents.every((side) => side !== 0);
  const faces = isSound ? facesOf(brush) : undefined;
  if (!operation || !faces) return undefined;
  const bounds = boxOfPoints(faces.flatMap(({ corners }) => corners.flat()));
  return { brush, faces, operation, bounds };
}

/** The walls, floors and water that the terrain brushes leave in a world that starts out solid. */
export function carveBrushes(brushes: Brush[], place: Place, report: Reporter): Surface[] {
  const terrain = brushes.filter(
    ({ kind, operation }) => kind === 'terrain' && operation !== BLOCKABLE,
  );
  let steps = 0;
  const spend = (more: number) => {
    steps += more;
    checkLimit('carvingSteps', steps, place);
  };
  // Comparing two boxes is about a hundredth of the work of a cut.
  spend(Math.round(terrain.length ** 2 / 100));
  const shaped = terrain.map(volumeOf);
  const volumes = shaped.filter((volume) => volume !== undefined);
  const unknown = terrain.filter((_, index) => !shaped[index]).map(({ id }) => id);
  if (unknown.length > 0) {
    const what = counted(unknown.length, 'brush', 'brushes');
    const message = `Left out ${what} of an unknown shape, size or operation: ${listSome(unknown)}.`;
    report.warn('unknown-value', message, place);
  }
  return volumes.flatMap((volume) => {
    const near = volumes.filter(({ bounds }) => touches(volume.bounds, bounds));
    return volume.faces.flatMap((face, index) =>
      carveFace(face, volume, near, spend).flatMap((piece) =>
        surfacesOf(piece, face, volume.brush, index),
      ),
    );
  });
}
