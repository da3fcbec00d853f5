import type { Vec2 } from '../level/types.js';
import type { Ring } from './fill.js';
import * as faces from './font.generated.js';

/** Capitals stand this share of the size above the baseline. */
const CAPITAL_HEIGHT = 0.727;

function glyphOf(character: string, bold: boolean) {
  const face = bold ? faces.bold : faces.regular;
  const plain = /\s/.test(character) ? ' ' : character.normalize('NFKD').charAt(0);
  return face[character] ?? face[plain] ?? face['?']!;
}

/** The width in pixels of one line. */
export function measureText(text: string, size: number, bold = false): number {
  let width = 0;
  for (const character of text) width += glyphOf(character, bold)[0];
  return (width * size) / 1000;
}

/** The text, shortened with an ellipsis if it is wider than `width`. */
export function fitText(text: string, width: number, size: number, bold = false): string {
  if (measureText(text, size, bold) <= width) return text;
  let room = width - measureText('…', size, bold);
  let kept = '';
  for (const character of text) {
    room -= measureText(character, size, bold);
    if (room < 0) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** The outlines of one line that starts at `left`, with its capitals centred on `middle`. */
export function textRings(text: string, [left, middle]: Vec2, size: number, bold: boolean): Ring[] {
  const unit = size / 1000;
  // A baseline on a pixel's edge keeps small text sharp.
  const baseline = Math.round(middle + (size * CAPITAL_HEIGHT) / 2);
  const rings: Ring[] = [];
  let pen = left;
  for (const character of text) {
    const [advance, ...outlines] = glyphOf(character, bold);
    for (const outline of outlines) {
      const numbers = outline.split(' ').map(Number);
      const ring: Vec2[] = [];
      for (let at = 0; at < numbers.length; at += 2) {
        ring.push([pen + numbers[at]! * unit, baseline + numbers[at + 1]! * unit]);
      }
      rings.push(ring);
    }
    pen += advance * unit;
  }
  return rings;
}
