import type { FlatEntity, Level, Rect, Vec2 } from '@levelport/core';
import { type Canvas, fitText, measureText } from '@levelport/core/draw';
import { LINK_COLORS, SHEET_COLORS } from '../../../render/colors.js';
import { drawMarker } from '../../../render/looks.js';
import { MARKED_LINKS, MARKED_ROLES } from './marks.js';

const { text: TEXT, mutedText: MUTED } = SHEET_COLORS;

export function drawTitle(
  canvas: Canvas,
  { title, author }: Level,
  band: Rect,
  unit: number,
): void {
  const y = band.y + band.height * 0.55;
  const size = 22 * unit;
  const shown = fitText(title, band.width, size, true);
  canvas.drawText(shown, [band.x, y], { color: TEXT, size, bold: true });
  const taken = measureText(shown, size, true) + 14 * unit;
  if (!author || band.width - taken < 80 * unit) return;
  const byline = fitText(`by ${author}`, band.width - taken, 14 * unit);
  canvas.drawText(byline, [band.x + taken, y + 3 * unit], { color: MUTED, size: 14 * unit });
}

/** @param metres The storey's height above the lowest one. */
export function drawCaption(
  canvas: Canvas,
  storey: number,
  metres: number,
  [x, panelTop]: Vec2,
  unit: number,
): void {
  const y = panelTop - 14 * unit;
  const name = `Storey ${storey + 1}`;
  const size = 14 * unit;
  canvas.drawText(name, [x, y], { color: TEXT, size, bold: true });
  const after: Vec2 = [x + measureText(name, size, true) + 10 * unit, y];
  if (storey > 0) canvas.drawText(`+${metres.toFixed(1)} m`, after, { color: MUTED, size });
}

/** A bar of a round length at the right of the band, and a key to the marks at the left. */
export function drawKey(
  canvas: Canvas,
  entities: readonly FlatEntity[],
  pixelsPerMetre: number,
  band: Rect,
  unit: number,
): void {
  const y = band.y + band.height / 2;
  const style = { color: MUTED, size: 13 * unit };
  const most = (130 * unit) / pixelsPerMetre;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = ([5, 2].find((digit) => digit * power <= most) ?? 1) * power;
  const right = band.x + band.width;
  const left = right - metres * pixelsPerMetre;
  const tick = y - 5 * unit;
  const bar: Vec2[] = [
    [left, tick],
    [left, y + 3 * unit],
    [right, y + 3 * unit],
    [right, tick],
  ];
  canvas.strokeLine(bar, { color: MUTED, width: 1.5 * unit });
  const length = `${Number(metres.toPrecision(1))} m`;
  canvas.drawText(length, [left - 8 * unit, y], { ...style, align: 'right' });

  let x = band.x + 7 * unit;
  const entry = (name: string, drawSymbol: (centre: Vec2) => void) => {
    drawSymbol([x, y]);
    canvas.drawText(name, [x + 11 * unit, y], style);
    x += measureText(name, style.size) + 32 * unit;
  };
  for (const role of MARKED_ROLES.toReversed()) {
    if (!entities.some((entity) => entity.role === role)) continue;
    entry(role, (centre) => drawMarker(canvas, { role }, centre, { radius: 5 * unit }));
  }
  for (const type of MARKED_LINKS) {
    if (!entities.some(({ links }) => links.some((link) => link.type === type))) continue;
    entry(type, (centre) => canvas.fillCircle(centre, 4 * unit, LINK_COLORS[type]));
  }
}
