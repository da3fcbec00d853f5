import { LevelportError, type Place } from './diagnostics.js';

const MIB = 2 ** 20;

const SMALLER = 'Draw it smaller with --scale, or a part of it with --region.';

/** Each sits above any real file, and is checked before anything is allocated. */
export const LIMITS = {
  archiveDepth: { most: 8, unit: 'archives inside one another' },
  nestedArchives: { most: 5000, unit: 'archives within one archive' },
  archiveMembers: { most: 1_000_000, unit: 'members in one archive' },
  fileBytes: { most: 384 * MIB, unit: 'bytes read or unpacked as one file' },
  textBytes: { most: 128 * MIB, unit: 'bytes in one text' },
  textParts: { most: 4 * MIB, unit: 'parts in one text' },
  packingRatio: { most: 200, unit: 'bytes unpacked for each packed byte of a vast archive' },
  imagePixels: { most: 64 * MIB, unit: 'pixels in one image' },
  heldPixels: {
    most: 128 * MIB,
    unit: 'pixels of art needed at once for one picture',
    hint: SMALLER,
  },
  outputPixels: { most: 1024 * MIB, unit: 'pixels in one drawn picture', hint: SMALLER },
  gridCells: { most: 16 * MIB, unit: 'cells' },
  triangles: { most: 8 * MIB, unit: 'triangles in one level' },
  records: { most: 2 * MIB, unit: 'records in one part of a level' },
  carvingSteps: { most: 64 * MIB, unit: 'steps in carving a level from its brushes' },
  nesting: { most: 64, unit: 'levels of nesting' },
} as const;

export type LimitName = keyof typeof LIMITS;

/** @param most A tighter bound of the same kind, where a format allows one. */
export function checkLimit(
  name: LimitName,
  amount: number,
  place: Place,
  most: number = LIMITS[name].most,
): void {
  if (amount <= most) return;
  const limit = LIMITS[name];
  const digits = (value: number) => value.toLocaleString('en-US');
  throw new LevelportError(
    'limit-exceeded',
    `Found ${digits(amount)} ${limit.unit}; the ${name} limit is ${digits(most)}.`,
    place,
    'hint' in limit
      ? limit.hint
      : 'Real levels stay below this limit, so the file is probably damaged.',
  );
}
