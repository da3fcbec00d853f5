import { counted, type Rect, rotationFromAngles, type Vec2 } from '@levelport/core';
import { type Canvas, fitText, measureText } from '@levelport/core/draw';
import { SHEET_COLORS } from '../../../render/colors.js';
import type { Survey } from '../sites.js';
import { type DrawnPath, drawPathLine } from './paths.js';
import { drawSymbol, type Symbolised } from './symbols.js';

const { text: TEXT, mutedText: MUTED } = SHEET_COLORS;

export function drawTitle(
  canvas: Canvas,
  title: string,
  { sites }: Survey,
  band: Rect,
  unit: number,
): void {
  const y = band.y + band.height * 0.55;
  const note = `${counted(sites.length, 'site')}, seen from above`;
  const [size, noteSize] = [22 * unit, 14 * unit];
  const room = band.width - measureText(note, noteSize) - size;
  canvas.drawText(fitText(title, room, size, true), [band.x, y], { color: TEXT, size, bold: true });
  canvas.drawText(note, [band.x + band.width, y], { color: MUTED, size: noteSize, align: 'right' });
}

/** Says what each symbol on the sheet is, as far as the band has room. */
export function drawKey(
  canvas: Canvas,
  { sites }: Survey,
  paths: DrawnPath[],
  band: Rect,
  unit: number,
): void {
  const y = band.y + band.height / 2;
  const size = 13 * unit;
  let x = band.x + 14 * unit;
  const entry = (name: string, drawSample: (centre: Vec2) => void) => {
    const end = x + 18 * unit + measureText(name, size);
    if (end > band.x + band.width) return;
    drawSample([x, y]);
    canvas.drawText(name, [x + 18 * unit, y], { color: MUTED, size });
    x = end + 30 * unit;
  };

  const rotation = rotationFromAngles(0);
  const craft = new Map<string, Symbolised>();
  const others = new Map<string, Symbolised>();
  for (const { role, team, emphasis, path } of sites.flatMap(({ entities }) => entities)) {
    if (role === 'start') craft.set(role, { role, team, rotation });
    else if (role === 'actor') {
      const name = `${emphasis === 'major' ? 'large ' : ''}${team ?? role}`;
      craft.set(name, { role, team, emphasis, rotation });
    } else if (!path && (emphasis !== 'minor' || !others.has(role))) {
      others.set(role, { role, team, emphasis });
    }
  }
  const drawEntries = (symbols: Map<string, Symbolised>) => {
    for (const [name, symbol] of symbols) entry(name, (at) => drawSymbol(canvas, symbol, at, unit));
  };
  drawEntries(craft);
  for (const kind of new Set(paths.map((path) => path.kind))) {
    entry(kind, ([atX]) =>
      drawPathLine(
        canvas,
        kind,
        [
          [atX - 12 * unit, y],
          [atX + 12 * unit, y],
        ],
        unit,
      ),
    );
  }
  drawEntries(others);
}
