import {
  createPixels,
  expand,
  type Pixels,
  packRgba,
  parseColor,
  type Rect,
  type Vec2,
  type Vec3,
  wordsOf,
} from '@levelport/core';
import { Canvas, fitText, LabelPlacer, measureText } from '@levelport/core/draw';
import { ROLE_COLORS, SHEET_COLORS, withOpacity } from '../../../render/colors.js';
import type { Window } from '../../../render/raster/view.js';
import { roundLengthBelow, scaleToShow, toPixel, windowOn } from '../windows.js';
import type { Panel } from './layout.js';

const { halo: HALO, mutedText: MUTED, rule: RULE, text: TEXT } = SHEET_COLORS;
const LEAST_TEXT_PIXELS = 9;
const RANGE_RINGS = 5;
const LONGEST_LABEL_EMS = 16;
/** In ems. A label that finds no room beside its mark moves out, on a leader line. */
const LABEL_DISTANCES = [0, 1.2, 2.6, 4.2];

export interface Label {
  text: string;
  at: Vec2;
  /** How far its mark reaches from `at`. */
  clearance: number;
  color: string;
  bold?: boolean;
  /** A quieter second line. */
  note?: string;
}

/** One panel being drawn: its ground and grid, its caption and scale bar, and its labels. */
export class Chart {
  readonly pixels: Pixels;
  readonly canvas: Canvas;
  readonly window: Window;
  readonly unit: number;
  readonly #placer: LabelPlacer;
  readonly #textSize: number;
  /** The side of a grid square and the length of the scale bar. */
  readonly #gridMetres: number;

  /** @param bounds What it must show, in the area's units. */
  constructor(
    { rect: { width, height }, unit, site }: Panel,
    bounds: Rect,
    private readonly metresPerUnit: number,
  ) {
    this.unit = unit;
    this.#textSize = Math.max(LEAST_TEXT_PIXELS, 12 * unit);
    const inset = (side: number, ems: number) =>
      side - 2 * Math.min(ems * this.#textSize, side * 0.24);
    const room = { width: inset(width, 4), height: inset(height, site ? 3.2 : 4.4) };
    this.window = windowOn(bounds, { width, height }, scaleToShow(bounds, room, metresPerUnit));
    this.#gridMetres = roundLengthBelow(Math.min(width / 3.5, 170 * unit) / this.#pixelsPerMetre);
    this.pixels = createPixels(width, height);
    wordsOf(this.pixels).fill(packRgba(...parseColor(SHEET_COLORS.panel)));
    this.canvas = new Canvas(this.pixels);
    this.#placer = new LabelPlacer(expand(this.canvas.bounds, -2 * unit));
    this.#drawGrid();
  }

  at(point: Vec2 | Vec3): Vec2 {
    return toPixel(this.window, point);
  }

  /** Keeps labels off a mark. */
  reserve([x, y]: Vec2, radius: number): void {
    this.#placer.reserve(expand({ x, y, width: 0, height: 0 }, radius));
  }

  /** Circles about a point, one scale bar apart. */
  drawRangeRings(centre: Vec2): void {
    const step = this.#gridMetres * this.#pixelsPerMetre;
    const farthest = Math.hypot(this.window.width, this.window.height) / 2;
    const style = { color: withOpacity(ROLE_COLORS.waypoint, 0.13), width: Math.max(1, this.unit) };
    for (let ring = 1; ring <= RANGE_RINGS && ring * step < farthest; ring++) {
      this.canvas.strokeCircle(centre, ring * step, style);
    }
  }

  /** The caption at the top left, and the scale bar at the bottom left. Labels keep off both. */
  drawFurniture(caption: string): void {
    const { canvas, unit } = this;
    const { width, height } = this.window;
    const size = this.#textSize;
    if (width < 8 * size || height < 6 * size) return;
    const [left, captionSize] = [0.8 * size, 1.15 * size];
    const shown = fitText(caption, width - 2 * left, captionSize, true);
    canvas.drawText(shown, [left, 1.25 * size], {
      color: TEXT,
      halo: HALO,
      size: captionSize,
      bold: true,
    });
    this.#placer.reserve({
      x: 0,
      y: 0,
      width: 2 * left + measureText(shown, captionSize, true),
      height: 2.2 * size,
    });

