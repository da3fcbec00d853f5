import { LevelportError } from '@levelport/core';
import type { ExportOptions } from './exporter.js';
import { LARGEST_THUMBNAIL, type ThumbnailOptions } from './thumbnail/options.js';

type Options = ExportOptions & ThumbnailOptions;
type Rule = [wanted: string, accepts: (value: never) => boolean];

const oneOf = (...words: string[]): Rule => [
  `one of ${words.join(', ')}`,
  (value) => words.includes(value),
];
const isSide = (side: number) => Number.isInteger(side) && side > 0 && side <= LARGEST_THUMBNAIL;

const RULES: { [Name in keyof Options]?: Rule } = {
  scale: ['a number above 0', (scale: number) => Number.isFinite(scale) && scale > 0],
  lighting: oneOf('baked', 'lightmap', 'none'),
  view: oneOf('map', 'eye', 'cover'),
  format: oneOf('png', 'jpeg', 'webp'),
  overlay: [
    'true, false or a list of names',
    (overlay) => typeof overlay === 'boolean' || Array.isArray(overlay),
  ],
  size: [
    `a whole number from 1 to ${LARGEST_THUMBNAIL}, or a width and height of such`,
    (size: NonNullable<Options['size']>) =>
      (typeof size === 'object' ? [size.width, size.height] : [size]).every(isSide),
  ],
  region: [
    'x, y, and a width and height above 0',
    ({ x, y, width, height }: NonNullable<Options['region']>) =>
      [x, y, width, height].every(Number.isFinite) && width > 0 && height > 0,
  ],
  camera: [
    'a position of three numbers, yawDegrees and pitchDegrees',
    ({ position, yawDegrees, pitchDegrees }: NonNullable<Options['camera']>) =>
      position?.length === 3 && [...position, yawDegrees, pitchDegrees].every(Number.isFinite),
  ],
};

/** The library's callers may have no types to keep them from a wrong value. */
export function checkOptions(options: Options): void {
  for (const [name, [wanted, accepts]] of Object.entries(RULES)) {
    const value = options[name as keyof Options];
    if (value === undefined || (value !== null && accepts(value as never))) continue;
    const message = `The option ${name} must be ${wanted}, but is ${JSON.stringify(value)}.`;
    throw new LevelportError('invalid-option', message);
  }
}
