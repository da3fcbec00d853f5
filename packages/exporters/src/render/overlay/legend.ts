import type { Vec2 } from '@levelport/core';
import { type Canvas, fitText, measureText } from '@levelport/core/draw';
import { SHEET_COLORS } from '../colors.js';

export interface LegendEntry {
  text: string;
  /** Draws its sample, about one text size wide. */
  drawSample(canvas: Canvas, centre: Vec2, size: number): void;
}

/** A strip below the picture, so that it hides nothing. Entries flow like words. */
export class Legend {
  readonly height: number;
  readonly #placed: (LegendEntry & { x: number; y: number })[] = [];

  constructor(
    entries: readonly LegendEntry[],
    private readonly width: number,
    private readonly size: number,
  ) {
    let [x, y] = [size, 1.3 * size];
    for (const entry of entries) {
      const text = fitText(entry.text, width - 4 * size, size);
      const length = 1.6 * size + measureText(text, size);
      if (x > size && x + length > width - size) [x, y] = [size, y + 1.6 * size];
      this.#placed.push({ ...entry, text, x, y });
      x += length + 1.4 * size;
    }
    this.height = entries.length === 0 ? 0 : Math.ceil(y + 1.3 * size);
  }

  draw(canvas: Canvas, top: number): void {
    const { width, height, size } = this;
    canvas.fillRect({ x: 0, y: top, width, height }, SHEET_COLORS.background);
    for (const { text, drawSample, x, y } of this.#placed) {
      drawSample(canvas, [x + size / 2, top + y], size);
      canvas.drawText(text, [x + 1.6 * size, top + y], { color: SHEET_COLORS.text, size });
    }
  }
}