    const right = left + this.#gridMetres * this.#pixelsPerMetre;
    const [y, tick] = [Math.round(height - 0.9 * size) + 0.5, 0.45 * size];
    const bar: Vec2[] = [
      [left, y - tick],
      [left, y],
      [right, y],
      [right, y - tick],
    ];
    canvas.strokeLine(bar, { color: MUTED, width: Math.max(1, 1.4 * unit) });
    const length = describeLength(this.#gridMetres);
    canvas.drawText(length, [right + size / 2, y - tick / 2], { color: MUTED, halo: HALO, size });
    this.#placer.reserve({
      x: 0,
      y: y - size,
      width: right + size + measureText(length, size),
      height: 2 * size,
    });
  }

  /** Draws a label where it covers nothing. One that finds no room is left out. */
  drawLabel({ text, at, clearance, color, bold = false, note }: Label): void {
    const size = this.#textSize;
    const lines = [{ text: fitText(text, LONGEST_LABEL_EMS * size, size, bold), color, bold }];
    if (note) lines.push({ text: note, color: MUTED, bold: false });
    const width = Math.max(...lines.map((line) => measureText(line.text, size, line.bold)));
    const box = { width: width + size / 3, height: 1.25 * size * lines.length };
    for (const ems of LABEL_DISTANCES) {
      const rect = this.#placer.place(at, box, clearance + size / 6 + ems * size);
      if (!rect) continue;
      if (ems > 0) this.#drawLeader(at, clearance, rect, color);
      lines.forEach(({ text: shown, ...style }, row) => {
        const start: Vec2 = [rect.x + size / 6, rect.y + 1.25 * size * (row + 0.5)];
        this.canvas.drawText(shown, start, { ...style, halo: HALO, size });
      });
      return;
    }
  }

  get #pixelsPerMetre(): number {
    return this.window.pixelsPerUnit / this.metresPerUnit;
  }

  #drawLeader([x, y]: Vec2, clearance: number, box: Rect, color: string): void {
    const end: Vec2 = [
      Math.min(Math.max(x, box.x), box.x + box.width),
      Math.min(Math.max(y, box.y), box.y + box.height),
    ];
    const share = clearance / Math.hypot(end[0] - x, end[1] - y);
    const start: Vec2 = [x + (end[0] - x) * share, y + (end[1] - y) * share];
    this.canvas.strokeLine([start, end], {
      color: withOpacity(color, 0.55),
      width: Math.max(0.8, 0.8 * this.unit),
    });
  }

  /** Its lines lie at round coordinates. */
  #drawGrid(): void {
    const { left, top, width, height, pixelsPerUnit } = this.window;
    const step = this.#gridMetres * this.#pixelsPerMetre;
    if (!(step >= 2)) return;
    const color = withOpacity(RULE, 0.28);
    const thickness = Math.max(1, Math.round(this.unit));
    const first = (origin: number) => ((origin % step) + step) % step;
    for (let x = first(-left * pixelsPerUnit); x < width; x += step) {
      this.canvas.fillRect({ x: Math.round(x), y: 0, width: thickness, height }, color);
    }
    for (let y = first(top * pixelsPerUnit); y < height; y += step) {
      this.canvas.fillRect({ x: 0, y: Math.round(y), width, height: thickness }, color);
    }
  }
}

function describeLength(metres: number): string {
  const [amount, unit] = metres >= 1000 ? [metres / 1000, 'km'] : [metres, 'm'];
  return `${`${amount}`.replace(/(?<!\.\d*)\B(?=(\d{3})+$)/g, ',')} ${unit}`;
}
