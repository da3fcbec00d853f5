import type { Entity, Vec2 } from '@levelport/core';
import { type Canvas, fitText, measureText } from '@levelport/core/draw';
import { colorOf, SHEET_COLORS } from './colors.js';
import { drawMarker } from './looks.js';

export interface LegendEntry {
  text: string;
  /** How wide its sample is, in text sizes. The default is 1. */
  sampleEms?: number;
  drawSample(canvas: Canvas, centre: Vec2, size: number): void;
}

export function markerEntry({ role, team }: Pick<Entity, 'role' | 'team'>): LegendEntry {
  return {
    text: colorOf({ role, team }) === colorOf({ role }) ? role : `${team} ${role}`,
    drawSample: (canvas, centre, size) =>
      drawMarker(canvas, { role, team }, centre, { radius: size * 0.4 }),
  };
}

/** Says what the marks on a picture are. Entries flow like words, and each text is said once. */
export class Legend {
  readonly height: number;
  readonly #placed: (Required<LegendEntry> & { x: number; row: number })[] = [];

  /** @param size Of its text. */
  constructor(
    entries: readonly LegendEntry[],
    width: number,
    private readonly size: number,
    mostRows = Infinity,
  ) {
    let [x, row] = [0, 0];
    for (const entry of new Map(entries.map((one) => [one.text, one])).values()) {
      const { sampleEms = 1, drawSample } = entry;
      const indent = (sampleEms + 0.6) * size;
      const text = fitText(entry.text, width - indent, size);
      const length = indent + measureText(text, size);
      if (x > 0 && x + length > width) [x, row] = [0, row + 1];
      if (row === mostRows) break;
      this.#placed.push({ text, sampleEms, drawSample, x, row });
      x += length + 1.4 * size;
    }
    const last = this.#placed.at(-1);
    this.height = last ? Math.ceil((2.6 + 1.6 * last.row) * size) : 0;
  }

  draw(canvas: Canvas, left: number, top: number): void {
    const { size } = this;
    for (const { text, sampleEms, drawSample, x, row } of this.#placed) {
      const y = top + (1.3 + 1.6 * row) * size;
      drawSample(canvas, [left + x + (sampleEms * size) / 2, y], size);
      canvas.drawText(text, [left + x + (sampleEms + 0.6) * size, y], {
        color: SHEET_COLORS.text,
        size,
      });
    }
  }
}
