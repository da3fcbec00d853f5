import { shifted } from '../geometry/points.js';
import { cornersOf, expand, overlaps } from '../geometry/rects.js';
import { type Pixels, parseColor } from '../images/pixels.js';
import type { Color, Rect, Vec2 } from '../level/types.js';
import { fillRings, type Ring } from './fill.js';
import { circlePoints, dashesOf, strokeRings } from './outlines.js';
import { measureText, textRings } from './text.js';

export interface LineStyle {
  color: Color;
  /** The default is one pixel. */
  width?: number;
  closed?: boolean;
  /** The length of each dash and of each gap. */
  dash?: number;
}

export interface TextStyle {
  color: Color;
  /** The font's size in pixels. A line takes about 1.25 times this. */
  size: number;
  bold?: boolean;
  align?: 'left' | 'centre' | 'right';
  /** An outline that keeps the text legible on any ground. */
  halo?: Color;
}

const ALIGN_SHARES = { left: 0, centre: 0.5, right: 1 };

/** Smooth shapes and text, drawn the same on every machine. Colours may carry an alpha. */
export class Canvas {
  /** The part of the drawing that the pixels hold. */
  readonly bounds: Rect;

  /** @param origin Where the pixels' top left lies, when they are one band of a larger drawing. */
  constructor(
    readonly pixels: Pixels,
    private readonly origin: Readonly<Vec2> = [0, 0],
  ) {
    this.bounds = { x: origin[0], y: origin[1], width: pixels.width, height: pixels.height };
  }

  /** Rings that turn the same way join, and one that turns the other way cuts a hole. */
  fillRings(rings: readonly Ring[], color: Color): void {
    fillRings(this.pixels, this.origin, rings, parseColor(color));
  }

  fillPolygon(points: Ring, color: Color): void {
    this.fillRings([points], color);
  }

  fillRect(rect: Rect, color: Color): void {
    this.fillPolygon(cornersOf(rect), color);
  }

  fillCircle(centre: Readonly<Vec2>, radius: number, color: Color): void {
    this.fillPolygon(circlePoints(centre, radius), color);
  }

  strokeLine(points: Ring, { color, width = 1, closed, dash }: LineStyle): void {
    const line = closed && points.length > 2 ? [...points, points[0]!] : points;
    const parts = dash ? dashesOf(line, dash) : [line];
    this.fillRings(
      parts.flatMap((part) => strokeRings(part, width)),
      color,
    );
  }

  strokeRect(rect: Rect, style: LineStyle): void {
    this.strokeLine(cornersOf(rect), { ...style, closed: true });
  }

  strokeCircle(centre: Readonly<Vec2>, radius: number, style: LineStyle): void {
    this.strokeLine(circlePoints(centre, radius), { ...style, closed: true });
  }

  /** One line of text, centred on the height `y`. */
  drawText(text: string, [x, y]: Readonly<Vec2>, style: TextStyle): void {
    const { color, size, bold = false, align = 'left', halo } = style;
    const width = measureText(text, size, bold);
    const left = x - width * ALIGN_SHARES[align];
    if (!overlaps(expand({ x: left, y, width, height: 0 }, size), this.bounds)) return;
    const rings = textRings(text, [left, y], size, bold);
    if (halo) this.fillRings(spread(rings, Math.max(1.2, size / 10)), halo);
    this.fillRings(rings, color);
  }
}

/** Copies of the rings shifted in eight directions, which together make a thicker shape. */
function spread(rings: readonly Ring[], distance: number): Ring[] {
  const copies: Ring[] = [];
  for (let step = 0; step < 8; step++) {
    const angle = (step * Math.PI) / 4;
    for (const ring of rings)
      copies.push(shifted(ring, [distance * Math.cos(angle), distance * Math.sin(angle)]));
  }
  return copies;
}
