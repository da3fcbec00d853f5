import type { Rect, Size } from '@levelport/core';
import type { Camera } from '@levelport/exporters';
import { LARGEST_THUMBNAIL } from '@levelport/exporters/thumbnail-options';
import { InvalidArgumentError } from 'commander';

function expect(isGood: boolean, wanted: string): void {
  if (!isGood) throw new InvalidArgumentError(`Expected ${wanted}.`);
}

function numbersOf(text: string, separator: RegExp): number[] {
  return text.split(separator).map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
}

export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const nameList = (text: string) =>
  text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);

export function positiveNumber(text: string): number {
  const value = Number(text);
  expect(Number.isFinite(value) && value > 0, 'a number above 0');
  return value;
}

export function positiveInteger(text: string): number {
  const value = Number(text);
  expect(Number.isInteger(value) && value > 0, 'a whole number above 0');
  return value;
}

export function parseSize(text: string): number | Size {
  const sides = numbersOf(text, /x/i);
  const isSide = (side: number) => Number.isInteger(side) && side > 0 && side <= LARGEST_THUMBNAIL;
  expect(
    sides.length <= 2 && sides.every(isSide),
    `512 or 640x480, with sides up to ${LARGEST_THUMBNAIL}`,
  );
  const [width = 0, height] = sides;
  return height === undefined ? width : { width, height };
}

export function parseRegion(text: string): Rect {
  const numbers = numbersOf(text, /,/);
  const [x = 0, y = 0, width = 0, height = 0] = numbers;
  const isGood = numbers.length === 4 && numbers.every(Number.isFinite) && width > 0 && height > 0;
  expect(isGood, 'x,y,width,height in pixels');
  return { x, y, width, height };
}

export function parseCamera(text: string): Camera {
  const numbers = numbersOf(text, /,/);
  expect(
    numbers.length >= 3 && numbers.length <= 5 && numbers.every(Number.isFinite),
    'x,y,z,yaw,pitch',
  );
  const [x = 0, y = 0, z = 0, yawDegrees = 0, pitchDegrees = 0] = numbers;
  return { position: [x, y, z], yawDegrees, pitchDegrees };
}

export function parseImageFormat(text: string): string {
  const format = text.toLowerCase().replace(/^jpg$/, 'jpeg');
  expect(['png', 'jpeg', 'webp'].includes(format), 'png, jpeg or webp');
  return format;
}
