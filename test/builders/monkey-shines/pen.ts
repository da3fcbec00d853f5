import { copyPixels, createPixels } from '@levelport/core';
import { Canvas, ellipsePoints } from '@levelport/core/draw';

/** Short names for drawing small pictures. Points come as flat lists: x, y, x, y. */
export class Pen {
  readonly canvas: Canvas;

  constructor(width, height = width) {
    this.canvas = new Canvas(createPixels(width, height));
  }

  get pixels() {
    return this.canvas.pixels;
  }

  box(color, x, y, width, height) {
    this.canvas.fillRect({ x, y, width, height }, color);
    return this;
  }

  oval(color, x, y, across, down = across) {
    this.canvas.fillPolygon(ellipsePoints([x, y], across, down), color);
    return this;
  }

  shape(color, ...numbers) {
    this.canvas.fillPolygon(pairs(numbers), color);
    return this;
  }

  line(color, width, ...numbers) {
    this.canvas.strokeLine(pairs(numbers), { color, width });
    return this;
  }

  text(color, text, x, y, size) {
    this.canvas.drawText(text, [x, y], { color, size, bold: true, align: 'centre' });
    return this;
  }

  /** Copies a drawing here, with the mask below it that the game wants: white where it is opaque. */
  masked({ pixels }, x, y) {
    const { width, height } = pixels;
    const [art, mask] = [createPixels(width, height), createPixels(width, height)];
    for (let at = 0; at < pixels.data.length; at += 4) {
      if (pixels.data[at + 3] < 128) continue;
      // Coarser colours leave room in a table of 256.
      for (let channel = at; channel < at + 3; channel++)
        art.data[channel] = pixels.data[channel] | 7;
      mask.data.fill(255, at, at + 4);
    }
    copyPixels(art, { x: 0, y: 0, width, height }, this.pixels, x, y);
    copyPixels(mask, { x: 0, y: 0, width, height }, this.pixels, x, y + height);
    return this;
  }
}

const pairs = (numbers) =>
  numbers.flatMap((x, index) => (index % 2 ? [] : [[x, numbers[index + 1]]]));

/** A number from 0 up to 1 that looks random, and is the same on every machine. */
export function noise(...numbers) {
  let hash = 2166136261;
  for (const number of numbers) {
    hash = Math.imul(hash ^ number, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return (Math.imul(hash, 0x85ebca6b) >>> 0) / 2 ** 32;
}
